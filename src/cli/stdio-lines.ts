// Blocking line I/O, for a built-in bot that runs as an ordinary program.
import { readSync, writeSync } from 'node:fs';
import { errorCode } from '../storage/failure';

/** Someone else's terminal or pipe may be non-blocking. */
function patiently(call: () => number): number {
  for (;;) {
    try {
      return call();
    } catch (error) {
      if (errorCode(error) === 'EOF' || errorCode(error) === 'EPIPE') return 0;
      if (errorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export function* inputLines(): Generator<string, undefined> {
  const chunk = Buffer.alloc(64 * 1024);
  let rest = '';
  for (let length; (length = patiently(() => readSync(0, chunk))) > 0;) {
    const lines = (rest + chunk.toString('latin1', 0, length)).split(/\r?\n/);
    rest = lines.pop()!;
    yield* lines;
  }
  if (rest !== '') yield rest;
}

/** False once nobody is reading. */
export function writeLine(line: string): boolean {
  return patiently(() => writeSync(1, `${line}\n`)) > 0;
}
