import type { Command } from 'commander';
import { GAMES } from '../../games';
import { verifyReplay } from '../../referee/verify';
import { matchJson, matchText } from '../../report/match';
import { readReplay } from '../../storage/replay-file';
import { print, printJson, viewOf } from '../terminal';

interface Options {
  verify?: boolean;
  json?: boolean;
}

async function tell(file: string, { verify, json }: Options): Promise<void> {
  const { game, replay } = readReplay(file, GAMES);
  if (!verify)
    return json
      ? printJson(matchJson(replay))
      : print(matchText(game, replay, { ...viewOf(), excerpts: false }));
  const difference = await verifyReplay(game, replay);
  if (difference) process.exitCode = 1;
  if (json) printJson({ ...matchJson(replay), verified: !difference, difference: difference ?? null });
  else
    print(
      difference ? `By today's rules, ${difference}.` : "Today's rules give the same match, turn for turn.",
    );
}

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('tell or check a saved match; never starts a bot')
    .argument('<file>', 'a .showdown file')
    .option('--verify', "play the recorded lines by today's rules, and compare")
    .option('--json', 'print one JSON document and nothing else')
    .action(tell);
}
