// The system's libraries and the languages' tools. Which they are goes by the organiser's PATH, and never by a bot.
import { readlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import {
  allFoldersUp,
  isFile,
  isInside,
  namesIn,
  pathsIn,
  readText,
  realPath,
  statOf,
} from '../../storage/files';
import { shippedPath } from '../../storage/places';
import { findProgram } from '../build/tools';
import { LANGUAGES } from '../languages';
import { type Mount, reading } from './walls';

const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store', '/sys/devices/system/cpu'];
/** The rest of /etc is this machine's own business. */
const SETTINGS =
  /^(?:ld\.so\.cache|alternatives|localtime|passwd|crypto-policies|java(?:-\d+-openjdk|\d*)|python3[\d.]*)$/;
/** What the languages' own tools call on. */
const HELPERS = ['node', 'java', 'cargo', 'cmake', 'make'];
/** A folder that has one of these is an installation, and not just a place where a program was put. */
const INSTALLATION = ['lib', 'libexec', 'versions', 'installs', 'sdk', 'resources'];
const MAX_LINKS = 16;

function targetOf(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}

/** A program, with the installation that it is a part of, and the same for each link on the way to it. */
function installationOf(program: string, links = MAX_LINKS): string[] {
  const folder = dirname(program);
  const prefix = /^(?:bin|shims)$/.test(basename(folder)) ? dirname(folder) : folder;
  const target = links > 0 ? targetOf(program) : undefined;
  const conda = allFoldersUp(folder).find((one) => statOf(join(one, 'conda-meta')));
  const marks = target === undefined ? INSTALLATION : ['pyvenv.cfg'];
  // A script in a project's `bin` does not make an installation of the project.
  const isShared =
    isInside(prefix, join(homedir(), '.local')) ||
    (basename(folder) !== 'shims' && statOf(join(prefix, '.git')));
  const isWhole = !isShared && marks.some((name) => statOf(join(prefix, name)));
  return [
    conda ?? (isWhole ? prefix : program),
    ...baseOfVenv(prefix),
    ...(target === undefined ? [] : installationOf(resolve(realPath(folder), target), links - 1)),
  ];
}

/** A virtual environment may have a copy of its interpreter, and no link to it. */
function baseOfVenv(prefix: string): string[] {
  const settings = join(prefix, 'pyvenv.cfg');
  const home = isFile(settings) ? /^home = (\/.*\/bin)$/m.exec(readText(settings, 2 ** 16))?.[1] : undefined;
  return home === undefined || home === '/bin' ? [] : [join(dirname(home), 'lib')];
}

/** Where package managers and version managers keep what they have fetched. Their settings may hold keys, and stay out. */
function packageFolders(): string[] {
  const {
    CARGO_HOME,
    RUSTUP_HOME,
    GOMODCACHE,
    GOPATH,
    NUGET_PACKAGES,
    JAVA_HOME,
    DOTNET_ROOT,
    GOROOT,
    GEM_HOME,
  } = process.env;
  const home = homedir();
  const cargo = CARGO_HOME ?? join(home, '.cargo');
  const cargoSettings = join(cargo, 'config.toml');
  return [
    ...['registry/index', 'registry/cache', 'git/db'].map((name) => join(cargo, name)),
    // It may name a mirror, under which the crates are then kept.
    isFile(cargoSettings) && !/token|@/.test(readText(cargoSettings, 2 ** 20)) ? cargoSettings : undefined,
    RUSTUP_HOME ?? join(home, '.rustup'),
    GOMODCACHE ?? join(GOPATH?.split(delimiter)[0] ?? join(home, 'go'), 'pkg', 'mod'),
    NUGET_PACKAGES ?? join(home, '.nuget', 'packages'),
    ...['.local/lib', '.local/share/uv/python', '.local/share/gem/ruby', '.gem/ruby', '.tool-versions'].map(
      (name) => join(home, name),
    ),
    ...['/var/lib/gems', JAVA_HOME, DOTNET_ROOT, GOROOT, GEM_HOME],
  ].flatMap((path) => (path && isAbsolute(path) ? resolve(path) : []));
}

/** All of `path` but what is `hidden` inside it: an organiser may work in /usr/src. */
function without(path: string, hidden: readonly string[]): Mount[] {
  const target = targetOf(path);
  const inner = hidden.filter((one) => one !== path && isInside(path, one));
  if (inner.length === 0 || target !== undefined) return [reading(path)];
  return pathsIn(path)
    .filter((one) => !inner.includes(one) && statOf(one))
    .flatMap((one) => without(one, inner));
}

function mountsOf(paths: readonly string[], hidden: readonly string[]): Mount[] {
  const there = [...new Set(paths)].filter(statOf);
  const outermost = there.filter((path) => !there.some((other) => other !== path && isInside(other, path)));
  return outermost.flatMap((path): Mount[] => {
    // A link costs less than a mount, and a tool may find the rest of itself by following one.
    const real = realPath(path);
    const isLink =
      targetOf(path) !== undefined && there.some((other) => other !== path && isInside(other, real));
    return isLink ? [{ kind: 'link', path, target: real }] : without(path, hidden);
  });
}

function systemPaths(): string[] {
  return [
    ...SYSTEM,
    ...namesIn('/etc')
      .filter((name) => SETTINGS.test(name))
      .map((name) => `/etc/${name}`),
  ];
}

export function systemMounts(hidden: readonly string[]): Mount[] {
  return mountsOf(systemPaths(), hidden);
}

/** `chosen` are further programs that the organiser has named. `hidden` are the organiser's folders, and the entrants'. */
export function installedMounts(chosen: readonly string[], hidden: readonly string[]): Mount[] {
  const words = [...LANGUAGES.flatMap(({ tools }) => tools.map(([word]) => word!)), ...HELPERS, ...chosen];
  const tools = [...new Set(words)]
    .flatMap((word) => findProgram(word, '/') ?? [])
    .flatMap((program) => installationOf(program));
  const isOrganisers = (path: string): boolean => hidden.includes(path) || isInside(path, homedir());
  const asked = (process.env.SHOWDOWN_SANDBOX_READ ?? '').split(delimiter).filter(Boolean);
  return mountsOf(
    [
      ...systemPaths(),
      ...[...tools, ...packageFolders()].filter((path) => !isOrganisers(path)),
      shippedPath('media', 'launchers'),
      ...asked.map((path) => resolve(path)),
    ],
    hidden,
  );
}
