import type { SpawnSyncOptions } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { constants, homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import spawn from 'cross-spawn';

export const ROOT = resolve(__dirname, '..');
export const EXAMPLES = join(ROOT, 'examples');

/** Downloaded editors live here, so that every clone shares them. */
export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'showdown-arena');

/** Something that the machine lacks. Its message says what to do, so it is shown without a stack trace. */
export class SetupError extends Error {}

export function explain(error: unknown): string {
  if (error instanceof SetupError) return error.message;
  return (error instanceof Error && error.stack) || String(error);
}

/** Runs a command in the project's folder, on our terminal, and tells whether it succeeded. */
export function run([command, ...args]: string[], options: SpawnSyncOptions = {}): boolean {
  return spawn.sync(command!, args, { cwd: ROOT, stdio: 'inherit', ...options }).status === 0;
}

/** Like `run`, but shows the output only on failure, and then throws. */
export function runQuietly(what: string, [command, ...args]: string[], options: SpawnSyncOptions = {}): void {
  const { status, stdout, stderr, error } = spawn.sync(command!, args, { cwd: ROOT, ...options });
  if (status !== 0) throw new SetupError(`${what} failed:\n${error?.message ?? `${stdout}${stderr}`}`);
}

const cleanUps: (() => void)[] = [];

/** Clean-ups run last in, first out, also when a signal ends this process. */
export function atExit(cleanUp: () => void): void {
  if (cleanUps.unshift(cleanUp) > 1) return;
  process.on('exit', () => cleanUps.forEach((each) => each()));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
}

/** A private folder that lasts as long as this process. Keep `name` short: editors put sockets inside. */
export function scratchFolder(name: string): string {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), `showdown-${name}-`)));
  atExit(() => {
    try {
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    } catch (error) {
      console.warn(`Could not remove ${folder}: ${String(error)}`);
    }
  });
  return folder;
}
