// The files that a script finds by their paths. Its bundle writes them out as it starts, laid out as in the project, so
// that the language's own ways to open, list and load them all work.
import { basename, dirname, extname, isAbsolute, relative } from 'node:path';
import { deflateSync } from 'node:zlib';
import { BUNDLE_FOLDER } from '../../storage/bundle-mark';
import { commonFolder, isFile, isInside, readBytes, slashed, statOf } from '../../storage/files';
import { digest } from '../build/cache';
import { isSecretFile } from '../manifest/secrets';
import { MAX_CHARACTERS } from '../site';
import { pathsNamed } from '../source/named-files';
import { MAX_SOURCE_BYTES } from '../source/source-file';
import type { Place, Project } from './bundler';
import { type ScriptData, tellUnseen } from './script-data';

/** A shorter text is left readable. */
const MAX_PLAIN_CHARACTERS = 1000;
const NATIVE = /^\.(?:so|pyd|dll|dylib|node|exe)$/;

/** A text as it is, or in a list its bytes, deflated and in Base64. */
export type Packed = string | [string];

/** Paths are from the folder that is made, with slashes. */
export interface Luggage {
  /** Of that folder. It is the same for the same contents, so that many matches leave only one behind. */
  name: string;
  folders: string[];
  files: [path: string, contents: Packed][];
  /** What the bot will write and then read, which an earlier match may have left there. */
  stale: string[];
  pathOf: (path: string) => string;
}

function packed(bytes: Buffer): Packed {
  const deflated = deflateSync(bytes, { level: 9 }).toString('base64');
  const text = bytes.toString();
  const isPlain = Buffer.from(text).equals(bytes) && /^[\t\n\r -~]*$/.test(text);
  return isPlain && text.length <= Math.max(MAX_PLAIN_CHARACTERS, deflated.length) ? text : [deflated];
}

function packedOrWhyNot({ facts }: Project, path: string): { contents: Packed } | { why: string } {
  if (NATIVE.test(extname(path))) return { why: 'it is not source code' };
  if (isSecretFile(dirname(facts.file), path)) return { why: 'it looks like a secret' };
  if (facts.manifest.pinned.includes(path)) return { why: 'the bot names it by its whole path' };
  if (!isFile(path)) return { why: 'this version of the bot does not have it' };
  const contents =
    statOf(path)!.size <= MAX_SOURCE_BYTES ? packed(readBytes(path, MAX_SOURCE_BYTES)) : undefined;
  return contents === undefined || String(contents).length > MAX_CHARACTERS
    ? { why: 'it is too large' }
    : { contents };
}

/** By path, once the project has its modules. What cannot be taken stops the bundle. */
export function packData(project: Project, found: ScriptData): Map<string, Packed> {
  const data = new Map<string, Packed>();
  for (const path of found.files) {
    const packing = packedOrWhyNot(project, path);
    const name = project.nameOf(path);
    if ('why' in packing) {
      const advice = `If the bot can do without, rule it out in showdown.json: "data": ["!${basename(path)}"].`;
      project.stop(`${name} cannot be brought in: ${packing.why}. ${advice}`);
      continue;
    }
    project.files.add(path);
    data.set(path, packing.contents);
    if (project.facts.manifest.learns.includes(path))
      project.warn(`${name} is brought in as it is now, and what the bot learns lasts for one match.`);
  }
  tellUnseen(project, found);
  return data;
}

/** The check would find such a file where it lies, and the site would not. */
export function refuseWholePaths(project: Project, strings: readonly string[], code: Iterable<string>): void {
  const { files } = pathsNamed(strings.filter(isAbsolute), []);
  for (const path of code)
    if (files.includes(path))
      project.stop(`${project.nameOf(path)} cannot be brought in: the bot names it by its whole path.`);
}

/** For a module of whose name nothing is known. With `hasHints`, strings or a run have shown some that it may be. */
export function tellComputed(project: Project, place: Place, hasHints: boolean): void {
  if (project.facts.declaresData) return;
  const start = `${project.nameOf(place.file)} loads a module by a computed name`;
  const advice = 'under "data" in showdown.json.';
  if (hasHints)
    project.warn(
      `${start}. Those that it names or was seen to load are brought in: list any others ${advice}`,
    );
  else project.stop(`${start}, so what to bring in is not known. List what it may load ${advice}`, place);
}

/** `searched` are more folders that it must have. */
export function luggageOf(
  project: Project,
  contents: ReadonlyMap<string, Packed>,
  { strings }: ScriptData,
  searched: readonly string[] = [],
): Luggage {
  const { cwd, manifest } = project.facts;
  const paths = [...project.files, ...contents.keys()];
  const homes = [cwd, ...searched, ...manifest.folders, ...paths.map((path) => dirname(path))];
  let root = commonFolder(homes);
  // A path may lead out of a folder and back in by its name, as `../bot/book.txt` does.
  const words = new Set(strings.flatMap((text) => text.split(/[\\/]/)));
  while (words.has(basename(root)) && dirname(root) !== root) root = dirname(root);
  for (const home of homes.filter((one) => !isInside(root, one)))
    project.stop(`${home} cannot be brought in: it is on another drive.`);
  const pathOf = (path: string): string => slashed(relative(root, path)) || '.';
  const folders = [...new Set(homes.map(pathOf))].sort();
  const files = [...contents].map(([path, one]): [string, Packed] => [pathOf(path), one]);
  const stale = manifest.learns.filter((path) => !contents.has(path) && isInside(root, path)).map(pathOf);
  const name = BUNDLE_FOLDER + digest([folders, files]).slice(0, 16);
  return { name, folders, files, stale, pathOf };
}
