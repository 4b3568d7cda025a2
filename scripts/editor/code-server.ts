import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError, atExit, runQuietly } from '../setup';
import { editorEnvironment } from './desktop';
import { ensureCodeServer } from './find-code-server';
import { leanFlags } from './lean';
import { Profile } from './profile';

const START_LIMIT_MS = 120_000;

const QUIET = [
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-getting-started-override',
  '--disable-proxy',
];

export interface CodeServerOptions {
  /** A package to install first. */
  vsix?: string;
  /** Without one, any program on this machine can use the editor. */
  password?: string;
  /** By default, any free one. */
  port?: number;
  /** Whether folders start untrusted. */
  workspaceTrust?: boolean;
  /** Leave out the built-in extensions that this one has no use for, as they make every window slow to open. */
  lean?: boolean;
  /** On top of our own variables. */
  env?: Record<string, string>;
}

export interface CodeServer {
  url: URL;
  pid: number;
  profile: Profile;
  ended: Promise<void>;
  stop(): void;
}

function listening(child: ChildProcessWithoutNullStreams): Promise<URL> {
  return new Promise((resolve, reject) => {
    let log = '';
    const fail = (why: string): void => reject(new SetupError(`code-server ${why}.\n${log}`));
    setTimeout(() => fail('took too long to start'), START_LIMIT_MS).unref();
    child.on('error', (error) => fail(`could not start: ${error.message}`));
    child.on('close', () => fail('ended as it started'));
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk: Buffer) => {
        log = (log + chunk.toString()).slice(-8000);
        const address = /HTTP server listening on (http:\S+)\s/.exec(log)?.[1];
        if (address) resolve(new URL(address));
      });
    }
  });
}

/** Starts code-server on the loopback address, in a throwaway profile. It ends with this process at the latest. */
export async function startCodeServer(options: CodeServerOptions = {}): Promise<CodeServer> {
  const { vsix, password, port = 0, workspaceTrust = false, lean = false } = options;
  const profile = new Profile();
  // The password goes in a private file, as arguments are visible to other users.
  const config = join(profile.folder, 'config.yaml');
  writeFileSync(config, JSON.stringify(password ? { auth: 'password', password } : { auth: 'none' }));

  const program = ensureCodeServer();
  const command = [...program, `--config=${config}`, ...profile.flags];
  const env = { ...editorEnvironment(), ...options.env };
  for (const override of ['PORT', 'PASSWORD', 'HASHED_PASSWORD']) delete env[override];
  Object.assign(env, { XDG_DATA_HOME: profile.folder, EXTENSIONS_GALLERY: '{}' });
  // Each window has an extension host of its own, which would compile the same code afresh.
  if (lean) env.NODE_COMPILE_CACHE = join(profile.folder, 'compiled');
  if (vsix) runQuietly('Installing the extension', [...command, '--install-extension', vsix], { env });

  command.push(`--bind-addr=127.0.0.1:${port}`, ...QUIET);
  if (!workspaceTrust) command.push('--disable-workspace-trust');
  if (lean) command.push(...leanFlags(program, profile));
  // A process group of its own lets one signal end its extension hosts too.
  const child = spawn(command[0]!, command.slice(1), { env, detached: true });
  let stopped = false;
  const stop = (): void => {
    if (stopped || child.pid === undefined) return;
    stopped = true;
    try {
      process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The whole group has already ended.
    }
  };
  atExit(stop);
  const ended = new Promise<void>((resolve) => child.on('exit', () => resolve()));
  try {
    return { url: await listening(child), pid: child.pid!, profile, ended, stop };
  } catch (error) {
    stop();
    throw error;
  }
}

/** The address of a window on `folder`. `payload` holds what a desktop editor takes as flags. */
export function windowUrl(server: CodeServer, folder: string, payload?: Record<string, string>): string {
  const flags = payload ? `&payload=${encodeURIComponent(JSON.stringify(Object.entries(payload)))}` : '';
  return `${server.url.origin}/?folder=${encodeURIComponent(folder).replaceAll('%2F', '/')}${flags}`;
}
