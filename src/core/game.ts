import type { Drill } from './drill';
import type { Random } from './random';
import type { Result } from './result';
import type { MaybePromise, Opening, Session } from './session';
import type { Setting, Settings } from './settings';
import { plural } from './text';

/** Of matches that a batch plays at once. */
export const MAX_JOBS = 256;
export const MAX_SEATS = 8;
export const MAX_LIMIT_MS = 3_600_000;

export interface Limits {
  /** For a bot's first answer. */
  startMs: number;
  /** For each later answer. */
  turnMs: number;
  /** Multiplies the limit that an ask has of its own: 1 if left out. With 0, the two above apply instead. */
  askScale?: number;
}

/** A bot with no process of its own. It gets the text that a program would, and returns what that would print. */
export interface BotFunction {
  (input: string): MaybePromise<string>;
  close?(): void;
}

/** Goes before a built-in bot's name, where a file or a command could stand. */
export const BUILTIN_PREFIX = 'builtin:';

export interface BuiltinBot<Play extends BotFunction = BotFunction> {
  readonly name: string;
  /** Its arguments, as help shows them. */
  readonly usage: string;
  readonly summary: string;
  /** Slow work that all its copies share, in short steps, to be done before any clock starts. `create` does none. */
  prepare?(): Iterator<void>;
  create(args: readonly string[], random: Random): Result<Play>;
}

/** Leagues that a user climbs by beating a boss in each. */
export interface Ladder {
  /** The key of the setting whose choices are the leagues, lowest first. */
  readonly setting: string;
  /** The name of a built-in bot for each league. */
  readonly bosses: readonly string[];
  /** The name of a built-in bot that is met in the highest league, once its boss is beaten. */
  readonly champion?: string;
}

/** As CodinGame's SDK has it. */
export const MAX_LEAGUE = 19;

/** Which game is meant. */
export interface GameRef {
  readonly id: string;
  /**
   * Its file, its folder, or for a referee in showdown.json, that file's path, `#` and its name. Absent from a built-in game,
   * and from one that a script has defined.
   */
  readonly file?: string;
}

/** What it takes to offer a game, without its rules. It survives JSON. */
export interface GameInfo extends GameRef {
  readonly title: string;
  readonly seats: readonly [least: number, most: number];
  readonly limits: Limits;
  readonly settings: readonly Setting[];
  /** It is given whichever settings the user sets, beyond those that it declares. */
  readonly takesAnySetting?: boolean;
  /** No two of its bots ever think at once. */
  readonly asksOneAtATime?: boolean;
  readonly builtins: readonly Pick<BuiltinBot, 'name' | 'usage' | 'summary'>[];
  readonly drills: readonly Drill[];
  readonly ladder?: Ladder;
  /** The path of a Markdown page about a referee's game. */
  readonly rules?: string;
  /** Describes a bot's input, as CodinGame's stub.txt does. Of a game with leagues, it is the usual one's. */
  readonly stub?: string;
  /** The programs that come with it. A boss has the `leagues` that it is met in. */
  readonly programs?: readonly { label: string; file: string; leagues?: readonly number[] }[];
  /** Where they differ between leagues: by league, from 1. */
  readonly seatsByLeague?: readonly GameInfo['seats'][];
  /** Set if a human can play. `goal` is how to win, in a sentence or two; `opponent` is the usual built-in bot. */
  readonly byHand?: { readonly goal: string; readonly opponent?: string };
}

/** A user's game as it was when it was loaded. It is plain data, so it can be sent to a worker. */
export interface GameCode extends Required<GameRef> {
  /** By path, the first file's first. `code` is CommonJS, with every line of `text` on its number. */
  readonly modules: Readonly<Record<string, { text: string; code: string; imports: Record<string, string> }>>;
}

/** A game whose rules are a program that speaks CodinGame's protocol. It is plain data too. */
export interface RefereeCode {
  readonly info: GameInfo;
  readonly fingerprint: string;
  readonly command: {
    program: string;
    args: readonly string[];
    cwd: string;
    env: Readonly<Record<string, string | null>>;
  };
  /** Of a game on CodinGame's SDK, which our host runs: where its classes are, and its sources may be. */
  readonly sdk?: { classPath: string[]; sources: string };
  /** Of any other: its first file, and by path, the version of each that it runs from. */
  readonly script?: { file: string; dialect: string };
  readonly versions: Readonly<Record<string, string>>;
}

/** Everything that it takes to play a game. */
export interface Game extends GameInfo {
  readonly builtins: readonly BuiltinBot[];
  /** Whether bots introduce themselves on turn 0. */
  readonly greets?: boolean;
  /** Whether printing answers before they are due is part of the protocol. */
  readonly mayPrintAhead?: boolean;
  readonly isBuiltin?: true;
  readonly code?: GameCode | RefereeCode;
  start(opening: Opening): Session;
}

/** How a game is named to another process. `--game` takes the same. */
export function nameOfGame({ id, file }: GameRef): string {
  return file ?? id;
}

/** The file or folder that a game's `file` is about. */
export function pathOfGame(file: string): string {
  return file.replace(/(?<=[\\/]showdown\.json)#.*$/s, '');
}

/** Such as "2 bots", or "3 to 8 bots". */
export function tellSeats({ seats: [least, most] }: Pick<GameInfo, 'seats'>): string {
  return least === most ? plural(most, 'bot') : `${least} to ${most} bots`;
}

/** A game with no drills of its own has one for each seat. */
export function drillsFor([seats]: GameInfo['seats']): Drill[] {
  return Array.from({ length: seats }, (_, seat) => ({ title: `Seat ${seat + 1}, against itself`, seat }));
}

/** The game with the seats that it has in the league of these settings. */
export function inLeague<Known extends GameInfo>(game: Known, { league }: Settings): Known {
  const seats = game.seatsByLeague?.[Number(league) - 1];
  return seats ? { ...game, seats, drills: drillsFor(seats) } : game;
}

/** Undefined for a game with no leagues. */
export function leagueSettingOf({ settings }: Pick<GameInfo, 'settings'>): Setting | undefined {
  return settings.find(({ key }) => key === 'league');
}
