// The installed extension, in the oldest editor that package.json allows.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { engines } from '../../package.json';
import { ensureCodeServer } from '../../scripts/editor/find-code-server';
import '../install/vsix.test';

describe('The editor of these tests', () => {
  it('is the oldest that the extension allows', () => {
    const [program, ...args] = ensureCodeServer();
    const told = execFileSync(program, [...args, '--version'], { encoding: 'utf8' });
    assert.equal(/with Code (\d+\.\d+)/.exec(told)[1], /\d+\.\d+/.exec(engines.vscode)[0]);
  });
});
