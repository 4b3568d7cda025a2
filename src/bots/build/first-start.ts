// macOS and Windows scan a new binary as it first starts, which must not be on a bot's clock.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { ProcessTree } from '../run/process-tree';
import { cachedBuild } from './cache';

const SCAN_MS = 2000;

/** Starts it once, with no input and in an empty folder, until it prints or ends. */
export async function startOnce(program: string): Promise<void> {
  await cachedBuild(['started', program], async (cwd) => {
    const tree = new ProcessTree({ program, args: [], cwd, env: {} });
    tree.stdin.end();
    const signs = [tree.stdout, tree.stderr].map((stream) => once(stream, 'data').catch(() => undefined));
    await Promise.race([tree.ended, ...signs, sleep(SCAN_MS, undefined, { ref: false })]);
    await tree.stop();
  });
}
