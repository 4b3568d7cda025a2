// What the compiler makes of a source with no optimiser: which symbols it has, and what each of its functions calls.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readText } from '../../../storage/files';
import { cachedBuild } from '../../build/cache';
import { MAX_INPUT_BYTES } from '../../build/tracked';
import type { Project } from '../../bundle/bundler';

export interface Linked {
  /** As in the source, with its namespace and parameters. */
  title: string;
  /** Its last word. For a function's own variable, the function's. */
  name: string;
  /** With its namespace, without its parameters. */
  key: string;
  isDefined: boolean;
  isPrivate: boolean;
  isFunction: boolean;
  isWritable: boolean;
  /** If it is a variable of a function, its own name. */
  inner?: string;
}

/** By function, the C++ functions that it calls, both as the linker knows them. */
export type Calls = Record<string, string[]>;

export interface Compiled {
  symbols: Linked[];
  calls: Calls;
}

/** Stands for all the functions that give variables their first values. */
export const STARTUP = 'startup';
const STARTS_UP = /_GLOBAL__|__static_initialization|__cxx_global|__tls_init|__tcf_/;

function symbolOf(line: string): Linked[] {
  const [, kind = '', title] = /^[\da-f ]+ ([a-z]) (.+)/i.exec(line) ?? [];
  if (title === undefined) return [];
  const plain = title
    .replace(process.platform === 'darwin' ? /^_/ : /^/, '')
    .replace(/\(anonymous namespace\)::|\[abi:\w+\]/g, '');
  // GCC calls a C function's variable `seed.0`, and Clang `next.seed`.
  const inner = /(?:\)(?: const)?::|\.(?=\D))(\w+)(?:\.\d+)?$|^(\w+)\.\d+$/.exec(plain);
  const key = plain.replace(/\(.*|\..*/, '');
  const name = /(\w+)(?:<.*>)?$/.exec(key)?.[1] ?? '';
  const isOurs = name !== '' && !/^(?:_[_A-Z]|std::|guard variable|l_|ltmp)|::__/.test(key);
  return [
    {
      ...{ title, name, key, inner: inner?.[1] ?? inner?.[2] },
      isDefined: kind !== 'U',
      isPrivate: isOurs && /[bdrst]/.test(kind),
      isFunction: /t/i.test(kind),
      isWritable: /[bds]/i.test(kind),
    },
  ];
}

/** A constructor has several symbols, of which any may be called, and Clang numbers what has no name. */
const steady = (symbol: string): string =>
  symbol.replace(/([CD])[0-2](?=[EI])/g, '$1').replace(/\d+(?:\$_|\._anon_)\d+/g, '$$');

/** Most bots switch the optimiser on by themselves, as the site does not. It would hide what a function calls. */
export function unoptimised(code: string): string {
  return code.replace(/^[ \t]*#[ \t]*pragma[ \t]+GCC[ \t]+optimize\b.*/gm, '');
}

export function callsIn(assembly: string): Calls {
  const calls: Calls = {};
  let current: string[] = [];
  for (const [, label, callee] of assembly.matchAll(
    /^"?(?!\.?L[A-Z_a-z]*\d)([\w$.]+)"?:|^\s+(?:callq?|bl)\s+"?(_?_Z(?!T[HW])[\w$]+)/gm,
  )) {
    if (label !== undefined) current = calls[STARTS_UP.test(label) ? STARTUP : `:${steady(label)}`] ??= [];
    else if (!STARTS_UP.test(callee!) && !current.includes(steady(callee!))) current.push(steady(callee!));
  }
  return calls;
}

/**
 * Undefined if it does not compile. `preprocessed` is what the compiler will read, by which the answer is kept, as a
 * save changes few sources.
 */
export async function compileAlone(
  project: Project,
  words: readonly string[],
  source: string,
  preprocessed: string,
): Promise<Compiled | undefined> {
  const key = ['compiled alone', words, preprocessed.replaceAll(project.facts.scratch, '')];
  const folder = await cachedBuild(key, async (out) => {
    const [assembly, object] = [`${source}.s`, `${source}.o`];
    const plain = `${source}.plain${project.facts.language.id === 'c' ? '.i' : '.ii'}`;
    await project.run([...words, '-w', '-E', source, '-o', plain]);
    await writeFile(plain, unoptimised(readText(plain, MAX_INPUT_BYTES)));
    let compiled: Compiled | null = null;
    if ((await project.attempt([...words, '-w', '-S', plain, '-o', assembly])).ok) {
      await project.run([...project.facts.tool, '-c', assembly, '-o', object]);
      const symbols = (await project.run(['nm', '-C', object])).split(/\r?\n/).flatMap(symbolOf);
      compiled = { symbols, calls: callsIn(readText(assembly, MAX_INPUT_BYTES)) };
    }
    await writeFile(join(out, 'compiled.json'), JSON.stringify(compiled));
  });
  return (
    (JSON.parse(readText(join(folder, 'compiled.json'), MAX_INPUT_BYTES)) as Compiled | null) ?? undefined
  );
}
