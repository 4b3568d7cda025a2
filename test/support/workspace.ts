import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const ROOT = join(__dirname, '..', '..');
export const BOTS = join(ROOT, 'test', 'bots');

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'showdown-test-')));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.env.SHOWDOWN_CACHE = join(scratch, 'cache');

/** A throwaway folder that holds these files. Its name has a space and is not ASCII, as users' are. */
export function workspace(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(scratch, 'wörk 場 '));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function commitAll(cwd: string) {
  for (const args of [
    'init -q',
    'add .',
    '-c user.name=A -c user.email=a@example.com commit -q --no-gpg-sign -m Bots',
  ])
    execFileSync('git', args.split(' '), { cwd, stdio: 'pipe' });
}

export function lines(...all: string[]) {
  return `${all.join('\n')}\n`;
}
