// Node gives a child sockets, not pipes, and Linux cannot open a socket by name. Bots that use /dev/stdin or
// /dev/stderr would fail here and nowhere else, so on Linux they get real pipes.
import { execFileSync } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Pipe {
  read: number;
  write: number;
}

/** Making pipes takes a process, so they are made many at a time, and more once they are in demand. */
const [FIRST_BATCH, LATER_BATCH] = [6, 96];

const spare: Pipe[] = [];
let batch = FIRST_BATCH;
let available = process.platform === 'linux';

function makeBatch(): void {
  const folder = mkdtempSync(join(tmpdir(), 'showdown-'));
  try {
    const paths = Array.from({ length: batch }, (_, index) => join(folder, String(index)));
    execFileSync('mkfifo', paths, { stdio: 'ignore' });
    for (const path of paths) {
      // Opening for reading would wait for a writer. Starting a child makes its end blocking again.
      const read = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
      spare.push({ read, write: openSync(path, constants.O_WRONLY) });
    }
    batch = LATER_BATCH;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** For standard input, output and error. Undefined where Node's own will have to do. */
export function takePipes(): [Pipe, Pipe, Pipe] | undefined {
  try {
    if (available && spare.length < 3) makeBatch();
  } catch {
    available = false;
  }
  return spare.length < 3 ? undefined : [spare.pop()!, spare.pop()!, spare.pop()!];
}

export function closeEnds(ends: readonly number[]): void {
  for (const end of ends) closeSync(end);
}
