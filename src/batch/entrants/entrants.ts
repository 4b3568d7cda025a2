import pLimit from 'p-limit';
import { guarded } from '../../arena/confinement';
import { inspect, type Inspected } from '../../arena/inspect';
import {
  buildAll,
  checkSeats,
  chooseLineup,
  type Lineup,
  type MatchOptions,
  tellNotice,
} from '../../arena/lineup';
import { BuildFailure } from '../../bots/build/failure';
import { prepareBot } from '../../bots/build/prepare';
import { type Bot, type BotRef, findBot } from '../../bots/find/bot';
import { ConfigError, NO_CONFIG } from '../../bots/find/config';
import { sourceOf } from '../../bots/find/origin';
import { asItWas } from '../../bots/manifest/put-back';
import { DEFAULT_MEMORY_MIB } from '../../bots/run/memory-guard';
import { type Source, withTexts } from '../../bots/source/source-file';
import type { Game } from '../../core/game';
import { UserError } from '../../core/result';
import { listOf, plural, printable } from '../../core/text';
import { SourceError, type Violation } from '../../core/violation';
import { identify, type Known } from '../journal/identity';
import { kindOf } from '../kinds';
import type { BatchKind } from '../kinds/kind';
import { type BatchPlan, MAX_BOTS } from '../plan';
import { FrozenBot, whileFrozen } from '../play/frozen-bots';
import type { Fixture } from '../schedule';
import { isClockSeeded } from './clock-seeding';
import { freeze, fromCopyAtOnce, type Frozen, thaw } from './freeze';
import { namesOf } from './names';
import { tryBot, verdictIn } from './trial';

/** Bots are built and tried this many at a time. A try is mostly waiting. */
const AT_ONCE = 6;

