import { setTimeout as sleep } from 'node:timers/promises';

export const PATIENCE_MS = 30_000;

/** Waits for a state: `check` only looks, and throws until it sees it. On a timeout, its last error stands. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}
