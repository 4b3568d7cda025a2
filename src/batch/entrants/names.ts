import { basename, dirname, sep } from 'node:path';
import { namesApart } from '../../core/names';
import { type Bot } from '../../bots/find/bot';

/** A bot's label with its own arguments. */
function keyOf({ label, origin, ref }: Bot): string {
  const byName = label === ref.words[0];
  const script = origin.kind === 'command' && !byName ? origin.script : { index: 0 };
  return [label, ...(script ? ref.words.slice(script.index + 1) : [])].join(' ');
}

/** What its label is the last part of. */
function pathOf({ origin, label }: Bot): string | undefined {
  if (origin.kind !== 'file') return origin.kind === 'command' ? origin.script?.file : undefined;
  return label === basename(origin.cwd) && dirname(origin.file) !== origin.cwd ? origin.cwd : origin.file;
}

export function namesOf(bots: readonly Bot[]): string[] {
  return namesApart(
    bots.map((bot) => ({ key: keyOf(bot), folders: pathOf(bot)?.split(sep).slice(0, -1) ?? [] })),
  );
}
