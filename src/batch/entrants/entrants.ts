import pLimit from 'p-limit';
import type { Game } from '../../core/game';
import { UserError } from '../../core/result';
import { listOf, plural, printable } from '../../core/text';
import { SourceError, type Violation } from '../../core/violation';
import { BuildFailure } from '../../bots/build/failure';
import { prepareBot, type ReadyBot } from '../../bots/build/prepare';
import { type Bot, type BotRef, findBot, sourceOf } from '../../bots/find/bot';
import { ConfigError, NO_CONFIG } from '../../bots/find/config';
import { DEFAULT_MEMORY_MIB } from '../../bots/run/memory-guard';
import { type Source, withLoaded, withTexts } from '../../bots/source/source-file';
import {
  buildLineup,
  checkSeats,
  chooseLineup,
  tellNotice,
  type Lineup,
  type MatchOptions,
} from '../../arena/lineup';
import type { Frozen } from './freeze';
import { copied, freeze, whileFrozen } from './freeze';
import { namesOf } from './names';
import type { Identity } from '../plan';
import { type BatchPlan, MAX_BOTS } from '../plan';
import { tryBot } from './trial';
import { identify } from '../journal/identity';
import { atHome } from './mirror';
import type { Fixture } from '../schedule';

/** Bots are built and tried this many at a time. A try is mostly waiting. */
const AT_ONCE = 6;

export interface Entrant extends Identity {
  /** Absent if it is broken. */
  frozen?: Frozen;
  ref: BotRef;
  /** The user's own files, as they were when the batch began. */
  source?: Source;
  /** What its build or its try found. */
  violations: Violation[];
  /** A match of an earlier run in which it did not crash. */
  soundIn?: Fixture;
  /** The user named it first. */
  isFirst?: boolean;
}

/** Everyone in a batch, ready to play. But for the game it is plain data, so it can be sent to a worker. */
export interface BatchLineup extends Lineup<Entrant> {
  kind: BatchPlan['kind'];
  /** In each match. */
  seats: number;
  paired?: true;
  cold?: boolean;
  memoryMiB: number;
}

export interface EntrantOptions extends MatchOptions {
  /** In each match, where the game allows a choice. */
  seats?: number;
  /** Each match has two bots, however many seats. */
  paired?: true;
  /** In place of those that the bots' files would give. */
  names?: string[];
  /** No bot is forked from a warm interpreter. */
  cold?: boolean;
}

/** Two bots can be compared in a game for more: they take every other seat. */
function seatsOf(kind: BatchPlan['kind'], bots: number, game: Game, wanted: number | undefined): number {
  if (game.seats[1] === 1)
    throw new UserError(printable(`${game.title} is not a game for two bots: it is played alone.`));
  const together = kind === 'bulk' || (kind === 'series' && bots > 2);
  const seats = together ? bots : (wanted ?? Math.max(2, game.seats[0]));
  checkSeats(game, seats);
  if (seats < 2 || (together && (wanted ?? bots) !== bots))
    throw new UserError(`These ${bots} bots cannot play with ${plural(wanted!, 'seat')}.`);
  if (bots > 2 && bots < seats)
    throw new UserError(`A tournament with ${seats} seats takes at least ${seats} bots, not ${bots}.`);
  return seats;
}

/** A submission whose own showdown.json is wrong is still an entrant, though a broken one. */
function findEntrant(ref: BotRef): Bot & { refusal?: ConfigError } {
  try {
    return findBot(ref);
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return { ...findBot(ref, () => NO_CONFIG), refusal: error };
  }
}

/** A bot that is built, or why a submission cannot be. Any other failure is the machine's, or a slip in the call. */
async function build(
  found: ReturnType<typeof findEntrant>,
  game: Game,
  options: MatchOptions,
): Promise<ReadyBot | BuildFailure | ConfigError> {
  return (
    found.refusal ??
    prepareBot(found, game, options).catch((error: unknown) => {
      if (error instanceof BuildFailure) return error;
      throw error;
    })
  );
}

function unbuilt({ ref, origin }: Bot, name: string, error: BuildFailure | ConfigError): Entrant {
  const violations = error instanceof BuildFailure ? error.violations(0) : [];
  const source = sourceOf(origin);
  const broken = violations[0]?.message ?? error.message;
  return { name, ref, source: source && withTexts(source), fingerprint: 'unbuilt', broken, violations };
}

/** With the modules that its try loaded, and that no reading of its source had found. */
function withModules(entrant: Entrant & { frozen: Frozen }, found: Bot, loaded: readonly string[]): Entrant {
  const { bot } = entrant.frozen;
  if (!bot.source || bot.start.kind !== 'program' || bot.start.code.length === 0) return entrant;
  const source = withLoaded(bot.source, loaded);
  const code = [...new Set([...bot.start.code, ...Object.keys(source.texts!)])];
  if (code.length === bot.start.code.length) return entrant;
  const frozen = freeze({ ...bot, source, start: { ...bot.start, code } });
  return { ...entrant, source, frozen, ...identify(found, frozen) };
}

