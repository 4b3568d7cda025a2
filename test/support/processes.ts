import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

export async function until(condition: () => unknown, what: string, limitMs = 30_000) {
  for (const started = Date.now(); !condition(); await sleep(20)) {
    assert.ok(Date.now() - started < limitMs, `Gave up waiting until ${what}`);
  }
}

export function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    // An orphan stays a zombie where process 1 reaps nothing.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** The ids that test/bots/leaves-children.py has written. */
export async function pidsIn(file: string) {
  await until(() => existsSync(file), 'the bot has started');
  return readFileSync(file, 'utf8').split(' ').map(Number);
}

export function allEnd(pids: number[]) {
  return until(() => !pids.some(isRunning), `processes ${pids.join(', ')} have ended`, 10_000);
}

/** `it`, for what the product promises only on some systems. */
export const itOnLinux = process.platform === 'linux' ? it : it.skip;
export const itOnPosix = process.platform === 'win32' ? it.skip : it;
