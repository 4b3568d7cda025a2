// What we ask of the builder, which is our own code running in a bot's sandbox, and what it answers. The bot's build runs
// beside it and could speak in its name, so an answer is checked, and never decides what a sandbox shows.
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import type { ToolChoices } from '../build/tools';
import type { ProgramOrigin } from '../find/origin';
import { languageCalled } from '../languages';
import type { Language, Purpose } from '../languages/language';

/** The argument that makes a builder of dist/worker.js. */
export const AS_BUILDER = '--builder';
/** It goes to standard error as a build that is not in the cache begins. */
export const BUILDING_MARK = '\0showdown:building\0';

export interface BuildRequest {
  origin: ProgramOrigin;
  tools: ToolChoices;
  unset?: readonly string[];
  purpose?: Purpose;
}

const words = z.array(z.string());
const table = z.record(z.string(), z.string());

const place = z.int().check(z.gte(1));
const locationSchema = z.object({
  file: z.string(),
  line: place,
  column: place,
  endColumn: z.optional(place),
});

const builtSchema = z.object({
  program: z.string(),
  args: words,
  cwd: z.string(),
  env: z.record(z.string(), z.nullable(z.string())),
  signalsReady: z.boolean(),
  language: z.optional(z.string()),
  tracing: z.optional(z.enum(['signal', 'shell', 'launcher'])),
  builds: words,
  tool: z.optional(words),
  texts: table,
  roots: z.optional(words),
  sources: table,
  code: table,
  launch: z.object({ args: words, env: table, flags: z.optional(words), other: z.array(z.unknown()) }),
  notices: words,
});
export type BuiltInside = z.infer<typeof builtSchema>;

export const answerSchema = z.union([
  z.object({ built: builtSchema }),
  z.object({
    errors: z
      .array(z.object({ message: z.string(), location: locationSchema, exact: z.boolean() }))
      .check(z.minLength(1)),
  }),
  z.object({ refusal: z.string(), isTrouble: z.boolean(), missing: z.optional(words) }),
]);
export type BuildAnswer = z.infer<typeof answerSchema>;

/** JSON has no patterns, and whether showdown.json has changed a field is told by its identity. */
function rejoined(language: Language): Language {
  const usual = languageCalled(language.id);
  const same = Object.entries(usual ?? {}).filter(
    ([key, value]) => value instanceof RegExp || isDeepStrictEqual(value, language[key as keyof Language]),
  );
  return { ...language, ...Object.fromEntries(same) };
}

export function parseRequest(text: string): BuildRequest {
  const isLanguage = (key: string, value: unknown): value is Language =>
    key === 'language' && typeof value === 'object' && value !== null;
  return JSON.parse(text, (key, value: unknown) =>
    isLanguage(key, value) ? rejoined(value) : value,
  ) as BuildRequest;
}