/** Gives a frozen bot its try. `others` has the files of every bot. */
async function admit(
  entrant: Entrant,
  found: Bot,
  lineup: Omit<BatchLineup, 'bots'>,
  others: ReadonlySet<string>,
  signal?: AbortSignal,
): Promise<Entrant> {
  const inPlace = entrant.frozen;
  if (!inPlace) return entrant;
  // A binary cannot be rebuilt while it runs, so it is copied at once, unless it does not start from there.
  const isBinary = [...inPlace.code.values()].some((bytes) => bytes.includes(0));
  const copy = isBinary ? await copied(inPlace, others) : undefined;
  if (lineup.kind === 'bulk' && !copy) return entrant;
  let violations: Violation[] = [];
  for (const frozen of copy ? [copy, inPlace] : [inPlace]) {
    const tried = { ...entrant, frozen };
    const trial = await whileFrozen([tried], () => tryBot(lineup, tried.frozen.bot, signal));
    if (trial.violations.length === 0)
      return tried.frozen === inPlace ? withModules(tried, found, trial.loaded) : tried;
    violations = trial.violations.map((one) => atHome(one, tried.frozen.home));
  }
  return lineup.kind === 'bulk'
    ? entrant
    : { ...entrant, frozen: undefined, broken: violations[0]!.message, violations };
}

/** Whatever a series found out would only be that the bot does not start. */
function refuseBroken(bots: readonly Entrant[], kind: BatchPlan['kind']): void {
  const broken = bots.filter((bot) => bot.broken !== undefined);
  if (broken.length === 0) return;
  const names = listOf(
    broken.map(({ name }) => name),
    'and',
  );
  const message = `${names} ${broken.length > 1 ? 'do' : 'does'} not start, so there is nothing to compare.`;
  const hint =
    kind === 'tune' && broken[0] === bots[0]
      ? ' It is tried with no values set, so it needs a default for each.'
      : '';
  const violations = bots.flatMap((bot, seat) => bot.violations.map((one) => ({ ...one, seat })));
  throw new SourceError(printable(`${message} ${broken[0]!.broken!}${hint}`), violations);
}

/** Builds, freezes and tries every bot. In a tournament, one that is broken forfeits; elsewhere it is refused. */
export async function prepareEntrants(
  kind: BatchPlan['kind'],
  refs: readonly BotRef[],
  options: EntrantOptions,
): Promise<BatchLineup> {
  if (refs.length < 2 || refs.length > MAX_BOTS)
    throw new UserError(
      `A ${kind === 'tournament' ? kind : 'series'} takes 2 to ${MAX_BOTS} bots, not ${refs.length}.`,
    );
  const found = refs.map(findEntrant);
  if (kind === 'tune' && refs.length > 2)
    throw new UserError(`Tuning takes a bot and one opponent, not ${refs.length} bots.`);
  if (kind === 'tune' && found[0]!.origin.kind === 'builtin')
    throw new UserError(
      printable(`${found[0]!.label} reads no values, so it cannot be tuned. Name your own bot first.`),
    );
  const refusals = found.flatMap(({ refusal }) => refusal ?? []);
  if (refusals[0] && (kind !== 'tournament' || refusals.length === found.length)) throw refusals[0];
  const chosen = await chooseLineup(found, options);
  const seats = seatsOf(kind, options.paired ? 2 : refs.length, chosen.game, options.seats);
  const lineup = {
    ...chosen,
    kind,
    seats,
    cold: options.cold,
    paired: seats > 2 ? options.paired : undefined,
    memoryMiB: options.memoryMiB ?? DEFAULT_MEMORY_MIB,
  };
  const names = options.names ?? namesOf(found);
  const entrantOf = (ready: ReadyBot, index: number): Entrant => {
    const frozen = freeze(ready);
    const { ref, source } = ready;
    return { name: names[index]!, ref, source, ...identify(found[index]!, frozen), frozen, violations: [] };
  };
  const limit = pLimit(AT_ONCE);
  const entered =
    kind === 'tournament'
      ? await limit.map(found, async (bot, index) => {
          const built = await build(bot, lineup.game, options);
          return built instanceof Error ? unbuilt(bot, names[index]!, built) : entrantOf(built, index);
        })
      : (await buildLineup(chosen, options)).bots.map(entrantOf);
  const others = new Set(entered.flatMap(({ frozen }) => [...(frozen?.code.keys() ?? [])]));
  const bots = await limit.map(entered, (entrant, index) =>
    admit(entrant, found[index]!, lineup, others, options.signal),
  );
  bots[0]!.isFirst = true;
  if (kind === 'series' || kind === 'tune') refuseBroken(bots, kind);
  if (kind === 'tournament') tellNotice(chosen, options);
  // The schedule, and so each shard, must not depend on the order in which a shell listed the files.
  if (kind === 'tournament') bots.sort((a, b) => (a.name < b.name ? -1 : 1));
  return { ...lineup, bots };
}
