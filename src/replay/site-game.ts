// A game as CodinGame's site serves it. There is no official description: this is from real files.
import * as z from 'zod/mini';
import { MAX_SEATS } from '../core/game';
import { parseJson } from '../core/json';
import { fail, ok, type Result } from '../core/result';
import { parseSeed } from '../core/seed';
import type { Settings } from '../core/settings';

const text = z.nullish(z.string());

const gameSchema = z.object({
  refereeInput: z.string(),
  scores: z.array(z.number()).check(z.minLength(1), z.maxLength(MAX_SEATS)),
  ranks: z.nullish(z.array(z.number())),
  agents: z.nullish(
    z.array(
      z.object({
        index: z.int(),
        codingamer: z.nullish(z.object({ pseudo: text })),
        arenaboss: z.nullish(z.object({ nickname: text })),
      }),
    ),
  ),
  frames: z
    .array(z.object({ agentId: z.nullish(z.int()), stdout: text, stderr: text, summary: text }))
    .check(z.minLength(1)),
});

export interface SiteGame {
  seed: bigint;
  /** The referee's other parameters. */
  parameters: Settings;
  /** By seat. Ranks count from 0. */
  names: string[];
  scores: number[];
  ranks: number[];
  /** `agentId` is the seat that answered in it, or -1. A timeout has no `stdout`. */
  frames: z.infer<typeof gameSchema>['frames'];
}

function inner(document: unknown): unknown {
  const { gameResult, success } = (document ?? {}) as Record<string, unknown>;
  return typeof (gameResult ?? success) === 'object' && (gameResult ?? success)
    ? inner(gameResult ?? success)
    : document;
}

export function parseSiteGame(json: string): Result<SiteGame> {
  const document = parseJson(json);
  if (document === undefined) return fail('it is not JSON, or is cut short.');
  const { data, error } = gameSchema.safeParse(inner(document));
  if (!data) {
    const field = error.issues[0]!.path.join('.');
    return fail(
      `it is not a game as CodinGame's site serves it${field && `: ${field} is missing or wrong`}.`,
    );
  }
  const { refereeInput, scores, agents, frames } = data;
  const pairs = [...refereeInput.matchAll(/^\s*([^\s#!=:][^=:\n]*?)\s*[=:][ \t]*(.*?)\r?$/gm)];
  const { seed: given, ...parameters } = Object.fromEntries(pairs.map(([, key, value]) => [key!, value!]));
  const seed = parseSeed(given?.trim() ?? '');
  if (!seed.ok) return fail('its refereeInput has no seed, so its game cannot be played again.');
  if (frames.some(({ agentId }) => (agentId ?? -1) >= scores.length))
    return fail('a frame is of a seat that has no score.');
  const names = scores.map((_, seat) => {
    const agent = agents?.find(({ index }) => index === seat);
    return agent?.codingamer?.pseudo || agent?.arenaboss?.nickname || `Player ${seat + 1}`;
  });
  const byScore = scores.map((score) => scores.filter((other) => other > score).length);
  const ranks = data.ranks?.length === scores.length ? data.ranks : byScore;
  return ok({ seed: seed.value, parameters, names, scores, ranks, frames });
}
