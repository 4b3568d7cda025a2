// Node gives a child sockets, not pipes, and Linux cannot open a socket by name. Bots that use /dev/stdin or
// /dev/stderr would fail here and nowhere else, so on Linux they get real pipes.
import { execFileSync, spawnSync } from 'node:child_process';
import { closeSync, constants, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { troubleStarting } from './trouble';
import { descriptorLimit } from './procfs';
import { errorCode } from '../../storage/failure';
import { makeScratch } from '../../storage/scratch';

export interface Pipe {
  read: number;
  write: number;
}

/** Making pipes takes a process, so they are made many at a time, and more once they are in demand. */
const [FIRST_BATCH, LATER_BATCH] = [6, 96];
/** Spare pipes take at most this share of the descriptors that we may have. */
const SHARE = 1 / 4;

const spare: Pipe[] = [];
let batch = FIRST_BATCH;
/** Where pipes can be made. They take no room, but the folder must be writable. */
const places = process.platform === 'linux' ? [tmpdir, () => '/dev/shm'] : [];

function makeBatch(place: string): void {
  const folder = makeScratch(place);
  try {
    const paths = Array.from({ length: batch }, (_, index) => join(folder, String(index)));
    execFileSync('mkfifo', paths, { stdio: 'ignore' });
    for (const path of paths) {
      // Opening for reading would wait for a writer. Starting a child makes its end blocking again.
      const read = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
      spare.push({ read, write: openSync(path, constants.O_WRONLY) });
    }
    batch = Math.max(FIRST_BATCH, Math.min(LATER_BATCH, Math.floor((descriptorLimit() * SHARE) / 2)));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** For standard input, output and error. Undefined where Node's own will have to do. */
export function takePipes(program: string): [Pipe, Pipe, Pipe] | undefined {
  while (spare.length < 3 && places.length > 0) {
    try {
      makeBatch(places[0]!());
    } catch (error) {
      const trouble = errorCode(error) !== 'ENOSPC' && troubleStarting(program, error);
      if (trouble) throw trouble;
      places.shift();
    }
  }
  return spare.length < 3 ? undefined : [spare.pop()!, spare.pop()!, spare.pop()!];
}

/** Whether that could be done. */
export function makeNamedPipes(paths: readonly string[]): boolean {
  return spawnSync('mkfifo', paths, { stdio: 'ignore' }).status === 0;
}

export function closeEnds(ends: readonly number[]): void {
  for (const end of ends) closeSync(end);
}
