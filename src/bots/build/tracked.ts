// A build says what it read, and is reused for as long as all of that is the same.
import { readdirSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { parseJson } from '../../core/json';
import { isFile, makeFolder, readBytes, statOf, writeAtomically } from '../../storage/files';
import { cachePath, digest, hashOf, newBuild, reuse } from './cache';

export const MAX_INPUT_BYTES = 512 * 2 ** 20;
const ATTEMPTS = 3;
/** Raised when a builder's output changes, so that older builds are not reused. */
const BUILD_VERSION = 3;

export interface Built {
  /** The user's files that it read. */
  inputs: string[];
  /** What else could change it: folders, by the names in them, and files, which need not exist. */
  watched?: string[];
  /** For the language's `run` words. */
  values?: Record<string, string[]>;
  /** What was compiled apart: C's sources with their flags, or crates with their features. `{out}` is the folder. */
  parts?: { file: string; flags: string[] }[];
  /** What the user should know whenever it is used. */
  notice?: string;
}

export interface Build extends Pick<Built, 'values' | 'parts' | 'notice'> {
  folder: string;
  /** By path, each one's hash. */
  inputs: Record<string, string>;
}

interface BuildRecord extends Build {
  watched: Record<string, string>;
  builtAt: number;
}

/** Builds that are under way. Both seats often have the same bot. */
const running = new Map<string, Promise<Build>>();

/** What a bot, an editor or a tool may leave in any folder, and no build reads. */
const LITTER = /^\.|\.(?:log|showdown|jsonl|csv|md|tmp|swp)$|~$|^__pycache__$/;

function stateOf(path: string): string {
  const stats = statOf(path);
  if (stats?.isDirectory())
    return digest(
      readdirSync(path)
        .filter((name) => !LITTER.test(name))
        .sort(),
    );
  return stats?.isFile() ? hashOf(readBytes(path, MAX_INPUT_BYTES)) : 'absent';
}

function statesOf(paths: readonly string[]): Record<string, string> {
  return Object.fromEntries([...new Set(paths)].map((path) => [path, stateOf(path)]));
}

async function reuseOrBuild(
  key: unknown,
  build: (out: string, work: string) => Promise<Built>,
): Promise<Build> {
  const [path, work] = [cachePath('records', key), cachePath('work', key)];
  const last = parseJson(await readFile(path, 'utf8').catch(() => '')) as BuildRecord | undefined;
  const changed = Object.entries({ ...last?.watched, ...last?.inputs }).filter(
    ([one, was]) => stateOf(one) !== was,
  );
  if (last?.folder && changed.length === 0 && (await reuse(last.folder))) {
    await reuse(path);
    return last;
  }
  // A tool that goes by dates would miss a file that was put back from an older copy.
  if (changed.some(([one]) => isFile(one) && statOf(one)!.mtimeMs < last!.builtAt))
    await rm(work, { recursive: true, force: true });
  await reuse(work);

  for (let attempt = 1; ; attempt++) {
    const builtAt = Date.now();
    let made!: Omit<BuildRecord, 'folder'>;
    let settled = false as boolean;
    const folder = await newBuild(async (out) => {
      const { inputs, watched = [], ...rest } = await build(out, work);
      made = { ...rest, inputs: statesOf(inputs.filter(isFile)), watched: statesOf(watched), builtAt };
      // If a file was saved meanwhile, nobody knows which version the tool saw.
      const dates = inputs.map((input) => statOf(input)?.mtimeMs ?? 0);
      settled = !dates.some((date) => date > builtAt && date <= Date.now() + 1);
      return settled ? [key, made.inputs, made.watched] : out;
    });
    if (!settled && attempt < ATTEMPTS) continue;
    try {
      makeFolder(dirname(path));
      if (settled) await writeAtomically(path, JSON.stringify({ ...made, folder }));
    } catch {
      // It is only built again.
    }
    return { ...made, folder };
  }
}

/** `key` is all that decides the build, but for files. `work` is a folder that may last from one build to the next. */
export function trackedBuild(
  key: unknown,
  build: (out: string, work: string) => Promise<Built>,
): Promise<Build> {
  const id = digest(key);
  // The later one then finds the build made, and does not share a failure that may be a Cancel.
  const mine: Promise<Build> = Promise.allSettled([running.get(id)])
    .then(() => reuseOrBuild([BUILD_VERSION, key], build))
    .finally(() => running.get(id) === mine && running.delete(id));
  running.set(id, mine);
  return mine;
}
