// Our ends of a program's real pipes. With a quick bot, Node's usual way to read and write costs more than its turn.
import { writeSync } from 'node:fs';
import { type ConnectOpts, Socket, type SocketConstructorOpts } from 'node:net';
import type { Readable, Writable } from 'node:stream';

export interface Streams {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** A quicker `stdin.write`, only for while `stdin` is writable. */
  write?: (text: string) => void;
}

/** All bytes pass through here, and are copied out at once. Node would take 64 KiB of new memory for each read. */
const scratch = Buffer.alloc(64 * 1024);

function reading(fd: number): Readable {
  const callback = (length: number): boolean => {
    const chunk = Buffer.from(scratch.subarray(0, length));
    if (!stream.readableFlowing || stream.readableLength > 0 || stream.readableEncoding)
      return stream.push(chunk);
    // `push` would do the same, and then spend a tick on asking for more.
    stream.emit('data', chunk);
    return true;
  };
  const options: SocketConstructorOpts & ConnectOpts = {
    fd,
    writable: false,
    onread: { buffer: scratch, callback },
  };
  const stream: Socket = new Socket(options);
  return stream;
}

/** Straight into the pipe. What it cannot take now is left to the stream. */
function writeNow(fd: number, stream: Writable, text: string): void {
  // A character takes at most 3 bytes.
  if (stream.writableLength > 0 || text.length * 3 > scratch.length) return void stream.write(text);
  const length = scratch.write(text);
  let written = 0;
  try {
    written = writeSync(fd, scratch, 0, length);
  } catch {
    // The pipe is full or closed, and the stream knows what to do about either.
  }
  if (written < length) stream.write(Buffer.from(scratch.subarray(written, length)));
}

export function streamsOf([input, output, errors]: readonly [number, number, number]): Streams {
  const stdin = new Socket({ fd: input, readable: false });
  return {
    stdin,
    stdout: reading(output),
    stderr: reading(errors),
    write: (text) => writeNow(input, stdin, text),
  };
}
