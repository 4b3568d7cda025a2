import { BuildFailure } from '../bots/build/failure';
import type { BuildOptions, ReadyBot } from '../bots/build/prepare';
import { type Bot, type BotRef, findBot } from '../bots/find/bot';
import { sourceOf } from '../bots/find/origin';
import { type Game, type Limits, tellSeats } from '../core/game';
import { UserError } from '../core/result';
import type { Settings } from '../core/settings';
import { printable } from '../core/text';
import { SourceError, type Violation } from '../core/violation';
import { chooseGame, type GameChoice } from './choose-game';
import { type ConfinementOptions, withTerritories } from './confinement';
import { RECORD_MS } from './echo';
import { inspect, readyBot } from './inspect';

/** What the user chose, beyond the bots. */
export interface MatchOptions
  extends
    BuildOptions,
    Pick<ConfinementOptions, 'fields' | 'rivals' | 'isWarned'>,
    Omit<GameChoice, keyof BuildOptions> {
  limits?: Partial<Limits>;
  /** Multiplies every limit. */
  timeScale?: number;
}

/** Bots, and what they play. They are built, unless the type says otherwise. */
export interface Lineup<Member = ReadyBot> {
  game: Game;
  settings: Settings;
  limits: Limits;
  bots: Member[];
  /** What was assumed. It is told once the bots are built, so that a refusal stands alone. */
  notice?: string;
  /** On the settings, told at the same time. */
  remarks?: string[];
}

function limitsOf(game: Game, { limits = {}, timeScale = 1 }: MatchOptions): Limits {
  const { startMs = game.limits.startMs, turnMs = game.limits.turnMs } = limits;
  // The user's limit for a turn goes before any that the game gives an ask.
  const askScale = limits.turnMs === undefined ? timeScale : 0;
  return {
    startMs: startMs * timeScale,
    turnMs: turnMs * timeScale,
    ...(!game.isBuiltin && askScale !== 1 && { askScale }),
  };
}

export async function chooseLineup<Found extends Bot>(
  found: Found[],
  options: MatchOptions,
): Promise<Lineup<Found>> {
  const bots = await withTerritories(found, options);
  const { game, settings, notice, remarks } = await chooseGame(bots, options);
  return { game, settings, notice, remarks, limits: limitsOf(game, options), bots };
}

export function checkSeats(game: Game, seats: number): void {
  if (seats < game.seats[0] || seats > game.seats[1])
    throw new UserError(printable(`${game.title} is played by ${tellSeats(game)}, not ${seats}.`));
}

/** Holds the seat of a person or a function, which `SeatOptions.start` fills. */
export function guest(ref: BotRef, label: string): ReadyBot {
  return { ref, label, source: undefined, start: { kind: 'builtin', name: '', args: [] } };
}

/** Every bot's compiler errors are reported, not only the first's. */
export async function buildAll(
  found: readonly Bot[],
  build: (bot: Bot) => Promise<ReadyBot>,
): Promise<ReadyBot[]> {
  const results = await Promise.allSettled(found.map(build));
  const bots: ReadyBot[] = [];
  const failures = new Map<string, Violation[]>();
  for (const [seat, result] of results.entries()) {
    if (result.status === 'fulfilled') bots.push(result.value);
    else if (!(result.reason instanceof BuildFailure)) throw result.reason;
    else if (!failures.has(result.reason.message))
      failures.set(result.reason.message, result.reason.violations(seat));
  }
  if (failures.size > 0)
    throw new SourceError(
      [...failures.keys()].join(' '),
      [...failures.values()].flat(),
      found.map(({ origin }) => sourceOf(origin)?.file),
    );
  return bots;
}

export async function buildLineup(lineup: Lineup<Bot>, options: MatchOptions): Promise<Lineup> {
  const bots = await buildAll(lineup.bots, (bot) => readyBot(bot, lineup, options));
  tellNotice(lineup, options);
  return { ...lineup, bots };
}

export function tellNotice(
  { notice, remarks = [] }: Pick<Lineup, 'notice' | 'remarks'>,
  { notify }: MatchOptions,
): void {
  if (notice !== undefined) notify?.(notice);
  for (const remark of remarks) notify?.(remark);
}

/** Finds and builds one bot for each seat. */
export async function prepareLineup(refs: readonly BotRef[], options: MatchOptions): Promise<Lineup> {
  const lineup = await chooseLineup(
    refs.map((ref) => findBot(ref)),
    options,
  );
  checkSeats(lineup.game, refs.length);
  return buildLineup(lineup, options);
}

/** Builds a lineup of one bot, and watches that long enough to know all that it is made of. */
export async function buildInspected(chosen: Lineup<Bot>, options: MatchOptions): Promise<Lineup> {
  const built = await buildLineup(chosen, options);
  const watching = { signal: options.signal, forMs: RECORD_MS };
  const { bot } = await inspect(chosen.bots[0]!, built.bots[0]!, built, watching);
  return { ...built, bots: [bot] };
}
