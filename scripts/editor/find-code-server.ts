import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { CACHE, runQuietly, SetupError } from '../setup';

/** The oldest editor that package.json allows. SHOWDOWN_CODE_SERVER names a version to take in place of the newest. */
export const OLDEST_CODE_SERVER = '4.99.4';

/** conda-forge's own wrapper takes whichever Node is on PATH and loses quoting, so we go round it. */
function condaCommand(prefix: string): string[] | undefined {
  const command = [join(prefix, 'bin/node'), join(prefix, 'share/code-server/out/node/entry.js')];
  return command.every((path) => existsSync(path)) ? command : undefined;
}

function commandOnPath(): string[] | undefined {
  const path = which.sync('code-server', { nothrow: true });
  if (!path) return undefined;
  return condaCommand(dirname(dirname(path))) ?? [realpathSync(path)];
}

function install(prefix: string, version?: string): string[] | undefined {
  const conda = ['micromamba', 'mamba', 'conda'].find((name) => which.sync(name, { nothrow: true }));
  if (!conda || process.platform === 'win32') return undefined;
  console.log(`Installing code-server from conda-forge into ${prefix}, with ${conda}.`);
  mkdirSync(CACHE, { recursive: true });
  const options = ['--yes', '--quiet', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge'];
  runQuietly('Installing code-server', [
    conda,
    'create',
    ...options,
    version ? `code-server=${version}` : 'code-server',
  ]);
  return condaCommand(prefix);
}

/** The command that starts code-server, which is installed first if need be. */
export function ensureCodeServer(version = process.env.SHOWDOWN_CODE_SERVER): string[] {
  const prefix = join(CACHE, version ? `code-server-${version}` : 'code-server');
  const command = condaCommand(prefix) ?? (version ? undefined : commandOnPath()) ?? install(prefix, version);
  if (command) return command;
  throw new SetupError(
    process.platform === 'win32'
      ? 'code-server has no Windows build. Use desktop VS Code (https://code.visualstudio.com), or WSL.'
      : 'code-server was not found, nor micromamba, mamba or conda to install it with. Put one of them on ' +
          'PATH and try again: https://coder.com/docs/code-server/install',
  );
}
