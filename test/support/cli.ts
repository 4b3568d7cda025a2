import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { BOTS, ROOT } from './workspace';

export const CLI = join(ROOT, 'dist', 'cli.js');

interface Options {
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
}

/** Runs the built command to its end. */
export function showdown(args: string | string[], { cwd = BOTS, env, input }: Options = {}) {
  const words = typeof args === 'string' ? args.split(' ').filter(Boolean) : args;
  const options = { cwd, env: { ...process.env, ...env }, input, maxBuffer: 2 ** 28 };
  return spawnSync(process.execPath, [CLI, ...words], { ...options, encoding: 'utf8' });
}

export function showdownJson(args: string | string[], options: Options = {}) {
  const { status, stdout, stderr } = showdown(args, options);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

export function startShowdown(args: string[], { cwd = BOTS, env }: Options = {}) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => (output.stdout += chunk));
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  return { child, ended: once(child, 'close').then(([status]) => ({ status, ...output })) };
}

/** Status 2, nothing on stdout, and one line on stderr. */
export function assertRefused({ status, stdout, stderr }: ReturnType<typeof showdown>, message: RegExp) {
  assert.match(stderr, message);
  assert.match(stderr, /^showdown: [^\n]+\n$/);
  assert.deepEqual({ status, stdout }, { status: 2, stdout: '' });
}
