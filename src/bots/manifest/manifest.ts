// What a bot is made of. Journals, running batches, kept versions and revisions all go by this one record.
import { dirname, relative } from 'node:path';
import { FINGERPRINT_PREFIX } from '../../replay/stray';
import { slashed } from '../../storage/files';
import { digest, hashOfFile } from '../build/cache';

/** By path, the hash of each file. */
export type Hashes = Record<string, string>;

/** A build gives the first four fields. The rest are empty until `inspect` has watched the bot play. */
export interface Manifest {
  /** The file that it starts from. */
  main: string;
  /** The user's files that its compiler read. */
  sources: Hashes;
  /** The user's files that it runs from: scripts, or a program that we did not build. */
  code: Hashes;
  /** What it is started and built with, beyond files. `other` has whatever is seldom there. */
  launch: { args: string[]; env: Record<string, string>; flags?: readonly string[]; other: unknown[] };
  /** The folders in which a script looks for its modules. */
  searched: string[];
  /** What it reads as it plays. */
  data: Hashes;
  /** What it reads and also rewrites. As far as that exists yet, it is in `data` too. */
  learns: string[];
  /** What it writes and does not read. */
  logs: string[];
  /** Files that it looks for in vain, and folders that it lists. It would be another bot if those changed. */
  sought: string[];
  /** Those of `data` that it names by their whole paths, so that a copy of it would read them too. */
  pinned: string[];
  /** Folders that it expects, if only to write in. */
  folders: string[];
}

export const NOT_INSPECTED = {
  searched: [],
  data: {},
  learns: [],
  logs: [],
  sought: [],
  pinned: [],
  folders: [],
};

export function hashesOf(paths: Iterable<string>): Hashes {
  return Object.fromEntries([...paths].map((path) => [path, hashOfFile(path)]));
}

export function filesOf({ sources, code, data }: Manifest): Hashes {
  return { ...sources, ...code, ...data };
}

/** What a file is called in a journal or a message. It is the same on every machine. */
export function nameIn({ main }: Pick<Manifest, 'main'>, path: string): string {
  return slashed(relative(dirname(main), path));
}

export function launchDigestOf({ launch }: Manifest): string {
  return digest({ ...launch, env: Object.entries(launch.env).sort() });
}

/** The same for two bots only if they are made of the same. What the main file is called plays no part. */
export function fingerprintOf(manifest: Manifest): string {
  const files = Object.entries(filesOf(manifest)).map(([path, hash]) => [
    path === manifest.main ? '' : nameIn(manifest, path),
    hash,
  ]);
  return FINGERPRINT_PREFIX + digest([files.sort(), launchDigestOf(manifest)]);
}
