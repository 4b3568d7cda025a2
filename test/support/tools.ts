import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import which from 'which';

type Body = (this: Mocha.Suite) => void;

/** `describe`, for tests that need something. Without it they fail in CI, and elsewhere are skipped loudly. */
export function describeWith(need: string, isThere: boolean, title: string, body: Body) {
  if (isThere) return describe(title, body);
  const message = `${need} is not installed, so "${title}" is NOT TESTED`;
  if (process.env.CI) return describe(title, () => it(`needs ${need}`, () => assert.fail(message)));
  console.warn(`\n!!! ${message}\n`);
  return describe(title, () => it.skip(`needs ${need}`));
}

export function describeWithTool(tool: string, title: string, body: Body) {
  return describeWith(tool, which.sync(tool, { nothrow: true }) !== null, title, body);
}

/** Whether a command is there, and ends well. */
export const works = (program: string, args: string[], input = '') =>
  spawnSync(program, args, { input }).status === 0;
