import { statOf } from '../../storage/files';
import { SCRATCH_MIB } from '../sandbox/walls';
import { familyOf, HAS_PROCFS, holdMoreThan, MAX_PROCESSES, membersOf } from './procfs';

export const DEFAULT_MEMORY_MIB = 2048;
const POLL_MS = 100;

/** Calls `onOver` once if a program and its children hold more than the limit. Returns the way to stop watching. */
export function guardMemory(pid: number, limitMiB: number, onOver: () => void): () => void {
  if (!HAS_PROCFS) return () => undefined;
  const timer = setInterval(() => {
    if (!holdMoreThan(membersOf(pid), limitMiB)) return;
    clearInterval(timer);
    onOver();
  }, POLL_MS).unref();
  return () => clearInterval(timer);
}

interface SandboxWatch {
  /** The files of ours that it can write, which no scratch space bounds. */
  notes?: readonly string[];
  pollMs?: number;
}

/** The same for all in a sandbox, where there is a limit to processes too. `onOver` is told what it did. */
export function guardSandbox(
  root: number,
  limitMiB: number,
  onOver: (deed: string, isMemory: boolean) => void,
  { notes = [], pollMs = POLL_MS }: SandboxWatch = {},
): () => void {
  const over = (deed: string, isMemory = false): void => {
    clearInterval(timer);
    onOver(deed, isMemory);
  };
  const timer = setInterval(() => {
    const members = [...familyOf(root).keys()];
    if (members.length >= MAX_PROCESSES) over(`had about ${MAX_PROCESSES} processes at once`);
    else if (holdMoreThan(members, limitMiB)) over(`used more than ${limitMiB} MiB of memory`, true);
    else if (notes.some((path) => (statOf(path)?.size ?? 0) > SCRATCH_MIB * 2 ** 20))
      over(`wrote more than ${SCRATCH_MIB} MiB`);
  }, pollMs).unref();
  return () => clearInterval(timer);
}
