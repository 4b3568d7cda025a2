// The shapes of what is read from files. The compiler holds each to its type.
import * as z from 'zod/mini';
import { SILENCES } from '../core/session';
import type { Violation } from '../core/violation';
import { type PictureFrame, type Replay, REPLAY_FORMAT, REPLAY_VERSION, type Turn } from './replay';

export const count = z.int().check(z.gte(0));
export const ordinal = z.int().check(z.gte(1));
export const seedSchema = z.string().check(z.regex(/^-?\d{1,19}$/));
export const settingsSchema = z.record(z.string(), z.union([z.string(), z.number()]));
export const limitsSchema = z.object({
  startMs: z.number(),
  turnMs: z.number(),
  askScale: z.optional(z.number()),
});
const text = z.optional(z.string());

const locationSchema = z.object({
  file: z.string(),
  line: ordinal,
  column: ordinal,
  endColumn: z.optional(ordinal),
});

export const violationSchema: z.ZodMiniType<Violation> = z.object({
  code: z.string(),
  severity: z.enum(['error', 'warning', 'info']),
  seat: count,
  turn: count,
  message: z.string(),
  isOut: z.optional(z.literal(true)),
  output: text,
  span: z.optional(z.object({ start: count, end: count })),
  suggestion: text,
  location: z.optional(locationSchema),
  placedBy: z.optional(z.enum(['compiler', 'trace', 'deadline', 'literal', 'print', 'guess'])),
  printedAt: z.optional(locationSchema),
});

export const pictureSchema: z.ZodMiniType<PictureFrame> = z.object({
  caption: z.string(),
  picture: text,
  text,
  state: text,
  view: text,
});

export const turnSchema: z.ZodMiniType<Turn> = z.object({
  frame: z.unknown(),
  figures: z.optional(z.record(z.string(), z.array(z.number()))),
  seats: z.array(
    z.object({
      input: z.string(),
      output: z.nullable(z.string()),
      silence: z.optional(z.enum(SILENCES)),
      stderr: z.string(),
      ms: z.number().check(z.gte(0)),
      lines: z.optional(count),
      limitMs: z.optional(z.number()),
      graceMs: z.optional(z.number()),
    }),
  ),
});

/** Turns are checked one by one, so that the first wrong one ends the work. */
export const replaySchema: z.ZodMiniType<Omit<Replay, 'turns'> & { turns: unknown[] }> = z.object({
  format: z.literal(REPLAY_FORMAT),
  version: z.literal(REPLAY_VERSION),
  game: z.string(),
  about: z.optional(z.object({ title: z.string(), file: text })),
  seed: seedSchema,
  settings: settingsSchema,
  limits: limitsSchema,
  bots: z.array(
    z.object({
      name: z.string(),
      label: z.string(),
      words: z.array(z.string()),
      cwd: text,
      // Only numbers, so that a replay cannot have a program load code.
      env: z.optional(z.record(z.string(), z.string().check(z.regex(/^[-+.\de]+$/)))),
      fingerprint: text,
    }),
  ),
  turns: z.array(z.unknown()).check(z.minLength(1)),
  outcome: z.object({ winner: z.nullable(count), reason: z.string(), scores: z.array(z.number()) }),
  cut: text,
  site: z.optional(z.object({ differsFrom: z.nullable(count) })),
  violations: z.array(violationSchema),
});
