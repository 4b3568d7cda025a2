import { type ChildProcess, execFile, spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import spawnByShell from 'cross-spawn';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { causeOf } from '../../storage/failure';
import { closeEnds, takePipes } from './pipes';
import { type Streams, streamsOf } from './pipe-streams';
import { familyOf, HAS_PROCFS } from './procfs';
import { forgetGroup, wakeWatchdog, watchGroup } from './watchdog';
import type { MachineTrouble } from './trouble';
import { troubleStarting } from './trouble';

const WINDOWS = process.platform === 'win32';
/** Input for a program that never reads is dropped beyond this. */
const MAX_UNREAD_BYTES = 8 * 2 ** 20;

export interface Command {
  program: string;
  args: readonly string[];
  cwd: string;
  /** On top of our own environment. */
  env: Readonly<Record<string, string>>;
}

export type Exit = { status: number } | { signal: string } | { failure: string; trouble?: MachineTrouble };

/** Whether it was ended in a way that is usually someone else's doing. A shell passes that on as a status. */
export function wasKilled(exit: Exit): boolean {
  return 'signal' in exit
    ? ['SIGKILL', 'SIGTERM', 'SIGHUP'].includes(exit.signal)
    : 'status' in exit && [137, 143].includes(exit.status);
}

function kill(id: number): void {
  try {
    process.kill(id, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

export function killTreeOnWindows(child: ChildProcess): void {
  execFile('taskkill', ['/T', '/F', '/PID', String(child.pid)], { windowsHide: true }, () => child.kill());
}

/** A process that has just been started. On POSIX it leads a group of its own. */
export interface Started extends Streams {
  /** 0 if it could not start. */
  pid: number;
  onExit(listener: (exit: Exit) => void): void;
  /** Unless another process started it for us. */
  child?: ChildProcess;
}

/** Starts a program, cold or from a warm interpreter. */
export type BotHost = (command: Command) => Started;

/** Reading `process.env` whole is slow, and a worker's does not change. */
const inherited = process.send ? { ...process.env } : process.env;

export function startCold({ program, args, cwd, env }: Command): Started {
  const pipes = takePipes(program);
  const [theirs, ours] = pipes
    ? ([
        [pipes[0].read, pipes[1].write, pipes[2].write],
        [pipes[0].write, pipes[1].read, pipes[2].read],
      ] as const)
    : [];
  let child: ChildProcess;
  try {
    // Only a batch file needs cmd.exe, and what cross-spawn knows of its quoting.
    child = (/\.(?:bat|cmd)$/i.test(program) ? spawnByShell : spawn)(program, args, {
      cwd,
      // In a desktop editor we run with that variable, which would make Node of any Electron program.
      env: { ...inherited, ELECTRON_RUN_AS_NODE: undefined, ...env },
      stdio: theirs ? [...theirs] : 'pipe',
      // On POSIX this makes a process group. On Windows it would free the child from our job.
      detached: !WINDOWS,
      windowsHide: true,
    });
  } catch (error) {
    closeEnds(ours ?? []);
    const trouble = troubleStarting(program, error);
    if (trouble) throw trouble;
    throw new UserError(printable(`Cannot start ${program}: ${causeOf(error)}`));
  } finally {
    closeEnds(theirs ?? []);
  }
  if (!ours && !child.stdin) {
    // Node makes no streams when it has run out of descriptors, and says why only later.
    child.on('error', () => undefined);
    throw troubleStarting(program, { code: 'EMFILE' })!;
  }
  return {
    pid: child.pid ?? 0,
    child,
    ...(ours ? streamsOf(ours) : { stdin: child.stdin!, stdout: child.stdout!, stderr: child.stderr! }),
    onExit(listener) {
      child.on('error', (error) =>
        listener({ failure: causeOf(error), trouble: troubleStarting(program, error) }),
      );
      child.on('exit', (status, signal) => listener(signal ? { signal } : { status: status ?? 0 }));
    },
  };
}

/** A program and all that it starts, which end together and never outlive us. */
export class ProcessTree {
  readonly pid: number;
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Resolves when the program itself has ended, or could not start. */
  readonly ended: Promise<Exit>;
  ending: Exit | undefined;
  readonly child: ChildProcess | undefined;
  private readonly write: (text: string) => void;

  constructor(command: Command, start: BotHost = startCold) {
    if (!WINDOWS) wakeWatchdog();
    const started = start(command);
    const { pid } = started;
    ({
      pid: this.pid,
      stdin: this.stdin,
      stdout: this.stdout,
      stderr: this.stderr,
      child: this.child,
    } = started);
    this.write = started.write ?? ((text) => this.stdin.write(text));
    if (!WINDOWS && pid) watchGroup(pid);
    // A program may close its input, or end, at any time.
    this.stdin.on('error', () => undefined);
    this.ended = new Promise((resolve) =>
      started.onExit((ending) => {
        if (this.ending) return;
        this.ending = ending;
        if (!WINDOWS && pid) {
          kill(-pid);
          forgetGroup(pid);
        }
        resolve(ending);
      }),
    );
  }

  send(input: string): void {
    if (input !== '' && this.stdin.writable && this.stdin.writableLength < MAX_UNREAD_BYTES)
      this.write(input);
  }

  async stop(): Promise<void> {
    if (!this.ending && this.pid) {
      if (WINDOWS) {
        killTreeOnWindows(this.child!);
      } else {
        // The family includes children that have left the group for a session of their own.
        const family = HAS_PROCFS ? [...familyOf(this.pid).keys()] : [];
        for (const id of [-this.pid, this.pid, ...family.slice(1).flatMap((member) => [member, -member])])
          kill(id);
      }
    }
    await this.ended;
    for (const stream of [this.stdin, this.stdout, this.stderr]) stream.destroy();
  }
}
