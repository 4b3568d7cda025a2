// What is private to a source is so no longer in one file. The compiler objects to some of that, and merges the rest.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { listOf } from '../../../core/text';
import type { Project } from '../../bundle/bundler';

/** What stands before the name that is declared, and not before one in its size or its value. */
const STATIC = String.raw`\bstatic\b[^;(){}=[<]*(?:<[^;{}=]*>[^;(){}=[<]*)?`;
const CONSTANT = String.raw`\b(?:const\b[^;(){}*=]*|constexpr\b[^;(){}=]*)`;

interface Definition {
  unit: string;
  name: string;
  isPrivate: boolean;
  isFunction: boolean;
  isWritable: boolean;
  /** If it is a variable of a function. */
  isInner: boolean;
  /** With its namespace, without its parameters. */
  key: string;
}

async function definitionsIn(
  project: Project,
  unit: string,
  words: string[],
  object: string,
): Promise<Definition[]> {
  // An optimiser would leave no symbol of most.
  const compiled = await project.attempt([...words, '-O0', '-w', '-c', unit, '-o', object]);
  if (!compiled.ok) {
    project.warn(`${project.nameOf(unit)} needs the project's flags, so its static names were not compared.`);
    return [];
  }
  return (await project.run(['nm', '-C', object])).split(/\r?\n/).flatMap((line) => {
    const [, kind = '', symbol] = /^[\da-f]+ ([bdrst]) (.+)/i.exec(line) ?? [];
    if (symbol === undefined) return [];
    const key = symbol
      .replace(process.platform === 'darwin' ? /^_/ : /^/, '')
      .replace(/\(anonymous namespace\)::|\[abi:\w+\]|\([^()]*\)(?: const)?$/g, '');
    const name = /(\w+)(?:\.\d+)?$/.exec(key)?.[1];
    if (name === undefined || /^(?:_[_A-Z]|\.|std::|guard variable)|::__/.test(key)) return [];
    const [isPrivate, isFunction, isWritable] = [/[a-z]/.test(kind), /t/i.test(kind), /[bds]/i.test(kind)];
    const isInner = /\)(?: const)?::|\./.test(key);
    return { unit, name, isPrivate, isFunction, isWritable, isInner, key: key.replace(/\.\d+$/, '.') };
  });
}

/** Warns of what may change the program, and returns what surely does. `codes` are the files' skeletons, by path. */
export async function clashIn(
  project: Project,
  units: readonly string[],
  words: string[],
  codes: ReadonlyMap<string, string>,
): Promise<string | undefined> {
  if (units.length < 2) return undefined;
  const limit = pLimit(availableParallelism());
  const all = await Promise.all(
    units.map((unit, index) =>
      limit(() => definitionsIn(project, unit, words, join(project.facts.scratch, `${index}.o`))),
    ),
  );
  const byKey = new Map<string, Definition[]>();
  for (const one of all.flat()) byKey.set(one.key, [...(byKey.get(one.key) ?? []), one]);

  const clashes: string[] = [];
  for (const same of byKey.values()) {
    const owners = [...new Set(same.map(({ unit }) => unit))];
    if (owners.length < 2 || !same.some(({ isPrivate }) => isPrivate)) continue;
    const { name, isFunction, isWritable, isInner } = same[0]!;
    const has = (path: string, before: string): boolean =>
      new RegExp(String.raw`${before}\b${name}\b`).test(codes.get(path) ?? '');
    const isStaticIn = (path: string): boolean => has(path, STATIC);
    const headers = [...codes.keys()].filter((path) => !units.includes(path) && has(path, ''));
    const isOwn = (unit: string): boolean => (headers.length > 0 ? isStaticIn(unit) : has(unit, ''));
    const names = listOf(
      owners.map((unit) => project.nameOf(unit)),
      'and',
    );
    if (!isInner && owners.some(isOwn)) {
      const clash = `${names} each have their own ${name}`;
      // Functions that differ in their parameters can stand together.
      if (isFunction && project.facts.language.id === 'cpp')
        project.warn(`${clash}, and in one file a call may reach the other. Rename one.`);
      else clashes.push(clash);
    } else if (isWritable && !headers.some((path) => has(path, CONSTANT))) {
      const header = isInner ? headers.find(isStaticIn) : headers[0];
      if (header)
        project.warn(
          `${names} each have their own ${name}, from ${project.nameOf(header)}, and in one file they share it.`,
        );
    }
  }
  return clashes.length > 0
    ? `${clashes.join('; ')}. One file can have only one: rename the others.`
    : undefined;
}
