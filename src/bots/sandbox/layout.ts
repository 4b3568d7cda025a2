// The file system that a confined bot has as it is built, and as it plays.
import { homedir } from 'node:os';
import { isFolder, isInside, makeFolder } from '../../storage/files';
import { shippedPath } from '../../storage/places';
import type { OriginOptions } from '../build/prepare';
import type { Bot } from '../find/bot';
import type { ProgramOrigin } from '../find/origin';
import type { Holdings } from './holdings';
import { installedMounts } from './installed';
import { mountsOfStage, type Stage, staged } from './stage';
import { type Mount, reading, SCRATCH_MIB, type Walls, writing } from './walls';

/** For a compiler's temporary files. */
export const BUILD_SCRATCH_BYTES = 2 ** 30;

export function builderMounts(): Mount[] {
  return ['worker.js', 'compiler.js'].map((name) => reading(shippedPath('dist', name)));
}

/** What it has besides its own files and its cache. */
export function commonMounts(
  { ref }: Bot,
  origin: ProgramOrigin,
  { territory, shared }: Holdings,
  { tools }: OriginOptions,
): Mount[] {
  const { folder, hidden } = territory;
  const isOwn = (path: string): boolean => folder !== undefined && isInside(folder, path);
  // The first word is the organiser's own, as in "deno run bot.ts".
  const typed = ref.words[0]!.includes('/') ? [] : [ref.words[0]!];
  const chosen = [...typed, ...Object.values(tools).flatMap((word) => word || [])];
  const given = [
    ...installedMounts(chosen, folder === undefined ? hidden : [...hidden, folder]),
    ...shared,
  ].filter(({ path }) => !isOwn(path));
  const empty = [homedir(), ref.cwd, origin.cwd].filter(
    (path) =>
      isFolder(path) &&
      !isOwn(path) &&
      !['/proc', '/dev', ...given.map((one) => one.path)].some((one) => isInside(one, path)),
  );
  return [...empty.map((path): Mount => ({ kind: 'folder', path })), ...given];
}

export class SandboxLayout {
  /** All but its root and its cache. */
  private readonly given: Mount[];

  constructor(
    common: readonly Mount[],
    private readonly holdings: Holdings,
    private readonly stage: Stage,
    private readonly cache: string,
  ) {
    const isInstalled = (path: string): boolean =>
      common.some((one) => one.kind !== 'folder' && isInside(one.path, path));
    const apart = holdings.territory.files.filter((path) => !this.isBelowRoot(path) && !isInstalled(path));
    this.given = [
      ...common,
      ...apart.map((path) => reading(path, stage.lent.includes(path) ? path : staged(stage, path))),
    ];
  }

  /** Its build writes in its copy, and in its cache. */
  toBuild(): Omit<Walls, 'bubblewrap'> {
    const {
      stage,
      holdings: { root },
    } = this;
    if (root !== undefined) makeFolder(staged(stage, root));
    const mounts = [
      ...(root === undefined ? [] : [writing(root, staged(stage, root))]),
      ...this.given,
      ...stage.lent.filter((path) => this.isBelowRoot(path)).map((path) => reading(path)),
      writing(this.cache),
      ...builderMounts(),
    ];
    return { mounts, scratchBytes: BUILD_SCRATCH_BYTES };
  }

  /** Once it is built. It writes only in its scratch space. */
  toPlay(): Omit<Walls, 'bubblewrap'> {
    const { root } = this.holdings;
    const others = [...this.given, reading(this.cache)];
    const own =
      root === undefined ? undefined : mountsOfStage(this.stage, root, [...others, ...builderMounts()]);
    return {
      mounts: [...others, ...(own?.mounts ?? [])],
      scratchBytes: SCRATCH_MIB * 2 ** 20 + (own?.copiedBytes ?? 0),
    };
  }

  private isBelowRoot(path: string): boolean {
    return this.holdings.root !== undefined && isInside(this.holdings.root, path);
  }
}
