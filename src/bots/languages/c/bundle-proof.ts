// Holds a draft against its sources: the preprocessor must make the same tokens of it, and each function must call what
// it did, whatever `using` or overload now stands before it.
import { listOfSome, shorten } from '../../../core/text';
import type { Place, Project } from '../../bundle/bundler';
import { stepsIn, type Unit } from './bundle-includes';
import type { Source } from './bundle-source';
import { type Calls, type Compiled, STARTUP } from './bundle-symbols';
import type { Draft } from './bundle-text';

export interface Flaw {
  message: string;
  place?: Place;
}

const SHOWN_WORDS = 6;

/** `unit` is the draft, preprocessed. */
export function flawInTokens(project: Project, { meant }: Draft, unit: Unit): Flaw | undefined {
  const got = stepsIn(unit.root).flatMap(({ step }) => (step.kind === 'code' ? step.words : []));
  const shown = (words: readonly string[]): string => shorten(words.slice(0, SHOWN_WORDS).join(' '), 60);
  let at = 0;
  for (const { file, line, words } of meant) {
    const index = words.findIndex((word, offset) => word !== got[at + offset]);
    if (index >= 0) {
      const [alone, here] = [shown(words.slice(index)), shown(got.slice(at + index))];
      const message = `in one file, line ${line} of ${project.nameOf(file)} would not mean what it does alone: the preprocessor makes \`${here}\` of \`${alone}\`.`;
      return { message, place: { file, line } };
    }
    at += words.length;
  }
  if (at === got.length) return undefined;
  return {
    message: `in one file, the preprocessor would add \`${shown(got.slice(at))}\`, which no source has.`,
  };
}

/** The names in a symbol of C++, each of which has its length before it. */
function namesIn(symbol: string): string[] {
  const names: string[] = [];
  const length = /\d+/g;
  for (let found; (found = length.exec(symbol)); length.lastIndex += Number(found[0]))
    names.push(symbol.slice(length.lastIndex, length.lastIndex + Number(found[0])));
  return names.filter((name) => /^[a-zA-Z]\w*$/.test(name));
}

/** `calls` are the draft's. */
export function flawInCalls(
  project: Project,
  compiled: ReadonlyMap<Source, Compiled>,
  calls: Calls,
): Flaw | undefined {
  const renames = [...compiled.keys()].flatMap((source) => [...source.renames]);
  const asItWas = (symbol: string): string =>
    renames.reduce(
      (text, [from, { to }]) => text.replaceAll(`${to.length}${to}`, `${from.length}${from}`),
      symbol,
    );
  for (const [symbol, callees] of Object.entries(calls)) {
    const caller = asItWas(symbol);
    const homes = [...compiled].filter(([, alone]) => Object.hasOwn(alone.calls, caller));
    const stray = callees
      .map(asItWas)
      .find((callee) => !homes.some(([, alone]) => alone.calls[caller]!.includes(callee)));
    if (homes.length === 0 || stray === undefined) continue;
    const files = homes.map(([{ file }]) => file);
    const who =
      caller === STARTUP
        ? "a variable's first value"
        : namesIn(caller).slice(0, 2).join('::') || caller.slice(1);
    const what = namesIn(stray).slice(0, 2).join('::') || 'operator';
    return {
      message: `in one file, ${who} of ${listOfSome(files.map((file) => project.nameOf(file)))} would call another ${what} than it does alone, because of another source's overload or "using". Say which is meant.`,
      place: { file: files[0]!, line: homes[0]![0].declarationOf(who.split('::').at(-1)!)?.line ?? 1 },
    };
  }
  return undefined;
}
