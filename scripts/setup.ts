import type { SpawnSyncOptions } from 'node:child_process';
import { resolve } from 'node:path';
import spawn from 'cross-spawn';

export const ROOT = resolve(__dirname, '..');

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
