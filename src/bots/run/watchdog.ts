// Ends our bots when we cannot: after `kill -9`, a crash, or the editor closing. POSIX only.
import { spawn } from 'node:child_process';
import { Socket } from 'node:net';
import type { Writable } from 'node:stream';

/** Each line is the whole list of process groups. The pipe closes when we die, however that happens. */
const SCRIPT = `
trap '' HUP INT TERM
while read -r line; do groups=$line; done
for group in $groups; do kill -9 "-$group"; done`;

const groups = new Set<number>();
let pipe: Writable | undefined;

function start(): Writable | undefined {
  const watchdog = spawn('/bin/sh', ['-c', SCRIPT, 'showdown-watchdog'], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // Null if it could not start. The next bot tries again.
  const input = watchdog.stdin as Writable | null;
  const forget = (): void => {
    if (pipe === input) pipe = undefined;
  };
  watchdog.on('error', forget).on('exit', forget).unref();
  if (input instanceof Socket) input.unref();
  return input?.on('error', forget);
}

function tell(): void {
  pipe ??= start();
  pipe?.write(`${[...groups].join(' ')}\n`);
}

/** Starts the watchdog ahead of a bot, so that the bot is never unwatched for long. */
export function wakeWatchdog(): void {
  pipe ??= start();
}

export function watchGroup(group: number): void {
  groups.add(group);
  tell();
}

/** Ids are reused, so a group that has ended must not stay listed. */
export function forgetGroup(group: number): void {
  if (groups.delete(group)) tell();
}
