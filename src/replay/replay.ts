import type { Figures } from '../core/figures';
import { BUILTIN_PREFIX, type Limits } from '../core/game';
import { type Nameable, namesApart, withoutArguments } from '../core/names';
import { UserError } from '../core/result';
import type { Ask, Outcome, Silence } from '../core/session';
import type { Settings } from '../core/settings';
import { distinctNames, listOf, printable, shorten } from '../core/text';
import type { Violation } from '../core/violation';

export const REPLAY_FORMAT = 'showdown-replay';
export const REPLAY_VERSION = 1;

/** What passed between the referee and one bot on one turn. */
export interface Exchange {
  /** All that the bot was sent for this turn. */
  input: string;
  /** Its lines, without the last newline. Null if it gave none, or none was due. */
  output: string | null;
  silence?: Silence;
  stderr: string;
  /** The time that it was charged. */
  ms: number;
  /** How many lines were asked for, if not 1. */
  lines?: number;
  /** The time that it had, if the ask had a limit of its own. */
  limitMs?: number;
  /** How much longer an answer would have been taken. */
  graceMs?: number;
}

export interface ReplayBot {
  /** What the bot called itself, else its label. */
  name: string;
  /** What the user calls it: a file's name, a command, or a built-in bot. */
  label: string;
  /** How it was written, word by word, and the folder that those words start from. */
  words: string[];
  cwd?: string;
  /** The values that a tuning gave it. */
  env?: Record<string, string>;
  /** Changes with its source, arguments and environment. Absent if it has no source. */
  fingerprint?: string;
}

export interface Turn<Frame = unknown> {
  /** The state after this turn. */
  frame: Frame;
  seats: Exchange[];
  /** The game's own, after this turn. */
  figures?: Figures;
}

/** The frame of a user's game. It is all there is to show, so a replay needs neither the game nor any code. */
export interface PictureFrame {
  caption: string;
  /** An SVG image. */
  picture?: string;
  /** The position in the game's own text. */
  text?: string;
  /** Failing both, the state as Node would print it. */
  state?: string;
  /** What a CodinGame game sent to its viewer. It is data: the viewer itself is never in a replay. */
  view?: string;
}

/** One match, whole. `turns[0]` is the start-up, so a turn's number is its index. */
export interface Replay<Frame = unknown> {
  format: typeof REPLAY_FORMAT;
  version: typeof REPLAY_VERSION;
  game: string;
  /** Present for a user's game, whose frames are `PictureFrame`s. */
  about?: { title: string; file?: string };
  seed: string;
  settings: Settings;
  limits: Limits;
  bots: ReplayBot[];
  turns: Turn<Frame>[];
  outcome: Outcome;
  /** Why its turns stop before the match's end. It is told in place of the outcome. */
  cut?: string;
  /** Of a game that was played on CodinGame's site, and so has no times: where the local referee leaves its course. */
  site?: { differsFrom: number | null };
  violations: Violation[];
}

/** Whether its game has a viewer of its own to show it with. */
export function hasGameView({ about, turns }: Replay): boolean {
  const first = turns[0]!.frame as PictureFrame;
  return about !== undefined && first.view !== undefined && first.picture === undefined;
}

type Named = Pick<ReplayBot, 'name'> & Partial<ReplayBot>;

const AS_OF = /@(?:[^@.\s]|\.(?=\d))+$/;
const IN_POOL = /\.showdown[\\/]versions[\\/][^\\/]+[\\/](v\d+)[\\/]/;

/** `@v1` or `@HEAD~1` for a bot of the past, and nothing for one of today. */
function whenOf({ label = '', words: [first = ''] = [], cwd = '' }: Named): string {
  const kept = IN_POOL.exec(first)?.[1] ?? IN_POOL.exec(`${cwd}/`)?.[1];
  return kept ? `@${kept}` : AS_OF.test(label) ? (AS_OF.exec(first)?.[0] ?? '') : '';
}

const withEnding = (text: string, ending: string): string => (text.endsWith(ending) ? text : text + ending);

function fileOf(bot: Named): Nameable {
  const { name, label = name, words = [] } = bot;
  const path = words.find((word) => word.endsWith(label));
  return { key: withEnding(label, whenOf(bot)), folders: path?.split(/[\\/]/).slice(0, -1) ?? [] };
}

/** What the user calls the bots, with the version or the folders that tell them apart. */
export function labelsApart(bots: readonly Named[]): string[] {
  return namesApart(bots.map(fileOf));
}

/**
 * Names as people should see them: short, printable, and told apart. Two bots that give one name go by their files, and
 * one of the past says so.
 */
export function displayNames({ bots }: { bots: readonly Named[] }): string[] {
  const [files, labels] = [bots.map((bot) => JSON.stringify(fileOf(bot))), labelsApart(bots)];
  const hasNamesake = (seat: number): boolean =>
    bots.some(({ name }, other) => name === bots[seat]!.name && files[other] !== files[seat]);
  return distinctNames(
    bots.map((bot, seat) =>
      printable(
        hasNamesake(seat)
          ? shorten(labels[seat]!, 32)
          : withEnding(shorten(bot.name, 32), shorten(whenOf(bot), 16)),
      ),
    ),
  );
}

/** A match's title, short enough for a tab. */
export function versus(names: readonly string[]): string {
  return names.length > 3 ? `${names[0]} vs ${names.length - 1} others` : names.join(' vs ');
}

/** What a seat was asked on a turn, if anything. */
export function askOf(
  { input, output, silence, lines, limitMs, graceMs }: Omit<Exchange, 'stderr' | 'ms'>,
  seat: number,
): Ask | undefined {
  return output === null && !silence && lines !== 0 ? undefined : { seat, input, lines, limitMs, graceMs };
}

/** The time that a seat had on a turn. */
export function limitOn({ turns, limits }: Replay, seat: number, turn: number): number {
  const first = turns.findIndex(({ seats }) => seats[seat]!.output !== null || seats[seat]!.silence);
  return turns[turn]!.seats[seat]!.limitMs ?? (turn <= first ? limits.startMs : limits.turnMs);
}

/** All that a seat was sent, up to and including what it answers on `turn`. */
export function inputUpTo({ turns }: Replay, seat: number, turn: number): string {
  return turns
    .slice(0, turn + 1)
    .map(({ seats }) => seats[seat]!.input)
    .join('');
}

/** Without its arguments, in its label or in a name that is only that. */
export function shareable(bot: ReplayBot): ReplayBot {
  const label = withoutArguments(bot.label, bot.words);
  return { ...bot, label, name: bot.name === bot.label ? label : bot.name };
}

/** The seats of bots that are neither built in nor a drill's partner. In a game from the site, any may be the user's. */
export function programSeats({ bots, site }: Replay): number[] {
  return [...bots.keys()].filter(
    (seat) => site !== undefined || bots[seat]!.words[0]?.startsWith(BUILTIN_PREFIX) === false,
  );
}

export function checkSeat(replay: Replay, seat: number): void {
  const seats = displayNames(replay).map((name, index) => `${index} (${name})`);
  if (seat >= seats.length)
    throw new UserError(`There is no seat ${seat}: this match has ${listOf(seats, 'and')}.`);
}
