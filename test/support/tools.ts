import assert from 'node:assert/strict';
import which from 'which';

/** `describe`, for tests that need a program. Without it they fail in CI, and elsewhere are skipped loudly. */
export function describeWithTool(tool: string, title: string, body: (this: Mocha.Suite) => void) {
  if (which.sync(tool, { nothrow: true })) return describe(title, body);
  const message = `${tool} is not installed, so "${title}" is NOT TESTED`;
  if (process.env.CI) return describe(title, () => it(`needs ${tool}`, () => assert.fail(message)));
  console.warn(`\n!!! ${message}\n`);
  return describe.skip(title, body);
}
