// Whether a file is the user's, or was installed. That goes by where it lies, and never by what the user calls a folder.
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { BUNDLE_FOLDER } from '../../storage/bundle-mark';
import { isInside, statOf } from '../../storage/files';
import { shippedPath } from '../../storage/places';

const DEVICES = ['/dev', '/proc', '/sys', '/run', '/etc'];
const PROGRAMS = ['/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix', '/snap', '/rustc'];
const ON_MACOS = ['/System', '/Library', '/Applications', '/private/etc', join(homedir(), 'Library')];
const ON_WINDOWS = ['SystemRoot', 'ProgramFiles', 'ProgramFiles(x86)', 'APPDATA', 'LOCALAPPDATA'].flatMap(
  (name) => process.env[name] ?? [],
);
const SYSTEM = [...DEVICES, ...PROGRAMS, ...ON_MACOS, ...ON_WINDOWS];
/** Each folder in one of these is a place of its own, so a project in /usr/src does not make /usr/lib the user's. */
const SHELVES = ['/usr', '/usr/local', '/opt'];

export function holdsPackages(folder: string): boolean {
  return (
    basename(folder) === 'node_modules' ||
    ['pyvenv.cfg', 'conda-meta'].some((mark) => statOf(join(folder, mark)))
  );
}

/** Whether the system, a version manager or a package manager keeps its files in this folder. */
function holdsInstalled(folder: string): boolean {
  const [above, name] = [dirname(folder), basename(folder)];
  return (
    SYSTEM.includes(folder) ||
    SHELVES.includes(above) ||
    (above === homedir() && name.startsWith('.')) ||
    name.startsWith(BUNDLE_FOLDER) ||
    holdsPackages(folder)
  );
}

/** Whether `path` is the user's, as `entry` is. `installed` has the folders that the language's tools call theirs. */
export function isOwnFile(entry: string, path: string, installed: readonly string[] = []): boolean {
  const ours = shippedPath('media', 'launchers');
  if ([ours, ...installed].some((folder) => isInside(folder, path) && !isInside(folder, entry))) return false;
  for (let folder = path; !isInside(folder, entry) && dirname(folder) !== folder; folder = dirname(folder))
    if (holdsInstalled(folder)) return false;
  return true;
}

const LIBRARY =
  /[\\/](?:(?:site|dist)-packages|gems[\\/][^\\/]+-\d[^\\/]*|pkg[\\/]mod|lib[\\/](?:python\d[\d.t]*|pypy[\d.]*|ruby)|python[\w.-]*[\\/]lib)(?:[\\/]|$)/i;

/** For placing a squiggle, where no tool can be asked. */
export function looksOwn(entry: string, path: string): boolean {
  return isOwnFile(entry, path) && (!LIBRARY.test(path) || LIBRARY.test(entry));
}
