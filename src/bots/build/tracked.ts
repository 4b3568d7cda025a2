// A build says what it read, and is reused for as long as all of that is the same.
import { readdirSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { parseJson } from '../../core/json';
import { Queues } from '../../core/queues';
import { headOf, isFile, makeFolder, statOf, versionOf, writeAtomically } from '../../storage/files';
import { JOURNAL_FORMAT } from '../../storage/journal-format';
import { cachePath, digest, hashOfFile, newBuild, reuse } from './cache';

export const MAX_INPUT_BYTES = 512 * 2 ** 20;
const ATTEMPTS = 3;
/** Raised when a builder's output changes, so that older builds are not reused. */
const BUILD_VERSION = 5;

/** By name. Null stands for one that is not set. */
export type Variables = Record<string, string | null>;

export interface Built {
  /** The user's files that it read. */
  inputs: string[];
  /** What else could change it: folders, by the names in them, and files, which need not exist. */
  watched?: string[];
  /** The same, but by size and date, as they are many: the installed files that it read, say. */
  dated?: string[];
  /** Files that must lie beside the inputs for it to build, though nothing of them is in it. */
  support?: string[];
  /** The environment variables that it read. */
  variables?: string[];
  /** Folders whose whole paths it has put in the program. */
  folders?: string[];
  /** The hashes of what it made and then read, such as generated sources. */
  generated?: string[];
  /** Those of its files whose changes the tool would not notice by itself. */
  unnoticed?: string[];
  /** For the language's `run` words. */
  values?: Record<string, string[]>;
  /** What was compiled apart: C's sources with their flags, or crates with their features. `{out}` is the folder. */
  parts?: { file: string; flags: string[] }[];
  /** What the user should know whenever it is used. */
  notice?: string;
}

export interface Build extends Pick<
  Built,
  'support' | 'folders' | 'generated' | 'values' | 'parts' | 'notice'
> {
  folder: string;
  /** By path, each one's hash. */
  inputs: Record<string, string>;
  variables: Variables;
}

interface BuildRecord extends Build, Pick<Built, 'unnoticed'> {
  watched: Record<string, string>;
  dated: Record<string, string>;
  builtAt: number;
}

type Builder = (out: string, work: string) => Promise<Built>;

/** Builds that are under way. Both seats often have the same bot. */
const running = new Queues();

/** What a bot, an editor or a tool may leave in any folder, and no build reads. */
const LITTER = /^\.|\.(?:log|showdown|tmp|swp)$|~$|^__pycache__$/;

export function isLitter(path: string): boolean {
  return (
    LITTER.test(basename(path)) ||
    (path.endsWith('.jsonl') && isFile(path) && headOf(path).includes(JOURNAL_FORMAT))
  );
}

/** A build script that names one of these writes it. */
export const isLog = (path: string): boolean => path.endsWith('.log');

function stateOf(path: string): string {
  const stats = statOf(path);
  if (stats?.isDirectory())
    return digest(
      readdirSync(path)
        .filter((name) => !isLitter(join(path, name)))
        .sort(),
    );
  return stats?.isFile() ? hashOfFile(path) : 'absent';
}

function tableOf<Value>(keys: readonly string[], valueOf: (key: string) => Value): Record<string, Value> {
  return Object.fromEntries([...new Set(keys)].map((key) => [key, valueOf(key)]));
}

function changedIn<Value>(table: Record<string, Value> = {}, valueOf: (key: string) => Value): string[] {
  return Object.keys(table).filter((key) => table[key] !== valueOf(key));
}

async function reuseOrBuild(key: unknown, build: Builder, given: Variables): Promise<Build> {
  const [path, work] = [cachePath('records', key), cachePath('work', key)];
  const last = parseJson(await readFile(path, 'utf8').catch(() => '')) as BuildRecord | undefined;
  const valueOf = (name: string): string | null => (name in given ? given[name] : process.env[name]) ?? null;
  // The record has only a hash of each value, which may be a secret.
  const hashOfValue = (name: string): string => digest(valueOf(name));
  const withValues = (record: BuildRecord): Build => ({
    ...record,
    variables: tableOf(Object.keys(record.variables), valueOf),
  });
  const files = [
    ...changedIn({ ...last?.watched, ...last?.inputs }, stateOf),
    ...changedIn(last?.dated, versionOf),
  ];
  const variables = changedIn<string | null>(last?.variables, hashOfValue);
  if (last?.folder && files.length + variables.length === 0 && (await reuse(last.folder))) {
    await reuse(path);
    return withValues(last);
  }
  // A tool that goes by dates would miss a file that was put back from an older copy.
  const isMissed = (file: string): boolean =>
    (isFile(file) && statOf(file)!.mtimeMs < last!.builtAt) || last!.unnoticed?.includes(file) === true;
  if (variables.length > 0 || files.some(isMissed)) await rm(work, { recursive: true, force: true });
  await reuse(work);

  for (let attempt = 1; ; attempt++) {
    const builtAt = Date.now();
    let made!: Omit<BuildRecord, 'folder'>;
    let settled = false as boolean;
    const folder = await newBuild(async (out) => {
      const built = await build(out, work);
      const { inputs, watched = [], dated = [] } = built;
      made = {
        ...built,
        inputs: tableOf(inputs.filter(isFile), stateOf),
        watched: tableOf(watched, stateOf),
        dated: tableOf(dated, versionOf),
        variables: tableOf(built.variables ?? [], hashOfValue),
        builtAt,
      };
      // If a file was saved meanwhile, nobody knows which version the tool saw.
      const dates = inputs.map((input) => statOf(input)?.mtimeMs ?? 0);
      settled = !dates.some((date) => date > builtAt && date <= Date.now() + 1);
      return settled ? [key, made.inputs, made.watched, made.dated, made.variables] : out;
    });
    if (!settled && attempt < ATTEMPTS) continue;
    try {
      makeFolder(dirname(path));
      if (settled) await writeAtomically(path, JSON.stringify({ ...made, folder }));
    } catch {
      // It is only built again.
    }
    return withValues({ ...made, folder });
  }
}

/**
 * `key` is all that decides the build, but for files and variables. `work` is a folder that may last from one build to
 * the next. `variables` stand in for those of our own environment.
 */
export function trackedBuild(key: unknown, build: Builder, variables: Variables = {}): Promise<Build> {
  // The later one then finds the build made, and does not share a failure that may be a Cancel.
  return running.inTurn([digest(key)], () => reuseOrBuild([BUILD_VERSION, key], build, variables));
}