export interface Entrant extends Known {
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
  confined?: true;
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

export function checkNotSolo(game: Game): void {
  if (game.seats[1] === 1)
    throw new UserError(printable(`${game.title} is not a game for two bots: it is played alone.`));
}

/** Two bots can be compared in a game for more: they take every other seat. */
function seatsOf(kind: BatchKind, bots: number, game: Game, wanted: number | undefined): number {
  checkNotSolo(game);
  const together = kind.seatsAll(bots);
  const seats = together ? bots : (wanted ?? Math.max(2, game.seats[0]));
  checkSeats(game, seats);
  if (seats < 2 || (together && (wanted ?? bots) !== bots))
    throw new UserError(`These ${bots} bots cannot play with ${plural(wanted!, 'seat')}.`);
  if (bots > 2 && bots < seats)
    throw new UserError(`A tournament with ${seats} seats takes at least ${seats} bots, not ${bots}.`);
  return seats;
}

/** A submission whose own showdown.json is wrong is still an entrant, though a broken one. */
export function findEntrant(ref: BotRef): Bot & { refusal?: ConfigError } {
  try {
    return findBot(ref);
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return { ...findBot(ref, () => NO_CONFIG), refusal: error };
  }
}

/** Nothing, for one that has been deleted since. */
export function stillThere(ref: BotRef): Bot[] {
  try {
    return [findEntrant(ref)];
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** What is a submission's own fault. Any other failure is the machine's, or a slip in the call. */
function unbuilt({ ref, origin }: Bot, name: string, error: unknown): Entrant {
  if (!(error instanceof BuildFailure || error instanceof ConfigError)) throw error;
  const violations = error instanceof BuildFailure ? error.violations(0) : [];
  const source = sourceOf(origin);
  const broken = violations[0]?.message ?? error.message;
  return { name, ref, source: source && withTexts(source), fingerprint: 'unbuilt', broken, violations };
}

/** Freezes a bot and gives it its try. `others` has the files of every bot. */
async function admit(
  name: string,
  { bot, recording }: Inspected,
  lineup: Omit<BatchLineup, 'bots'>,
  others: ReadonlySet<string>,
  signal?: AbortSignal,
): Promise<Entrant> {
  const inPlace = freeze(bot);
  const entrant = { name, ref: bot.ref, source: bot.source, ...identify(inPlace.original), violations: [] };
  const tryOut = async (frozen: Frozen): Promise<Violation[]> => {
    const tried = new FrozenBot(name, frozen, { lineup, signal });
    return asItWas(bot, () => whileFrozen([tried], () => tryBot(lineup, tried.bot, signal))).finally(() =>
      tried.close(),
    );
  };
  try {
    const fromCopy = fromCopyAtOnce(inPlace, others);
    if (fromCopy && (await tryOut(fromCopy)).length === 0) return { ...entrant, frozen: fromCopy };
    const violations =
      kindOf(lineup).unfit === 'plays' ? [] : (verdictIn(bot, recording) ?? (await tryOut(inPlace)));
    if (violations.length === 0) return { ...entrant, frozen: inPlace };
    thaw(inPlace);
    return { ...entrant, broken: violations[0]!.message, violations };
  } catch (error) {
    thaw(inPlace);
    throw error;
  }
}

/** Whatever a series found out would only be that the bot does not start. */
function refuseBroken(bots: readonly Entrant[], kind: BatchKind): void {
  const broken = bots.filter((bot) => bot.broken !== undefined);
  if (broken.length === 0) return;
  const names = listOf(
    broken.map(({ name }) => name),
    'and',
  );
  const message = `${names} ${broken.length > 1 ? 'do' : 'does'} not start, so there is nothing to compare.`;
  const hint = kind.hint !== undefined && broken[0] === bots[0] ? ` ${kind.hint}` : '';
  const violations = bots.flatMap((bot, seat) => bot.violations.map((one) => ({ ...one, seat })));
  throw new SourceError(
    printable(`${message} ${broken[0]!.broken!}${hint}`),
    violations,
    bots.map(({ source }) => source?.file),
  );
}

/** Deletes the copies of its bots. It cannot be played after that. */
export function disband({ bots }: Pick<BatchLineup, 'bots'>): void {
  for (const { frozen } of bots) thaw(frozen);
}

/** Builds, inspects, freezes and tries these bots. `disband` must follow. */
export async function enter(
  found: readonly ReturnType<typeof findEntrant>[],
  names: readonly string[],
  lineup: Omit<BatchLineup, 'bots'>,
  options: MatchOptions,
): Promise<Entrant[]> {
  const forfeits = kindOf(lineup).unfit === 'forfeits';
  const limit = pLimit(AT_ONCE);
  const built = forfeits ? [] : await buildAll(found, (bot) => prepareBot(bot, lineup.game, options));
  const inspected = await limit.map(found, async (bot, index) => {
    try {
      if (bot.refusal) throw bot.refusal;
      return await inspect(
        bot,
        built[index] ?? (await prepareBot(bot, lineup.game, options)),
        lineup,
        options,
      );
    } catch (error) {
      if (!forfeits) throw error;
      return unbuilt(bot, names[index]!, error);
    }
  });
  const starts = inspected.flatMap((one) =>
    'bot' in one && one.bot.start.kind === 'program' ? one.bot.start : [],
  );
  const others = new Set(starts.flatMap(({ manifest }) => Object.keys(manifest.code)));
  const settled = await Promise.allSettled(
    inspected.map((one, index) =>
      limit(() => ('bot' in one ? admit(names[index]!, one, lineup, others, options.signal) : one)),
    ),
  );
  const bots = settled.flatMap((one) => (one.status === 'fulfilled' ? one.value : []));
  try {
    for (const one of settled) if (one.status === 'rejected') throw one.reason;
    if (kindOf(lineup).unfit === 'refused') refuseBroken(bots, kindOf(lineup));
  } catch (error) {
    disband({ bots });
    throw error;
  }
  return bots;
}

async function findClockSeeded(
  bots: Entrant[],
  lineup: Omit<BatchLineup, 'bots'>,
  signal?: AbortSignal,
): Promise<void> {
  const limit = pLimit(AT_ONCE);
  const probe = async (bot: Entrant): Promise<void> => {
    if (bot.frozen && (await isClockSeeded(bot.frozen.bot, lineup, limit, signal))) bot.clockSeeded = true;
  };
  for (const one of await Promise.allSettled(bots.map(probe)))
    if (one.status === 'rejected') throw one.reason;
}

/** Finds the bots and their game, and enters them. `disband` must follow. */
export async function prepareEntrants(
  name: BatchPlan['kind'],
  refs: readonly BotRef[],
  asked: EntrantOptions,
): Promise<BatchLineup> {
  const kind = kindOf({ kind: name });
  if (refs.length < 2 || refs.length > MAX_BOTS)
    throw new UserError(
      `A ${kind.isField ? kind.noun : 'series'} takes 2 to ${MAX_BOTS} bots, not ${refs.length}.`,
    );
  const found = refs.map(findEntrant);
  const objection = kind.objection?.(found);
  if (objection !== undefined) throw new UserError(printable(objection));
  const refusals = found.flatMap(({ refusal }) => refusal ?? []);
  if (refusals[0] && (kind.unfit !== 'forfeits' || refusals.length === found.length)) throw refusals[0];
  const options = kind.isField ? await guarded(found, asked) : asked;
  const chosen = await chooseLineup(found, { ...options, needsConsent: kind.isField });
  const seats = seatsOf(kind, options.paired ? 2 : refs.length, chosen.game, options.seats);
  const lineup = {
    ...chosen,
    kind: name,
    seats,
    cold: options.cold,
    confined: options.sandbox === true || undefined,
    paired: seats > 2 ? options.paired : undefined,
    memoryMiB: options.memoryMiB ?? DEFAULT_MEMORY_MIB,
  };
  const bots = await enter(chosen.bots, options.names ?? namesOf(found), lineup, options);
  try {
    if (kind.judges) await findClockSeeded(bots, lineup, options.signal);
  } catch (error) {
    disband({ bots });
    throw error;
  }
  bots[0]!.isFirst = true;
  tellNotice(chosen, options);
  // The schedule, and so each shard, must not depend on the order in which a shell listed the files.
  if (kind.isField) bots.sort((a, b) => (a.name < b.name ? -1 : 1));
  return { ...lineup, bots };
}
