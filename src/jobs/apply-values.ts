// The edits that make a tuning's values the bot's defaults.
import { type BotRef, findProgramBot } from '../bots/find/bot';
import { likelyFilesOf } from '../bots/find/origin';
import { defaultsOf, writtenLike } from '../bots/source/defaults';
import { UserError } from '../core/result';
import { printable } from '../core/text';
import type { SourceLocation } from '../core/violation';

export interface ValueEdits {
  edits: { location: SourceLocation; text: string }[];
  /** The names that have no default that could be found. */
  missing: string[];
  /** Those that its entry in showdown.json sets, which goes before any default. */
  overridden: string[];
}

export function editsFor(ref: BotRef, values: Record<string, number>): ValueEdits {
  const { label, origin, past } = findProgramBot(ref);
  if (past)
    throw new UserError(printable(`${label} is of the past, so it cannot be edited. Use Copy Values.`));
  const [files, names] = [likelyFilesOf(origin), Object.keys(values)];
  const found = names.map((name) =>
    defaultsOf(
      files,
      name,
      names.filter((other) => other !== name),
    ),
  );
  return {
    edits: found.flatMap((defaults, index) =>
      defaults.map(({ location, text }) => ({ location, text: writtenLike(text, values[names[index]!]!) })),
    ),
    missing: names.filter((_, index) => found[index]!.length === 0),
    overridden: names.filter((name) => 'env' in origin && name in origin.env),
  };
}
