// A bot's kept versions: a folder each, a list of them, and the journals of their matches.
import { basename, dirname, join, relative } from 'node:path';
import * as z from 'zod/mini';
import { parseJson } from '../core/json';
import { UserError } from '../core/result';
import { printable, slugOf } from '../core/text';
import { allFoldersUp, filesIn, isFile, readText, slashed, statOf, writeAtomically } from './files';

const FORMAT = 'showdown-versions';
const MAX_BYTES = 64 * 2 ** 20;
const NAME = /^v\d+$/;

const versionSchema = z.object({
  name: z.string().check(z.regex(NAME)),
  note: z.string(),
  date: z.string(),
  /** How it is started, and its main file. Paths are from the version's folder, with forward slashes. */
  words: z.array(z.string()),
  cwd: z.string(),
  file: z.string(),
  fingerprint: z.string(),
  /** The project's folder that the version's own stands for, from the pool. */
  root: z.optional(z.string()),
  /** What it must have, and the folders that it expects, which git does not keep while they are empty. */
  files: z.optional(z.array(z.string())),
  folders: z.optional(z.array(z.string())),
  /** The environment variables that it had, or that its build read. */
  variables: z.optional(z.record(z.string(), z.nullable(z.string()))),
});
export type Version = z.infer<typeof versionSchema> & { root: string };

const listSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(1),
  versions: z.array(versionSchema),
});

export const listOfPool = (pool: string): string => join(pool, 'versions.json');

export const isVersionName = (text: string): boolean => NAME.test(text);

/** Where the versions of the bot that is called `name` in the folder `home` are. */
export function poolIn(home: string, name: string): string {
  return join(home, '.showdown', 'versions', slugOf(name));
}

/** The version that a path lies in, if any. */
export function versionAt(path: string): { pool: string; version: Version } | undefined {
  const folder = allFoldersUp(path).find((one) =>
    /[\\/]\.showdown[\\/]versions[\\/][^\\/]+[\\/]v\d+$/.test(one),
  );
  const version = folder && readVersions(dirname(folder)).find(({ name }) => name === basename(folder));
  return version ? { pool: dirname(folder), version } : undefined;
}

/** The first lists had no `root`. It is the folder from which the version's main file is the pool's. */
function rootFor(pool: string, file: string): string {
  const home = join(pool, '..', '..', '..');
  const root = allFoldersUp(home).find((one) => poolIn(home, relative(home, join(one, file))) === pool);
  return slashed(relative(pool, root ?? home));
}

/** Oldest first. */
export function readVersions(pool: string): Version[] {
  const path = listOfPool(pool);
  if (!isFile(path)) return [];
  const list = listSchema.safeParse(parseJson(readText(path, MAX_BYTES))).data;
  if (!list) throw new UserError(printable(`Cannot read ${path}: it is damaged, or from a later release.`));
  return list.versions.map((version) => ({ ...version, root: version.root ?? rootFor(pool, version.file) }));
}

export function writeVersions(pool: string, versions: readonly Version[]): Promise<void> {
  return writeAtomically(
    listOfPool(pool),
    `${JSON.stringify({ format: FORMAT, version: 1, versions }, null, 2)}\n`,
  );
}

/** There is one for each way of playing the game. */
export function latestJournal(pool: string): string | undefined {
  const journals = filesIn(pool).filter((path) => path.endsWith('.jsonl'));
  return journals.sort((a, b) => statOf(b)!.mtimeMs - statOf(a)!.mtimeMs)[0];
}
