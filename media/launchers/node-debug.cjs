// Opens a Node bot to a debugger, at the moment that the plan names. See src/bots/debug/plan.ts.
'use strict';
const fs = require('node:fs');
const inspector = require('node:inspector');
const { pauseOnEntry, pauseOnNextStatement } = require('./node-pause.cjs');

const OUT_OF_INPUT = '[Showdown] The bot reads on, but the recording has no more input.\n';

function awaitDebugger(status) {
  inspector.open(0, '127.0.0.1');
  fs.appendFileSync(status, `port ${new URL(inspector.url()).port}\n`);
  inspector.waitForDebugger();
}

/** Calls `onLines` with the number of lines in each write to standard output, once it is written. */
function watchOutput(onLines) {
  const counted = (data, result) => {
    onLines(Buffer.from(data).toString('latin1').split('\n').length - 1);
    return result;
  };
  const { write } = process.stdout;
  process.stdout.write = function (data, ...rest) {
    return counted(data, write.call(this, data, ...rest));
  };
  const { writeSync } = fs;
  fs.writeSync = (fd, data, ...rest) =>
    fd === 1 ? counted(data, writeSync(fd, data, ...rest)) : writeSync(fd, data, ...rest);
}

/** Calls `onTurn` as the byte at `offset` is handed to the bot. No read spans it, so all before it has been used. */
function watchInput(offset, onTurn) {
  let left = offset;
  const took = (length) => {
    if (left === 0 && length > 0) onTurn();
    left -= length;
    return length;
  };

  const { readSync } = fs;
  fs.readSync = (fd, buffer, ...rest) => {
    if (fd !== 0) return readSync(fd, buffer, ...rest);
    const given = typeof rest[0] === 'number' ? { offset: rest[0], length: rest[1] } : rest[0];
    const { offset: at = 0, length = buffer.byteLength - at } = given ?? {};
    const read = readSync(0, buffer, at, left > 0 ? Math.min(length, left) : length, null);
    if (read > 0 || length === 0) return took(read);
    fs.writeSync(2, OUT_OF_INPUT);
    process.exit();
  };

  // Touching process.stdin changes how it blocks, so that is left to the bot.
  const { get } = Object.getOwnPropertyDescriptor(process, 'stdin');
  let stdin;
  const watched = () => {
    if (stdin) return stdin;
    stdin = get.call(process);
    const { push } = stdin;
    let held;
    stdin.push = (chunk) => {
      if (held) return held.push(chunk) > 0;
      if (chunk && left > 0 && chunk.length > left) {
        held = [chunk.subarray(left)];
        chunk = chunk.subarray(0, left);
        setImmediate(() => {
          const chunks = held;
          held = undefined;
          for (const next of chunks) stdin.push(next);
        });
      }
      took(chunk?.length ?? 0);
      return push.call(stdin, chunk);
    };
    return stdin;
  };
  Object.defineProperty(process, 'stdin', { configurable: true, enumerable: true, get: watched });
}

module.exports = function startDebugging(plan) {
  const [, stop, bytes, lines, status] = /^(\w+) (\d+) (\d+) (.*)$/s.exec(plan);
  if (stop === 'never') return awaitDebugger(status);

  let due = Number(lines);
  const open = () => awaitDebugger(status);
  watchOutput((count) => {
    due -= count;
    if (stop === 'output' && due <= 0 && due + count > 0) pauseOnNextStatement(false, open);
  });
  // A bot that has answered already is past the turn.
  watchInput(Number(bytes), () => {
    if (stop === 'input' && due >= 0) pauseOnNextStatement(true, () => due >= 0 && open());
  });
  if (stop === 'output' && due === 0) pauseOnEntry(open);
};
