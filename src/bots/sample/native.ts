// The sampler of C, C++ and Rust. media/launchers/native/sampler.c notes addresses, and addr2line knows their lines:
//
//   module ID PATH                 a program or a library
//   calls IDLE ID:ADDRESS …        innermost first
import { dirname } from 'node:path';
import { UserError } from '../../core/result';
import { isInside, realPath } from '../../storage/files';
import { cacheFolder } from '../../storage/places';
import type { ReadyProgram } from '../build/prepare';
import { findProgram } from '../build/tools';
import type { TraceFrame } from '../languages/dialect';
import { runTool } from '../run/run-tool';
import { isOwnFile } from '../source/own-files';
import type { Sampler } from './samples';

const LOOK_UP_MS = 60_000;
const AT_ONCE = 4000;

function addr2lineFor({ cwd, compilation }: ReadyProgram): string {
  const beside = compilation && findProgram('addr2line', cwd, dirname(compilation.tool[0]!));
  const program = beside ?? findProgram('addr2line', cwd) ?? findProgram('llvm-addr2line', cwd);
  if (!program) throw new UserError('This takes addr2line, which comes with binutils, and there is none.');
  return program;
}

/** Without its parameters, and the hash that Rust adds. */
function plainName(name: string): string {
  return name
    .replace('(anonymous namespace)::', '')
    .replace(/(?<!operator)\(.*|::h[\da-f]{16}$/, '')
    .replace(/^[\w:<>, *&]* (?=[\w:]+<)/, '');
}

/** By address, its frame and those of the functions that it was inlined in. */
async function lookUp(
  path: string,
  addresses: readonly string[],
  start: ReadyProgram,
  signal?: AbortSignal,
): Promise<TraceFrame[][]> {
  const found: TraceFrame[][] = [];
  for (let from = 0; from < addresses.length; from += AT_ONCE) {
    const args = ['-a', '-f', '-i', '-C', '-e', path, ...addresses.slice(from, from + AT_ONCE)];
    const { stdout } = await runTool(
      { program: addr2lineFor(start), args, cwd: start.cwd, env: {}, walls: start.walls },
      LOOK_UP_MS,
      signal,
    );
    for (const part of stdout.split(/^0x[\da-f]+\n/m).slice(1)) {
      const frames = [...part.matchAll(/^(.*)\n(.*):(\d+|\?).*\n/gm)];
      found.push(
        frames
          .map(([, name, file, line]) => ({ file: file!, line: Number(line), name: plainName(name!) }))
          .filter(({ line }) => line > 0),
      );
    }
  }
  return found;
}

export const nativeSampler: Sampler = {
  compiled: {
    check(start) {
      if (process.platform !== 'linux') throw new UserError('C, C++ and Rust can be sampled only on Linux.');
      addr2lineFor(start);
    },
    preloads: 'sampler',
  },

  async read(text, whole, start, signal) {
    const modules = new Map([...whole.matchAll(/^module (\S+) (.*)/gm)].map(([, id, path]) => [id!, path!]));
    const records = [...text.matchAll(/^calls ([01])(.*)\n/gm)].map(([, idle, rest]) => ({
      isIdle: idle === '1',
      calls: [...rest!.matchAll(/ (\S+):(\w+)/g)].map(([, id, address]) => ({
        path: modules.get(id!) ?? '',
        address: address!,
      })),
    }));
    const all = records.flatMap(({ calls }) => calls);
    const isOwn = (path: string): boolean =>
      start.builds.some((folder) => isInside(realPath(folder), path)) ||
      (isOwnFile(start.manifest.main, path) && !isInside(cacheFolder(), path));
    const frames = new Map<string, TraceFrame[]>();
    for (const path of [...new Set(modules.values())].filter(
      (one) => isOwn(one) || one === realPath(start.program),
    )) {
      const addresses = [...new Set(all.filter((call) => call.path === path).map(({ address }) => address))];
      for (const [index, own] of (await lookUp(path, addresses, start, signal)).entries())
        frames.set(`${addresses[index]!} ${path}`, own);
    }
    return records.map(({ isIdle, calls }) => ({
      isIdle,
      weight: 1,
      frames: calls.flatMap(({ path, address }) => frames.get(`${address} ${path}`) ?? []),
    }));
  },
};
