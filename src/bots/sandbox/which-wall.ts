// Tells a confined bot which wall it has run into, where its last words show that. They never say what is behind a wall.
import { resolve } from 'node:path';
import { allFoldersUp } from '../../storage/files';
import { isIn, type Territory } from './territory';
import { SCRATCH_MIB } from './walls';

const NETWORK =
  /network is unreachable|connection refused|ECONNREFUSED|ENETUNREACH|EAI_AGAIN|name resolution|name or service not known|could not resolve host|UnknownHost|dial tcp|cannot get the (?:crates|modules)|NU1301|offline/i;
const FULL = /no space left on device|ENOSPC|StorageFull/i;
const READ_ONLY = /read-only file system|EROFS|ReadOnlyFilesystem|device or resource busy|EBUSY/i;
const NO_PROCESS = /no such process|ESRCH/i;
const NO_VARIABLE =
  /\benviron\b[^]*\bKeyError|NotPresent|unbound variable|key not found: "[A-Z_]+"|environment variable .* not defined/;
const NO_FILE =
  /no such file|ENOENT|NoSuchFile|(?:File|Directory)NotFound|could not find (?:file|a part)|no module named|cannot find module|cannot load such file|cannot be read|couldn't read/i;
const OF_SYSTEM = /^(?:\/usr(?:\/local)?)?\/(?:s?bin|lib\w*|include|share)\//;
const PATH =
  /(?<![\w/.])(?:\.\.?\/|\/)[^\n'"`:()]*|(?<=['"`])[^\n'"`:()\s]+(?=['"`])|[\w.-]+(?:\/[\w.-]+)*(?=:? \(?No such)/g;

export interface Surroundings extends Pick<Territory, 'folder' | 'files'> {
  /** Those in its folder that lead out of it. */
  links: string[];
}

function fileWall(said: string, own: Surroundings, cwd: string): string | undefined {
  const lines = said.split('\n').filter((line) => NO_FILE.test(line));
  if (lines.length === 0) return undefined;
  if (own.folder === undefined)
    return 'It is confined, and has no folder of its own, so it sees no file beside its own. Give it one, list its files under "data" in showdown.json, or for bots that you trust turn the sandbox off.';
  const paths = lines
    .flatMap((line) => line.slice(0, 1000).match(PATH) ?? [])
    .map((path) => resolve(cwd, path.trim()));
  if (paths.some((path) => allFoldersUp(path).some((one) => own.links.includes(one))))
    return 'It is confined, and a link does not lead out of its own folder.';
  const isOutside = (path: string): boolean => !isIn(own, path) && !OF_SYSTEM.test(path);
  return paths.some(isOutside) ? 'It is confined, and sees no file outside its own folder.' : undefined;
}

/** A sentence, if what a bot or its build said as it failed points at one. */
export function wallIn(stderr: string, own: Surroundings, cwd: string): string | undefined {
  const said = stderr.slice(-8000);
  if (NETWORK.test(said)) return 'It is confined, and has no network.';
  if (FULL.test(said)) return `It is confined, and may write ${SCRATCH_MIB} MiB in a match.`;
  if (READ_ONLY.test(said))
    return 'It is confined, and can change only its own small files and its scratch space.';
  if (NO_PROCESS.test(said)) return 'It is confined, and sees no other process.';
  if (NO_VARIABLE.test(said))
    return 'It is confined, and has no variables but those of its "env" in showdown.json.';
  return fileWall(said, own, cwd);
}
