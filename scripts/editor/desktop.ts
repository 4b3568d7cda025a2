import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import which from 'which';
import { CACHE, SetupError } from '../setup';

const COMMANDS = ['code', 'code-insiders', 'codium'];

/** On macOS the command is on PATH only if the user has asked for that. */
const MAC_COMMANDS = [
  '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code',
  '/Applications/VSCodium.app/Contents/Resources/app/bin/codium',
];

function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Over SSH, in a container and in WSL, `code` only signals a window elsewhere, and drops development flags. */
function isRemoteShim(path: string): boolean {
  const real = realpathSync(path);
  return (
    /[\\/]remote-cli[\\/]/.test(real) || (Boolean(process.env.WSL_DISTRO_NAME) && real.startsWith('/mnt/'))
  );
}

/** The command of the user's own desktop editor. */
export function findDesktopEditor(): string | undefined {
  if (!hasDisplay()) return undefined;
  return [...COMMANDS, ...(process.platform === 'darwin' ? MAC_COMMANDS : [])]
    .flatMap((command) => which.sync(command, { all: true, nothrow: true }) ?? [])
    .find((path) => !isRemoteShim(path));
}

/** The executable of a VS Code that is ours to test in, or nothing if code-server is to be used. */
export async function downloadDesktopEditor(): Promise<string | undefined> {
  const wanted = process.env.SHOWDOWN_EDITOR;
  if (wanted && wanted !== 'desktop' && wanted !== 'code-server') {
    throw new SetupError(`SHOWDOWN_EDITOR is "${wanted}". It can be "desktop" or "code-server".`);
  }
  if (wanted === 'code-server' || (!wanted && !hasDisplay())) return undefined;
  const cachePath = join(CACHE, 'vscode');
  mkdirSync(cachePath, { recursive: true });
  try {
    return await downloadAndUnzipVSCode({ cachePath, timeout: 5000 });
  } catch (error) {
    const problem = `Desktop VS Code could not be downloaded (${String(error)}).`;
    if (wanted) throw new SetupError(problem);
    console.log(`${problem} Using code-server instead.`);
    return undefined;
  }
}

/** An editor's terminal sets variables that would send a new editor's work to the old one. */
export function editorEnvironment(): Record<string, string> {
  const inherited = Object.entries(process.env as Record<string, string>);
  return Object.fromEntries(inherited.filter(([name]) => !/^(VSCODE_|ELECTRON_|CODE_SERVER_)/.test(name)));
}
