// What a batch is, and what one of its matches leaves behind. A journal is these two, as JSON lines.
import * as z from 'zod/mini';
import { type Game, MAX_SEATS } from '../core/game';
import { paramsSchema } from '../core/params';
import { fingerprintOfGame } from '../game-hosts/load';
import { count, limitsSchema, ordinal, seedSchema, settingsSchema, violationSchema } from '../replay/schemas';
import { JOURNAL_FORMAT } from '../storage/journal-format';

export const JOURNAL_VERSION = 3;
export const MAX_BOTS = 200;
export const MAX_GAMES = 1e9;
/** Of the leads that a sequential test decides between. */
export const MAX_ELO = 1000;

const MAX_STAGES = 1000;

const timed = z.tuple([z.number(), z.number()]);
const findings = z.array(z.object({ violation: violationSchema, count: ordinal }));

/** A tournament as it was before it grew: how many of the bots it had, and what they played. */
const stageSchema = z.object({
  bots: ordinal,
  games: ordinal.check(z.lte(MAX_GAMES)),
  gauntlet: z.optional(count),
});
export type Stage = z.infer<typeof stageSchema>;

export const planSchema = z.object({
  format: z.literal(JOURNAL_FORMAT),
  version: z.literal([1, 2, JOURNAL_VERSION]),
  /** In `bulk` the bots keep their seats. In the others, they take each seat in turn on one seed. */
  kind: z.enum(['bulk', 'series', 'tournament', 'tune']),
  game: z.string(),
  /** Of a user's game. The fingerprint changes with its code. */
  about: z.optional(z.object({ title: z.string(), fingerprint: z.string() })),
  /** In each match. 2 if left out. */
  seats: z.optional(z.int().check(z.gte(2), z.lte(MAX_SEATS))),
  settings: settingsSchema,
  limits: limitsSchema,
  memoryMiB: z.number(),
  /** In every run of it, its bots were built and played behind walls. */
  confined: z.optional(z.literal(true)),
  seed: seedSchema,
  /** Of a series: the seeds of its blocks, where the user chose them. */
  seeds: z.optional(z.array(seedSchema).check(z.minLength(1))),
  /** For every two bots. */
  games: ordinal.check(z.lte(MAX_GAMES)),
  /** The bot that is in every match. */
  gauntlet: z.optional(count),
  earlier: z.optional(z.array(stageSchema).check(z.maxLength(MAX_STAGES))),
  /** Every bot has a match before any has its next. Journals of versions 1 and 2 have one bot's matches after another's. */
  inRounds: z.optional(z.literal(true)),
  /** A match has two bots, which take every other seat. */
  paired: z.optional(z.literal(true)),
  /** Of the first bot. The matches of the test come after `games`. */
  tuning: z.optional(z.object({ params: paramsSchema, testGames: ordinal.check(z.lte(MAX_GAMES)) })),
  sprt: z.optional(z.tuple([z.number(), z.number()])),
  /** Share K, from 1, of N. */
  shard: z.tuple([ordinal, ordinal]),
  bots: z
    .array(
      z.object({
        /** Unique in the batch. Seeds are derived from it. */
        name: z.string(),
        /** Of the bot as it was when the journal began. */
        fingerprint: z.string(),
        /** Versions 1 and 2 had this in place of the next four. */
        inputs: z.optional(z.string()),
        /** By name, a hash of each file that it is made of. */
        files: z.optional(z.record(z.string(), z.string())),
        /** Changes with its arguments, variables and flags. */
        launch: z.optional(z.string()),
        /** The files that it reads and rewrites, whose hashes are as the last run left them; and those that it only writes. */
        learns: z.optional(z.array(z.string())),
        logs: z.optional(z.array(z.string())),
        /** It plays alike in all the matches of one second. */
        clockSeeded: z.optional(z.literal(true)),
        /** Why it forfeits every match, if it does. */
        broken: z.optional(z.string()),
      }),
    )
    .check(z.minLength(2), z.maxLength(MAX_BOTS)),
});
export type BatchPlan = z.infer<typeof planSchema>;
export type Identity = BatchPlan['bots'][number];

export const resultSchema = z.object({
  /** Its place in the schedule, from 0. */
  match: count,
  seed: z.string(),
  /** By seat, as indexes into the batch's bots. */
  bots: z.array(count),
  /** A seat. */
  winner: z.nullable(count),
  /** By seat, from 1. Only with more than two seats. */
  ranks: z.optional(z.array(ordinal)),
  reason: z.string(),
  turns: count,
  /** Errors and warnings. */
  findings: z.optional(findings),
  /** Where a bot is seeded by the clock: the first and the last second in which it can have looked at that. */
  seconds: z.optional(z.tuple([count, count])),
  /** In a tuning: a hash of the tuned bot's answers. */
  answers: z.optional(z.string()),
  /** The files that a bot was first seen to write in it. */
  rewrote: z.optional(z.array(z.object({ seat: count, file: z.string(), isRead: z.boolean() }))),
  /** By seat. `values` are those of the sampled turns, from 0. */
  figures: z.optional(
    z.array(
      z.array(z.object({ name: z.string(), last: z.number(), values: z.array(z.nullable(z.number())) })),
    ),
  ),
  /** By seat. Null for a bot that is on no clock. */
  times: z.optional(
    z.array(z.nullable(z.object({ first: timed, slowest: timed, answers: count, ms: z.number() }))),
  ),
});
export type MatchResult = z.infer<typeof resultSchema>;

export function aboutOf({ isBuiltin, title, code }: Game): BatchPlan['about'] {
  return isBuiltin ? undefined : { title, fingerprint: code ? fingerprintOfGame(code) : '' };
}

export function ranksIn({ ranks, winner }: Pick<MatchResult, 'ranks' | 'winner'>): number[] {
  return ranks ?? (winner === null ? [1, 1] : [1 + winner, 2 - winner]);
}

/** Each bot of a match once, with its rank. One that had several seats has the mean of theirs. */
export function placesIn(
  result: Pick<MatchResult, 'bots' | 'ranks' | 'winner'>,
): { bot: number; rank: number }[] {
  const { bots } = result;
  const ranks = ranksIn(result);
  if (bots.length === 2) return bots.map((bot, seat) => ({ bot, rank: ranks[seat]! }));
  // Tied seats share the places that they cover, or a tie would count for more than it is.
  const shared = ranks.map((rank) => rank + (ranks.filter((other) => other === rank).length - 1) / 2);
  return [...new Set(bots)].map((bot) => {
    const own = shared.filter((_, seat) => bots[seat] === bot);
    return { bot, rank: own.reduce((sum, rank) => sum + rank) / own.length };
  });
}

/** The bots that came first: one, unless there was a tie. */
export function firstsOf(places: readonly { bot: number; rank: number }[]): number[] {
  return places.filter(({ rank }) => places.every((other) => rank <= other.rank)).map(({ bot }) => bot);
}

/**
 * What `a` took from `b` in a match, from 0 to 1: the share of the meetings of their seats that it won. Going by who had
 * the better mean rank would make a lead look the larger the more seats they have.
 */
export function shareIn(
  result: Pick<MatchResult, 'bots' | 'ranks' | 'winner'>,
  a: number,
  b: number,
): number {
  const { bots } = result;
  const ranks = ranksIn(result);
  let [points, meetings] = [0, 0];
  for (let seat = 0; seat < bots.length; seat++)
    for (let other = 0; other < bots.length; other++) {
      if (bots[seat] !== a || bots[other] !== b) continue;
      points += (1 + Math.sign(ranks[other]! - ranks[seat]!)) / 2;
      meetings++;
    }
  return points / meetings;
}
