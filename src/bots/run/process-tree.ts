import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { openSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import spawnByShell from 'cross-spawn';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { causeOf, errorCode } from '../../storage/failure';
import { Enclosure } from '../sandbox/enclosure';
import { argumentsOf, copiedBy, type Walls } from '../sandbox/walls';
import { kill } from './kill';
import { type Streams, streamsOf } from './pipe-streams';
import { closeEnds, takePipes } from './pipes';
import { familyOf, HAS_PROCFS } from './procfs';
import { MachineTrouble, troubleStarting } from './trouble';
import { forgetGroup, wakeWatchdog, watchGroup } from './watchdog';

const WINDOWS = process.platform === 'win32';
/** Input for a program that never reads is dropped beyond this. */
const MAX_UNREAD_BYTES = 8 * 2 ** 20;

export interface Command {
  program: string;
  args: readonly string[];
  cwd: string;
  /** On top of our own environment. Null takes a variable out of it. */
  env: Readonly<Record<string, string | null>>;
  /** It is confined by these, and has no variables but `env`. */
  walls?: Walls;
}

type Stdio = (number | 'pipe')[];

export type Exit = { status: number } | { signal: string } | { failure: string; trouble?: MachineTrouble };

/** Whether it was ended in a way that is usually someone else's doing. A shell passes that on as a status. */
export function wasKilled(exit: Exit): boolean {
  return 'signal' in exit
    ? ['SIGKILL', 'SIGTERM', 'SIGHUP'].includes(exit.signal)
    : 'status' in exit && [137, 143].includes(exit.status);
}

export function killTreeOnWindows(child: ChildProcess): void {
  execFile('taskkill', ['/T', '/F', '/PID', String(child.pid)], { windowsHide: true }, () => child.kill());
}

/** A process that has just been started. On POSIX it leads a group of its own. */
export interface Started extends Streams {
  /** 0 if it could not start, or only its sandbox knows. */
  pid: number;
  onExit(listener: (exit: Exit) => void): void;
  /** Unless another process started it for us. */
  child?: ChildProcess;
  sandbox?: Sandboxed;
}

/** Of a process that is confined. */
export interface Sandboxed {
  /** The process from which all in its sandbox descend. */
  readonly root: number;
  /** All in the sandbox end with this one, and orphans become its children. */
  readonly firstPid: number | undefined;
  /** Undefined while the sandbox is being made. */
  readonly programPid: number | undefined;
  /** Ends the program, and all that it has started. */
  end(): void;
}

/** Starts a program, cold or from a warm interpreter. */
export type BotHost = (command: Command) => Started;

/** Reading `process.env` whole is slow, and a worker's does not change. */
const inherited = process.send ? { ...process.env } : process.env;

function environmentWith(changes: Command['env']): NodeJS.ProcessEnv {
  const env = { ...inherited };
  for (const [name, value] of Object.entries(changes)) env[name] = value ?? undefined;
  return env;
}

function spawnPlain({ program, args, cwd, env }: Command, stdio: Stdio): ChildProcess {
  // Only a batch file needs cmd.exe, and what cross-spawn knows of its quoting.
  return (/\.(?:bat|cmd)$/i.test(program) ? spawnByShell : spawn)(program, args, {
    cwd,
    // In a desktop editor we run with that variable, which would make Node of any Electron program.
    env: environmentWith({ ELECTRON_RUN_AS_NODE: null, ...env }),
    stdio,
    // On POSIX this makes a process group. On Windows it would free the child from our job.
    detached: !WINDOWS,
    windowsHide: true,
  });
}

function spawnConfined({ program, args, cwd, env }: Command, walls: Walls, stdio: Stdio): ChildProcess {
  const files: number[] = [];
  try {
    for (const path of copiedBy(walls)) files.push(openSync(path, 'r'));
    return spawn(walls.bubblewrap, [...argumentsOf(walls, cwd, env), program, ...args], {
      cwd: '/',
      env: {},
      stdio: [...stdio, 'pipe', ...files],
      detached: true,
    });
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
    throw new MachineTrouble(
      `The copy of a bot's files was deleted: ${copiedBy(walls)[files.length]!} is gone.`,
    );
  } finally {
    closeEnds(files);
  }
}

function exitsOf(child: ChildProcess, program: string, enclosure?: Enclosure): Started['onExit'] {
  return (listener) => {
    child.on('error', (error) => {
      const lost = enclosure && new MachineTrouble(`Cannot start bubblewrap: ${causeOf(error)}.`);
      listener({ failure: causeOf(error), trouble: troubleStarting(program, error) ?? lost });
    });
    child.on('exit', (status, signal) => {
      if (signal) listener({ signal });
      else if (enclosure) void enclosure.ending(status ?? 0).then(listener);
      else listener({ status: status ?? 0 });
    });
  };
}

export function startCold(command: Command): Started {
  const { program, walls } = command;
  const pipes = takePipes(program);
  const [theirs, ours] = pipes
    ? ([
        [pipes[0].read, pipes[1].write, pipes[2].write],
        [pipes[0].write, pipes[1].read, pipes[2].read],
      ] as const)
    : [];
  let child: ChildProcess;
  try {
    const stdio: Stdio = theirs ? [...theirs] : ['pipe', 'pipe', 'pipe'];
    child = walls ? spawnConfined(command, walls, stdio) : spawnPlain(command, stdio);
  } catch (error) {
    closeEnds(ours ?? []);
    const trouble = error instanceof MachineTrouble ? error : troubleStarting(program, error);
    if (trouble) throw trouble;
    throw new UserError(printable(`Cannot start ${program}: ${causeOf(error)}`));
  } finally {
    closeEnds(theirs ?? []);
  }
  if ((!ours && !child.stdin) || (walls && !(child.stdio as unknown))) {
    closeEnds(ours ?? []);
    // Node makes no streams when it has run out of descriptors, and says why only later.
    child.on('error', () => undefined);
    throw troubleStarting(program, { code: 'EMFILE' })!;
  }
  const streams = ours
    ? streamsOf(ours)
    : { stdin: child.stdin!, stdout: child.stdout!, stderr: child.stderr! };
  const sandbox = walls && new Enclosure(child, streams.stderr);
  return { pid: child.pid ?? 0, child, ...streams, sandbox, onExit: exitsOf(child, program, sandbox) };
}

/** A program and all that it starts, which end together and never outlive us. */
export class ProcessTree {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Resolves when the program itself has ended, or could not start. */
  readonly ended: Promise<Exit>;
  ending: Exit | undefined;
  readonly child: ChildProcess | undefined;
  readonly sandbox: Sandboxed | undefined;
  /** Leads its process group. */
  private readonly leader: number;
  private readonly write: (text: string) => void;

  constructor(command: Command, start: BotHost = startCold) {
    if (!WINDOWS) wakeWatchdog();
    const started = start(command);
    const { pid } = started;
    ({
      pid: this.leader,
      sandbox: this.sandbox,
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

  /** Of the program itself, once it is there. */
  get pid(): number {
    return this.sandbox?.programPid ?? this.leader;
  }

  send(input: string): void {
    if (input !== '' && this.stdin.writable && this.stdin.writableLength < MAX_UNREAD_BYTES)
      this.write(input);
  }

  async stop(): Promise<void> {
    if (!this.ending && this.sandbox) {
      this.sandbox.end();
    } else if (!this.ending && this.leader) {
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
