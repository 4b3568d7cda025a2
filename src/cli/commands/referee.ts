// One match, called and answered as CodinGame's referees are, which is what other runners expect.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { prepareLineup } from '../../arena/lineup';
import { playLineup } from '../../arena/match';
import { MAX_SEATS } from '../../core/game';
import { UserError } from '../../core/result';
import { parseSeed, randomSeed } from '../../core/seed';
import type { Settings, SettingValue } from '../../core/settings';
import { printable, quote } from '../../core/text';
import { BUILTIN_GAMES } from '../../games';
import type { Replay } from '../../replay/replay';
import { matchJson, matchText } from '../../report/match';
import { writeAtomically } from '../../storage/files';
import { writeReplay } from '../../storage/replay-file';
import { botOfText } from '../bot-arguments';
import { catchInterrupts } from '../interrupt';
import { addGameOptions, addPlayOptions, choicesOf, type PlayOptions } from '../options';
import { print, printJson, viewOf } from '../terminal';
import { accepted } from '../values';

/** Whoever uses these runners is preparing for the site. */
const FALLBACK_SETTINGS: Settings = { rules: 'codingame' };

/** The runners count a negative score as a bot's error. */
const FAILED = -1;

type Data = [key: string, value: string][];

interface Options extends PlayOptions {
  data?: Data;
  log?: string;
  show?: boolean;
  replay?: string;
}

const SEATS = Array.from({ length: MAX_SEATS }, (_, seat) => `p${seat + 1}`);

/** `-seed` becomes `--seed`, which commander would read as `-s -e -e -d`. Options' values are left alone. */
export function doubleDashes(command: Command, args: readonly string[]): string[] {
  const words: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const given = args[index]!;
    const word = /^-[a-z][\w-]+(=|$)/.test(given) ? `-${given}` : given;
    words.push(word);
    const option = command.options.find(({ long, short }) => word === long || word === short);
    if (option?.required && index + 1 < args.length) words.push(args[++index]!);
  }
  // The line that cg-brutaltester offers for seeing a match again ends in a `-d` with no value.
  return words.at(-1) === '-d' && words.at(-2) === '-s' ? words.slice(0, -1) : words;
}

/** Pairs as in a Java properties file, or with spaces between them. */
function parseData(text: string, earlier: Data = []): Data {
  const pairs = text.replace(/[ \t]*[=:][ \t]*(?![^\s=]+=)/g, '=').match(/\S+/g) ?? [];
  const parsed = pairs.map((pair): Data[number] => {
    const [, name, value = ''] = /^([^=]+)=(.*)$/.exec(pair) ?? [];
    if (name === undefined)
      throw new InvalidArgumentError(`It takes KEY=VALUE, such as seed=1 or league=2, not ${quote(pair)}.`);
    return [name, name === 'seed' ? String(accepted(parseSeed(value))) : value];
  });
  return [...earlier, ...parsed];
}

/** If either of two seeds won in silence, a runner could play one match a thousand times. */
function withData(options: Options): Options {
  const merged = new Map<string, SettingValue | undefined>([
    ...Object.entries(options.set ?? {}),
    ['seed', options.seed?.toString()],
  ]);
  for (const [key, value] of options.data ?? []) {
    if ((merged.get(key) ?? value) !== value)
      throw new UserError(printable(`${key} is given twice, as ${merged.get(key)!} and as ${value}.`));
    merged.set(key, value);
  }
  const { seed, ...set } = Object.fromEntries(merged);
  return { ...options, set: set as Settings, seed: seed === undefined ? undefined : BigInt(seed) };
}

/** The game's own scores, but for a loser that forfeited or was no longer answering. */
function scoresOf({ outcome, turns, about }: Replay): number[] {
  // The scores of a user's game are its ranking, and may be below this.
  if (about) return outcome.scores;
  return outcome.scores.map((score, seat) => {
    const failed = outcome.reason === 'forfeit' || turns.at(-1)!.seats[seat]!.silence !== undefined;
    return failed && outcome.winner === 1 - seat ? FAILED : score;
  });
}

/** `errors` is each bot's standard error by turn, in which the runners look for `[TDATA]` and `[PDATA]` lines. */
function logOf(replay: Replay): object {
  const bySeat = (values: unknown[]): object => Object.fromEntries(values.entries());
  const errors = replay.bots.map((_, seat) => replay.turns.map(({ seats }) => seats[seat]!.stderr || null));
  return { ...matchJson(replay), scores: bySeat(scoresOf(replay)), errors: bySeat(errors) };
}

/** The runners' scripts open the file in the system's encoding, whatever that is. */
function asciiJson(value: object): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value).replace(/[^ -~]/g, escape)}\n`;
}

async function referee(given: Options): Promise<void> {
  const options = withData(given);
  const bots = SEATS.flatMap((seat) => (options[seat] as string | undefined) ?? []);
  if (bots.length < 2 || SEATS.slice(0, bots.length).some((seat) => options[seat] === undefined))
    throw new UserError(
      `Give -p1 and -p2, and for a game with more seats -p3 and so on, up to -p${MAX_SEATS}.`,
    );
  const signal = catchInterrupts();
  // The runners take anything on standard error for a failed match.
  const choices = { ...choicesOf(options, signal), fallbackSettings: FALLBACK_SETTINGS, notify: undefined };
  const lineup = await prepareLineup(bots.map(botOfText), choices);
  const replay = await playLineup(lineup, options.seed ?? randomSeed(), { signal, trace: false });
  try {
    if (options.log !== undefined) await writeAtomically(options.log, asciiJson(logOf(replay)));
    if (options.replay !== undefined) await writeReplay(options.replay, replay);
  } finally {
    if (options.json) printJson(logOf(replay));
    else print(scoresOf(replay).join('\n'));
    if (options.show && !options.json) print(matchText(replay, viewOf()));
  }
}

export function addReferee(program: Command): void {
  const command = program
    .command('referee')
    .description('play one match for cg-brutaltester, psyleague or cgarena')
    .usage('-p1 BOT -p2 BOT [-d seed=N] [-seed N] [-l FILE] [options]')
    .option('--p1 <bot>', 'the first bot, as one argument')
    .option('--p2 <bot>', 'the second')
    .option('--p3 <bot>', `the third, in a game that has one, and so on to --p${MAX_SEATS}`)
    .option('-d, --data <key=value>', "the seed, or a game's option", parseData)
    .option('-l, --log <file>', "write the scores and the bots' standard error as JSON")
    .option('-s, --show', 'tell the match after the scores')
    .option('--replay <file>', 'save the replay (.showdown)')
    .addHelpText('after', '\nOne dash will do for any option. Here, --rules is codingame by default.')
    .action(referee);
  for (const seat of SEATS.slice(3)) command.addOption(new Option(`--${seat} <bot>`).hideHelp());
  addPlayOptions(addGameOptions(command, BUILTIN_GAMES, FALLBACK_SETTINGS));
}
