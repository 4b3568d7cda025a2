import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import which from 'which';
import { CACHE, SetupError, runQuietly } from '../setup';

const PREFIX = join(CACHE, 'code-server');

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

function install(): string[] | undefined {
  const conda = ['micromamba', 'mamba', 'conda'].find((name) => which.sync(name, { nothrow: true }));
  if (!conda || process.platform === 'win32') return undefined;
  console.log(`Installing code-server from conda-forge into ${PREFIX}, with ${conda}.`);
  mkdirSync(CACHE, { recursive: true });
  const options = ['--yes', '--quiet', '--prefix', PREFIX, '--override-channels', '--channel', 'conda-forge'];
  runQuietly('Installing code-server', [conda, 'create', ...options, 'code-server']);
  return condaCommand(PREFIX);
}

/** The command that starts code-server, which is installed first if need be. */
export function ensureCodeServer(): string[] {
  const command = condaCommand(PREFIX) ?? commandOnPath() ?? install();
  if (command) return command;
  throw new SetupError(
    process.platform === 'win32'
      ? 'code-server has no Windows build. Use desktop VS Code (https://code.visualstudio.com), or WSL.'
      : 'code-server was not found, nor micromamba, mamba or conda to install it with. Put one of them on ' +
          'PATH and try again: https://coder.com/docs/code-server/install',
  );
}
