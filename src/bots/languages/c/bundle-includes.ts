// Has the compiler preprocess a source alone, and reads what it says: each line's tokens, each change to a macro, and
// where each `#include` led.
import { dirname, resolve } from 'node:path';
import { readText } from '../../../storage/files';
import { MAX_INPUT_BYTES } from '../../build/tracked';
import type { Project } from '../../bundle/bundler';
import { tokensOf, wordsOf } from './bundle-tokens';

export interface Code {
  kind: 'code';
  line: number;
  words: string[];
}

export interface MacroChange {
  kind: 'macro';
  name: string;
  /** The whole `#define`. There is none for an `#undef`. */
  definition?: string;
}

export interface Include {
  kind: 'include';
  line: number;
  name: string;
  isQuoted: boolean;
  /** Of one of the user's files. There is none if it was passed over, as it had been included before. */
  visit?: Visit;
  /** The installed files that it led through. */
  installed: string[];
}

/** One time that the preprocessor went through one of the user's files. */
export interface Visit {
  file: string;
  steps: (Code | MacroChange | Include)[];
}

export interface Unit {
  /** Of the file that the compiler was given. For a source, that includes what the flags force on it, and then the source. */
  root: Visit;
  /** All that the compiler printed. */
  output: string;
  /** The macros that installed headers define, and the compiler itself. */
  installedMacros: Set<string>;
  /** The words in the code of those headers. */
  installedWords: Set<string>;
}

const MARKER = /^# (\d+) "((?:[^"\\]|\\.)*)"(?: (\d))?/;
const INCLUDE = /^#\s*include(?:_next)? (["<])([^">]*)/;
const MACRO = /^#(define|undef) ([^\s(]+)/;
/** These say where and when, which no bundle can keep. */
const FIXED = ['FILE', 'FILE_NAME', 'BASE_FILE', 'DATE', 'TIME', 'TIMESTAMP']
  .map((name) => `-D__${name}__=""`)
  .concat('-D__LINE__=0');

function unescaped(name: string): string {
  const bytes = Buffer.from(name)
    .toString('latin1')
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : code,
    );
  return Buffer.from(bytes, 'latin1').toString();
}

/** The output's lines, but a raw string that runs over several is one. */
function linesOf(output: string): string[] {
  const lines = output.split(/\r?\n/);
  const joined: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    let text = lines[at]!;
    for (let fence; (fence = openFenceIn(text)) !== undefined && at + 1 < lines.length;)
      do text += `\n${lines[++at]!}`;
      while (!lines[at]!.includes(`)${fence}"`) && at + 1 < lines.length);
    joined.push(text);
  }
  return joined;
}

function openFenceIn(text: string): string | undefined {
  if (!text.includes('R"') || text.startsWith('#')) return undefined;
  const open = tokensOf(text).find(
    ({ text: word, start }) => /^(?:u8|[uUL])?R$/.test(word) && text[start + word.length] === '"',
  );
  return open && /"([^(\s]*)\(/.exec(text.slice(open.start))?.[1];
}

function unitOf(output: string, cwd: string, isOwn: (path: string) => boolean): Unit {
  const root: Visit = { file: '', steps: [] };
  const installedMacros = new Set<string>();
  const installedCode: string[] = [];
  /** For each open file, its visit, or the user's `#include` that led into installed files. */
  const open: (Visit | Include | undefined)[] = [root];
  let last: Include | undefined;
  let [line, isBuiltin] = [1, false];
  for (const text of linesOf(output)) {
    const top = open.at(-1);
    const [, number, name = '', flag] = MARKER.exec(text) ?? [];
    if (number !== undefined) {
      [line, isBuiltin] = [Number(number), name.startsWith('<')];
      if (flag === '2' && open.length > 1) open.pop();
      if (flag === '1') {
        const file = resolve(cwd, unescaped(name));
        const inner = last && isOwn(file) ? (last.visit = { file, steps: [] }) : (last ?? top);
        if (inner && 'installed' in inner) inner.installed.push(file);
        open.push(last || inner === undefined || 'installed' in inner ? inner : undefined);
      }
      if (flag === '1' || flag === '2') last = undefined;
      continue;
    }
    const steps = top && 'steps' in top && !isBuiltin ? top.steps : undefined;
    const [, verb, macro] = MACRO.exec(text) ?? [];
    const [, sign, included] = (steps && INCLUDE.exec(text)) ?? [];
    if (macro !== undefined) {
      if (steps)
        steps.push({ kind: 'macro', name: macro, definition: verb === 'define' ? text.trim() : undefined });
      else if (verb === 'define') installedMacros.add(macro);
    } else if (included !== undefined) {
      steps!.push((last = { kind: 'include', line, name: included, isQuoted: sign === '"', installed: [] }));
    } else if (steps && !/^\s*(?:#|$)/.test(text)) {
      // What a system's macro expands to is printed on a line of its own, under the same number.
      const before = steps.at(-1);
      if (before?.kind === 'code' && before.line === line) before.words = before.words.concat(wordsOf(text));
      else steps.push({ kind: 'code', line, words: wordsOf(text) });
    } else if (!steps) {
      installedCode.push(text);
    }
    line += text.includes('\n') ? text.split('\n').length : 1;
  }
  return { root, output, installedMacros, installedWords: new Set(installedCode.join('\n').match(/\w+/g)) };
}

/** `words` start the compiler. */
export async function preprocess(
  project: Project,
  words: readonly string[],
  source: string,
  isOwn: (path: string) => boolean,
): Promise<Unit> {
  const out = `${source}.i`;
  await project.run([...words, '-E', '-dI', '-dD', '-w', ...FIXED, source, '-o', out]);
  return unitOf(readText(out, MAX_INPUT_BYTES), dirname(project.facts.file), isOwn);
}

/** It and all that it leads to, in the order in which they are entered. */
export function visitsIn(visit: Visit): Visit[] {
  return [
    visit,
    ...visit.steps.flatMap((step) => (step.kind === 'include' && step.visit ? visitsIn(step.visit) : [])),
  ];
}

/** Its steps and those of all that it leads to, in order. */
export function stepsIn(visit: Visit): { visit: Visit; step: Visit['steps'][number] }[] {
  return visit.steps.flatMap((step) => [
    { visit, step },
    ...(step.kind === 'include' && step.visit ? stepsIn(step.visit) : []),
  ]);
}
