import pLimit from 'p-limit';
import type { Game, Limits } from '../../core/game';
import { UserError } from '../../core/result';
import type { Settings } from '../../core/settings';
import type { Violation } from '../../core/violation';
import { digest } from '../../programs/build/cache';
import { BuildFailure } from '../../programs/build/failure';
import { prepareBot, type ReadyBot } from '../../programs/build/prepare';
import { type Bot, type BotRef, findBot } from '../../programs/find/bot';
import { chooseGame } from '../../programs/find/choose-game';
import type { Player } from '../../referee/player';
import { playMatch } from '../../referee/referee';
import { type Choices, limitsOf, type Lineup, prepareLineup } from '../lineup';
import { withSeats } from '../match';
import { freeze, type FrozenBot } from './freeze';
import { keyOf, namesOf } from './names';
import { type BatchTerms, MAX_BOTS } from './terms';

/** Bots are built and tried this many at a time. A try is mostly waiting. */
const AT_ONCE = 6;
/** A bot that failed its try in less time than this gets a second, in case it fails only now and then. */
const RETRY_MS = 5000;

/** Forfeits at once, so the match ends on its first line. */
export const ABSENT: Player = { ask: () => ({ silence: 'barred', ms: 0, stderr: '' }) };

type Identity = BatchTerms['bots'][number];

export interface Entrant extends Identity, Partial<Pick<FrozenBot, 'bot' | 'home'>> {
  ref: BotRef;
  /** What its build or its try found. */
  violations: Violation[];
}

/** Everyone in a batch, ready to play. It is plain data, so it can be sent to a worker. */
export interface Field {
  kind: BatchTerms['kind'];
  game: string;
  settings: Settings;
  limits: Limits;
  entrants: Entrant[];
}

/** What keeps a bot from giving its first line. `lineup` has that bot alone. */
async function tryBot(lineup: Lineup, signal: AbortSignal | undefined): Promise<Violation[]> {
  if (lineup.bots[0]!.start.kind === 'builtin') return [];
  const attempt = (seed: bigint): Promise<Violation[]> =>
    withSeats(lineup, seed, { signal, trace: true }, async ([seat]) => {
      const { violations } = await playMatch({ ...lineup, seed }, [seat!.player, ABSENT], { signal });
      const fatal = violations.filter(({ code }) =>
        ['no-name', 'timeout', 'crash', 'exited', 'memory-limit'].includes(code),
      );
      return fatal.map((violation) => seat!.place(violation));
    });
  const startedAt = performance.now();
  const violations = await attempt(1n);
  return violations.length > 0 && performance.now() - startedAt < RETRY_MS ? attempt(2n) : violations;
}

function fingerprintOf({ origin }: Bot, hashes: readonly string[]): string {
  if (origin.kind === 'builtin') return digest([origin.name, origin.args]);
  const { env } = origin;
  if (origin.kind === 'file') return digest([hashes, env, origin.args, origin.language.flags]);
  return digest([hashes, env, origin.words.filter((_, index) => index !== origin.script?.index)]);
}

async function enter(
  found: Bot,
  name: string,
  terms: Omit<Lineup, 'bots'>,
  choices: Choices,
  built: ReadyBot | undefined,
  tried: boolean,
): Promise<Entrant> {
  const identity = { name, key: keyOf(found), ref: found.ref };
  let ready: ReadyBot;
  try {
    ready = built ?? (await prepareBot(found, terms.game, choices));
  } catch (error) {
    // A command or a built-in bot that is wrong is a slip in the call, not a broken submission.
    if (!(error instanceof UserError) || found.origin.kind !== 'file') throw error;
    const violations = error instanceof BuildFailure ? error.violations(0) : [];
    return {
      ...identity,
      fingerprint: 'unbuilt',
      broken: violations[0]?.message ?? error.message,
      violations,
    };
  }
  const { bot, hashes, home } = await freeze(ready);
  const violations = tried ? await tryBot({ ...terms, bots: [ready] }, choices.signal) : [];
  const fingerprint = fingerprintOf(found, hashes);
  return {
    ...identity,
    fingerprint,
    violations,
    ...(violations[0] ? { broken: violations[0].message } : { bot, home }),
  };
}

/** Builds, freezes and tries every bot. In a tournament, one that does not build forfeits; elsewhere it is refused. */
export async function prepareField(
  kind: Field['kind'],
  refs: readonly BotRef[],
  games: readonly Game[],
  choices: Choices,
): Promise<Field> {
  if (refs.length < 2 || refs.length > MAX_BOTS)
    throw new UserError(`A tournament takes 2 to ${MAX_BOTS} bots, not ${refs.length}.`);
  const found = refs.map((ref) => findBot(ref, games));
  const { game, settings } = chooseGame(found, games, choices);
  if (game.seats !== 2) throw new UserError(`${game.title} is not a game for two bots.`);
  const built = kind === 'tournament' ? [] : (await prepareLineup(refs, games, choices)).bots;
  const terms = { game, settings, limits: limitsOf(game, choices) };
  const names = namesOf(found);
  const entrants = await pLimit(AT_ONCE).map(found, (bot, index) =>
    enter(bot, names[index]!, terms, choices, built[index], kind !== 'bulk'),
  );
  // The schedule, and so each shard, must not depend on the order in which a shell listed the files.
  if (kind === 'tournament') entrants.sort((a, b) => (a.name < b.name ? -1 : 1));
  return { ...terms, kind, game: game.id, entrants };
}
