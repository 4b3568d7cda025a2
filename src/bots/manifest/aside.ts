// Our own runs of a bot must teach it nothing, so they are in a copy.
import type { ReadyBot, ReadyProgram } from '../build/prepare';
import { copyOfPast } from '../past/past';
import { isOwnFile } from '../source/own-files';
import { cluesIn, declaredFiles, textsOf } from './clues';
import { contentsOf, type Copy, linkNeighbours, makeCopy, removeCopy, resetCopy, restamp } from './copy';
import { botIn } from './relocate';

/** `reset` undoes what the bot has written there. */
export async function aside<T>(
  bot: ReadyBot & { start: ReadyProgram },
  work: (moved: ReadyBot & { start: ReadyProgram }, reset: () => void) => Promise<T>,
): Promise<T> {
  const { past, manifest, cwd, data } = bot.start;
  // Each start of a confined bot has a copy of its own.
  if (bot.start.walls) return work(bot, () => undefined);
  let copy: Copy;
  if (past) {
    copy = copyOfPast(past);
  } else {
    const { texts, bases } = textsOf(bot);
    const { named, likely } = cluesIn(texts, bases);
    const files = [...named, ...likely, ...declaredFiles(data).listed].filter((path) =>
      isOwnFile(manifest.main, path),
    );
    copy = makeCopy(contentsOf([...Object.keys(manifest.code), ...files], [cwd]));
    linkNeighbours(copy, () => false, false);
    restamp(copy);
  }
  try {
    return await work(botIn(copy, bot) as typeof bot, () => resetCopy(copy, Object.keys(copy.stamps)));
  } finally {
    removeCopy(copy);
  }
}
