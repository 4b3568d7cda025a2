// What a bot was seen to do with files in one run.
//
// Given SHOWDOWN_WATCH, the launchers of Python, Node and Ruby note it themselves. The variable's lines are the file for
// the notes, and perhaps a folder in which the bot must not write and one inside that in which it may. A note is a line
// of a kind and a path in hexadecimal:
//
//   load       it has run this file          look    it has asked whether this is there
//   read       it opens this to read         list    it has listed this folder
//   write      it opens this to write        create  the same, and what was in it is dropped
//   search     it looks for modules in this folder
//   database   it opens this with a library, which may write to it
//   installed  the language keeps its own files in this folder
import { resolve } from 'node:path';
import { realPath } from '../../storage/files';
import { unhex } from '../trace/trace-file';

/** `read` has only what it had not replaced before. The files need not exist. */
export type Usage = Record<
  'loaded' | 'read' | 'written' | 'lookedFor' | 'listed' | 'searched' | 'databases' | 'installed',
  string[]
>;

export const NO_USAGE: Usage = {
  loaded: [],
  read: [],
  written: [],
  lookedFor: [],
  listed: [],
  searched: [],
  databases: [],
  installed: [],
};

export function watchVariable(
  notes: string,
  fence?: { keepOut: string; allowed: string },
): Record<string, string> {
  const folders = fence ? [realPath(fence.keepOut), realPath(fence.allowed)] : [];
  return { SHOWDOWN_WATCH: [notes, ...folders].join('\n') };
}

export function together(a: Usage, b: Usage): Usage {
  const keys = Object.keys(a) as (keyof Usage)[];
  return Object.fromEntries(keys.map((key) => [key, [...new Set([...a[key], ...b[key]])]])) as Usage;
}

/** `asKnown` turns a path as the runtime has it into the one that we know it by. */
export function usageInNotes(text: string, asKnown: (path: string) => string): Usage {
  const notes = [...text.matchAll(/^(\w+) (\w+)\r?$/gm)].map(([, kind, path]) => ({
    kind: kind!,
    path: asKnown(resolve(unhex(path))),
  }));
  const pathsOf = (...kinds: string[]): string[] => [
    ...new Set(notes.filter(({ kind }) => kinds.includes(kind)).map(({ path }) => path)),
  ];
  const firstUse = new Map(
    notes
      .filter(({ kind }) => kind === 'read' || kind === 'create')
      .toReversed()
      .map(({ kind, path }) => [path, kind]),
  );
  return {
    loaded: pathsOf('load'),
    read: pathsOf('read').filter((path) => firstUse.get(path) === 'read'),
    written: pathsOf('write', 'create'),
    lookedFor: pathsOf('look'),
    listed: pathsOf('list'),
    searched: pathsOf('search'),
    databases: pathsOf('database'),
    installed: pathsOf('installed'),
  };
}
