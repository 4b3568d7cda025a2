import { HAS_PROCFS, membersOf, holdMoreThan } from './procfs';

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
