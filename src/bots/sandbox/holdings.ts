// What goes into a bot's sandbox: its territory, as of today or of its past, and the packages that lie above it.
import { dirname, join } from 'node:path';
import { allFoldersUp, isInside } from '../../storage/files';
import type { LaidOut } from '../past/laid-out';
import { inPast, type Layout } from '../past/past';
import { holdsPackages } from '../source/own-files';
import { foldersUp } from '../source/project';
import { isIn, isLink, isShown, linkStatOf, type Territory } from './territory';
import { type Mount, reading } from './walls';

/** A runtime looks for these in every folder above a script. */
const OF_NODE = ['node_modules', 'package.json', 'tsconfig.json', 'jsconfig.json'];
const OF_PYTHON = ['.venv', 'venv', '.python-version'];

export interface Holdings {
  territory: Territory;
  /** The folder in which its build may write. */
  root?: string;
  /** By path, further files, and where each is taken from. */
  sources: Record<string, string>;
  shared: Mount[];
}

/** What the organiser has installed for all. */
function packagesFrom(folder: string): string[] {
  const paths = [
    ...allFoldersUp(folder).flatMap((one) => OF_NODE.map((name) => join(one, name))),
    ...foldersUp(folder, Infinity).flatMap((one) => OF_PYTHON.map((name) => join(one, name))),
  ];
  return paths.filter((path) => {
    const stats = linkStatOf(path);
    return stats?.isDirectory() ? holdsPackages(path) : stats?.isFile();
  });
}

function rootOf({ folder, anchor }: Territory): string | undefined {
  const root = folder ?? (anchor === undefined ? undefined : dirname(anchor));
  return root === '/' ? undefined : root;
}

/** The same territory in a commit, where any of its files or folders may be a link. */
function inRevision({ anchor, folder, files, hidden, link }: Territory, layout: Layout): Territory {
  const then = (path: string): string => inPast(layout, path);
  const linkTo = (path: string): string | undefined =>
    allFoldersUp(then(path)).find((one) => isInside(layout.base, one) && isLink(one));
  return {
    anchor: anchor && then(anchor),
    folder: folder && then(folder),
    files: files.filter((path) => linkTo(path) === undefined).map(then),
    hidden: [...hidden, ...hidden.map(then)],
    link: link ?? (folder && linkTo(folder)),
  };
}

export function holdingsOf(today: Territory, laidOut: LaidOut | undefined): Holdings {
  const { anchor, folder, hidden } = today;
  const found = anchor === undefined ? [] : packagesFrom(anchor === folder ? anchor : dirname(anchor));
  // Its past has no packages but today's.
  const packages = found.filter((path) => !isIn(today, path) || (laidOut && holdsPackages(path)));
  const shared = packages.map((path) => reading(path));
  if (!laidOut) return { territory: today, root: rootOf(today), sources: {}, shared };

  const { layout, kind } = laidOut;
  const then = (path: string): string => inPast(layout, path);
  // All that was kept with a version is its own.
  const whole = { anchor: then(layout.top), folder: then(layout.top), files: [], hidden };
  const territory = kind === 'version' ? whole : inRevision(today, layout);
  const isOwn = (path: string): boolean => isShown(today, path) && !hidden.includes(path);
  const above = packages.filter((path) => !isIn(territory, then(path)));
  return {
    territory,
    root: rootOf(territory),
    sources: Object.fromEntries(Object.entries(laidOut.lentTo()).filter(([, from]) => isOwn(from))),
    shared: [...shared, ...above.map((path) => reading(then(path), path))],
  };
}
