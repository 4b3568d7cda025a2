import {
  findNodeAtLocation,
  findNodeAtOffset,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import english from 'zod/v4/locales/en.js';
import { listOf, printable, quote, shorten } from '../../core/text';
import { BUILTIN_GAMES, builtinGame } from '../../games';
import { GAME_EXTENSION } from '../../storage/game-files';
import { languageCalled } from '../languages';
import type { LanguageEntry } from './config-schema';
import { type ConfigData, configSchema } from './config-schema';
import { mayHoldPaths, typedValue } from './config-typed';

const MAX_DEPTH = 16;

export interface ConfigProblem {
  offset: number;
  length: number;
  message: string;
}

export type ParsedConfig = { data: ConfigData } | { problems: ConfigProblem[] };

/** The parser recurses, so depth is looked at first, and no further than the limit. */
function tooDeepAt(text: string): number | undefined {
  let [depth, at] = [0, undefined as number | undefined];
  const enter = (offset: number): void => {
    if (++depth <= MAX_DEPTH) return;
    at = offset;
    throw new RangeError();
  };
  const leave = (): void => {
    depth--;
  };
  try {
    visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
  } catch {
    return at ?? 0;
  }
  return undefined;
}

function problemAt(root: Node, path: readonly PropertyKey[], message: string, onKey = false): ConfigProblem {
  const value = findNodeAtLocation(root, path as (string | number)[]) ?? root;
  const key = value.parent?.type === 'property' ? value.parent.children?.[0] : undefined;
  const { offset, length } = (onKey || value.type === 'object' ? key : undefined) ?? value;
  return { offset, length, message: printable(shorten(message, 300)) };
}

function gameProblems(root: Node, data: ConfigData): ConfigProblem[] {
  const own = Object.keys(data.games ?? {});
  const known = [...BUILTIN_GAMES.map(({ id }) => id), ...own];
  const uses = [
    { path: ['game'], game: data.game },
    ...Object.entries(data.bots ?? {}).map(([name, { game }]) => ({ path: ['bots', name, 'game'], game })),
  ];
  const choices = listOf([...known.map(quote), "a game's .ts or .js file"], 'or');
  return [
    ...own
      .filter((name) => builtinGame(name.toLowerCase()))
      .map((name) =>
        problemAt(root, ['games', name], `${quote(name)} is a built-in game. Give yours another name.`),
      ),
    ...uses
      .filter(({ game }) => game !== undefined && !known.includes(game) && !GAME_EXTENSION.test(game))
      .map(({ path }) => problemAt(root, path, `${path.join('.')}: Expected ${choices}.`)),
  ];
}

/** `text` has no BOM. Comments and trailing commas are allowed. */
export function parseConfig(text: string): ParsedConfig {
  const deep = tooDeepAt(text);
  if (deep !== undefined)
    return { problems: [{ offset: deep, length: 1, message: 'This is nested too deeply.' }] };

  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const invalid = errors.find(
    ({ error, offset }) =>
      !/^Invalid(?:EscapeCharacter|Unicode)$/.test(printParseErrorCode(error)) ||
      !mayHoldPaths(root && findNodeAtOffset(root, offset)),
  );
  if (invalid) {
    const { offset, length, error } = invalid;
    const cause = printParseErrorCode(error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    return { problems: [{ offset, length, message: `This is not valid JSON: ${cause}.` }] };
  }
  if (!root) return { data: {} };

  const parsed = configSchema().safeParse(typedValue(root, text), { error: english().localeError });
  const problems = (parsed.error?.issues ?? []).flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys
          .slice(0, 20)
          .map((key) => problemAt(root, [...issue.path, key], `${quote(key)} is not a known field.`, true))
      : problemAt(root, issue.path, `${issue.path.join('.') || 'The file'}: ${issue.message}.`),
  );
  const languages = new Map<string, LanguageEntry>();
  for (const [key, entry] of Object.entries(parsed.data?.languages ?? {})) {
    const isWhole = entry.extensions !== undefined && entry.run !== undefined;
    const id = (isWhole ? undefined : languageCalled(key)?.id) ?? key;
    const refuse = (why: string): unknown =>
      problems.push(problemAt(root, ['languages', key], `${quote(key)} ${why}.`));
    if (!isWhole && !languageCalled(id)) refuse('is a new language, so it needs "extensions" and "run"');
    if (languages.has(id)) refuse('is here twice, under two names');
    languages.set(id, entry);
  }
  if (parsed.data?.languages) parsed.data.languages = Object.fromEntries(languages);
  if (parsed.data) problems.push(...gameProblems(root, parsed.data));
  return parsed.success && problems.length === 0 ? { data: parsed.data } : { problems };
}
