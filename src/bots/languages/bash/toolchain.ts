import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readBytes } from '../../../storage/files';
import { shippedPath } from '../../../storage/places';
import { cachedBuild } from '../../build/cache';
import { MAX_SOURCE_BYTES } from '../../source/source-file';
import type { Toolchain } from '../toolchain';

/**
 * Bash reads neither a BOM nor CRLF, so such a script is run from a clean copy. Returns the arguments that
 * do so, to go before the script's own path: that stays `$0`, and is what Bash's complaints name.
 */
async function cleanShell(file: string): Promise<{ args: string[]; builds: string[] } | undefined> {
  const text = readBytes(file, MAX_SOURCE_BYTES).toString('latin1');
  const clean = text.replace(/^\xef\xbb\xbf/, '').replaceAll('\r\n', '\n');
  if (clean === text) return undefined;
  const folder = await cachedBuild(['shell', clean], (draft) =>
    writeFile(join(draft, 'bot.sh'), clean, 'latin1'),
  );
  const copy = join(folder, 'bot.sh').replaceAll("'", `'\\''`);
  return { args: ['-c', `eval "$(<'${copy}')"`], builds: [folder] };
}

export const bashToolchain: Toolchain = {
  launcherFor: (file, program) => (/bash/i.test(program) ? cleanShell(file) : Promise.resolve(undefined)),
  hooks: () => ({ BASH_ENV: shippedPath('media', 'launchers', 'bash.sh') }),
};
