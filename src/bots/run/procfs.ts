// What Linux says of a running bot. Anything here may vanish while we look, which is no error.
import { closeSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { availableParallelism } from 'node:os';

export const HAS_PROCFS = process.platform === 'linux' && read('/proc/self/schedstat') !== '';

/** A bot that forks without end must not keep us reading. */
export const MAX_PROCESSES = 256;

const SYSCALLS: Partial<Record<string, { read: string; epoll: string[] }>> = {
  x64: { read: '0', epoll: ['232', '281'] },
  arm64: { read: '63', epoll: ['22'] },
};

function read(path: string): string {
  try {
    return readFileSync(path, 'latin1');
  } catch {
    return '';
  }
}

function threadsOf(pid: number): string[] {
  try {
    return readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}`);
  } catch {
    return [];
  }
}

/** Those that its first thread has started, oldest first. */
export function childrenOf(pid: number): number[] {
  return (read(`/proc/${pid}/task/${pid}/children`).match(/\d+/g) ?? []).map(Number);
}

/** What a process in a sandbox has for its own id. */
export function innerPidOf(pid: number): number {
  return Number(/^NSpid:.*\s(\d+)$/m.exec(read(`/proc/${pid}/status`))?.[1]);
}

/** A process and its descendants, each with its threads' folders. */
export function familyOf(root: number): Map<number, string[]> {
  const family = new Map([[root, threadsOf(root)]]);
  for (const threads of family.values()) {
    const children = threads.flatMap((thread) => read(`${thread}/children`).match(/\d+/g) ?? []);
    for (const child of children.slice(0, MAX_PROCESSES - family.size).map(Number)) {
      family.set(child, threadsOf(child));
    }
  }
  return family;
}

export function familyThreads(root: number): string[] {
  return [...familyOf(root).values()].flat();
}

export interface ThreadTimes {
  cpuMs: number;
  /** Spent waiting for a core. A wait counts only once it is over. */
  waitMs: number;
}

function timesIn(schedstat: string): ThreadTimes {
  const [cpu = 0, wait = 0] = schedstat.split(' ', 2).map(Number);
  return { cpuMs: cpu / 1e6, waitMs: wait / 1e6 };
}

export function timesOf(thread: string): ThreadTimes {
  return timesIn(read(`${thread}/schedstat`));
}

/** The kernel counts a process's time in steps of this. */
const TICK_MS = 10;
/** By so much the difference of two readings of `processCpuMs` may be too high: each has four counts. */
export const TICKS_ERROR_MS = 4 * TICK_MS;

/** Of all its threads and of the children that it has waited for, also those that have ended. */
export function processCpuMs(pid: number): number {
  const stat = read(`/proc/${pid}/stat`);
  const ticks = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(11, 15);
  return TICK_MS * ticks.reduce((sum, count) => sum + Number(count), 0);
}

/** How many cores these threads may run on between them. */
export function coresOf(threads: readonly string[]): number {
  const masks = threads.map((thread) => /^Cpus_allowed:\s+(\S+)/m.exec(read(`${thread}/status`))?.[1] ?? '0');
  const all = masks.reduce((mask, one) => mask | BigInt(`0x${one.replaceAll(',', '')}`), 0n);
  return Math.min(all.toString(2).replaceAll('0', '').length || Infinity, availableParallelism());
}

const scratch = Buffer.alloc(128);

/** `timesOf` for a thread that is looked at often: finding its file costs several times as much as reading it. */
export class WatchedThread {
  private fd: number | undefined;

  constructor(readonly thread: string) {}

  get times(): ThreadTimes {
    try {
      this.fd ??= openSync(`${this.thread}/schedstat`, 'r');
      return timesIn(scratch.toString('latin1', 0, readSync(this.fd, scratch, 0, scratch.length, 0)));
    } catch {
      return timesIn('');
    }
  }

  close(): void {
    if (this.fd !== undefined) closeSync(this.fd);
    this.fd = undefined;
  }
}

/** One that has ended stays listed until it is reaped. */
export function isAlive(pid: number): boolean {
  return /\) [^ZX] [^)]*$/.test(read(`/proc/${pid}/stat`));
}

/** On a core, waiting for one, or held by the kernel (for the disk, say). */
export function isBusy(thread: string): boolean {
  const stat = read(`${thread}/stat`);
  return /[RD]/.test(stat.charAt(stat.lastIndexOf(')') + 2));
}

/** Blocked reading standard input, or in an event loop that has no timer and watches it. */
export function awaitsInput(thread: string): boolean {
  const calls = SYSCALLS[process.arch];
  const [call = '', fd = '', , , timeout = ''] = read(`${thread}/syscall`).split(' ');
  if (call === calls?.read) return fd === '0x0';
  if (!calls?.epoll.includes(call) || !timeout.endsWith('ffffffff')) return false;
  return /^tfd:\s+0 /m.test(read(`${thread}/fdinfo/${Number(fd)}`));
}

export function descriptorLimit(): number {
  return Number(/^Max open files\s+(\d+)/m.exec(read('/proc/self/limits'))?.[1] ?? Infinity);
}

/** By process, its session when we first saw it. Reading them all at every look would upset the clocks. */
let sessions = new Map<string, number>();

function sessionOf(pid: string): number {
  const stat = read(`/proc/${pid}/stat`);
  return Number(stat.slice(stat.lastIndexOf(')') + 2).split(' ')[3]);
}

/** The family of a session's leader, and the orphans that are still in its session. */
export function membersOf(leader: number): number[] {
  try {
    const pids = readdirSync('/proc').filter((name) => /^\d/.test(name));
    sessions = new Map(pids.map((pid) => [pid, sessions.get(pid) ?? sessionOf(pid)]));
  } catch {
    // The last list will do.
  }
  const inSession = [...sessions].filter(([pid, session]) => session === leader && sessionOf(pid) === leader);
  return [...new Set([...familyOf(leader).keys(), ...inSession.map(([pid]) => Number(pid))])];
}

function sumMiB(pids: readonly number[], file: string, field: RegExp): number {
  return (
    pids.reduce((sum, pid) => sum + Number(field.exec(read(`/proc/${pid}/${file}`))?.[1] ?? 0), 0) / 1024
  );
}

/** Whether these processes hold more memory than that between them, files aside. Pages that forks share count once. */
export function holdMoreThan(pids: readonly number[], limitMiB: number): boolean {
  // The first sum is quick, and never too low. The second has the kernel walk every page.
  if (sumMiB(pids, 'status', /^RssAnon:\s+(\d+)/m) <= limitMiB) return false;
  return (
    pids.length === 1 || sumMiB(pids, 'smaps_rollup', /^Pss(?:_Anon|(?![^]*^Pss_Anon)):\s+(\d+)/m) > limitMiB
  );
}
