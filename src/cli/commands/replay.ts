import { type Command, Option } from 'commander';
import { requireGame } from '../../bots/find/games';
import { UserError } from '../../core/result';
import { printable, printableLines } from '../../core/text';
import { loadGame } from '../../game-hosts/load';
import { verifyReplay } from '../../match/verify';
import { checkSeat, inputUpTo, type Replay } from '../../replay/replay';
import { matchJson, matchText, turnText } from '../../report/match';
import { writeAtomically } from '../../storage/files';
import { replayHtml } from '../../storage/html';
import { readReplay } from '../../storage/replay-file';
import { print, printJson, viewOf } from '../terminal';
import { wholeNumber } from '../values';

interface Options {
  html?: string;
  verify?: boolean;
  game?: string;
  json?: boolean;
  turn?: number;
  input?: number;
}

function examine(replay: Replay, { turn: wanted, input, json }: Options): void {
  const last = replay.turns.length - 1;
  const turn = wanted ?? last;
  if (turn > last) throw new UserError(`There is no turn ${turn}: this match ended on turn ${last}.`);
  if (input === undefined) {
    const violations = replay.violations.filter((violation) => violation.turn === turn);
    return json
      ? printJson({ turn, seats: replay.turns[turn]!.seats, violations })
      : print(turnText(replay, turn, { ...viewOf(), excerpts: false }));
  }
  checkSeat(replay, input);
  const text = inputUpTo(replay, input, turn);
  if (json) printJson({ seat: input, turn, input: text });
  else process.stdout.write(process.stdout.isTTY ? printableLines(text) : text);
}

async function tell(file: string, options: Options): Promise<void> {
  const { html, verify, game, json } = options;
  const replay = readReplay(file);
  if ((options.turn ?? options.input) !== undefined) {
    examine(replay, options);
    return;
  }
  if (html !== undefined) {
    await writeAtomically(html, replayHtml(replay));
    if (!json) print(`Wrote ${printable(html)}. It plays offline in a browser.`);
    if (!json && !verify) return;
  }
  if (!verify) {
    if (json) printJson(matchJson(replay));
    else print(matchText(replay, { ...viewOf(), excerpts: false }));
    return;
  }
  // A replay never decides what code runs.
  if (replay.about && game === undefined)
    throw new UserError(
      printable(`Verifying runs the rules of ${replay.about.title}, so name that game's file with --game.`),
    );
  const difference = await verifyReplay(
    replay,
    await loadGame(requireGame(game ?? replay.game, [process.cwd()])),
  );
  if (difference) process.exitCode = 1;
  if (json) printJson({ ...matchJson(replay), verified: !difference, difference: difference ?? null });
  else
    print(
      difference ? `By today's rules, ${difference}.` : "Today's rules give the same match, turn for turn.",
    );
}

function alone(flags: string, help: string): Option {
  return new Option(flags, help).argParser(wholeNumber(0, 1e9)).conflicts(['html', 'verify']);
}

export function addReplay(program: Command): void {
  program
    .command('replay')
    .description('tell, export or check a saved match; never starts a bot')
    .argument('<file>', 'a .showdown file')
    .addOption(alone('--turn <n>', "show that turn's input, output and standard error"))
    .addOption(alone('--input <seat>', 'print all that this seat read, up to --turn; seats count from 0'))
    .option('--html <out>', 'write it as one web page that plays offline')
    .option('--verify', "play the recorded lines by today's rules, and compare")
    .option('--game <game>', "for --verify, the file of a user's game")
    .option('--json', 'print one JSON document and nothing else')
    .action(tell);
}
