// Loaded before every JavaScript and TypeScript bot. It adds CodinGame's globals and seeds Math.random, and changes nothing else.
'use strict';
const fs = require('node:fs');
const { StringDecoder } = require('node:string_decoder');
const { isMainThread } = require('node:worker_threads');

/** Output must not wait in a queue while the bot blocks in readline(). */
function block(stream) {
  stream._handle?.setBlocking?.(true);
}

const chunk = Buffer.allocUnsafe(64 * 1024);
const decoder = new StringDecoder();
let pending = '';
let from = 0;
let notePlace = () => {};

/** Waits for more input. False at its end. */
function fill() {
  for (;;) {
    try {
      const length = fs.readSync(0, chunk);
      pending = pending.slice(from) + decoder.write(chunk.subarray(0, length));
      from = 0;
      return length > 0;
    } catch (error) {
      if (error.code === 'EOF') return false;
      if (error.code !== 'EAGAIN') throw error;
      // Something has touched process.stdin, which made it non-blocking.
      block(process.stdin);
    }
  }
}

/** The next line of input, or null at its end. */
function readline() {
  let end;
  while ((end = pending.indexOf('\n', from)) < 0) {
    if (fill()) continue;
    // Ending the input is how the referee gets a blocked bot to say where it is.
    notePlace(true);
    const last = pending;
    pending = '';
    return last === '' ? null : last;
  }
  const line = pending.slice(from, pending[end - 1] === '\r' ? end - 1 : end);
  from = end + 1;
  return line;
}

/** The sfc32 generator. V8's own takes a seed only as a flag, which would void Node's code cache and slow every start. */
function seededRandom(seed) {
  const state = Int32Array.of(0, seed, 0, 1);
  const next = () => {
    const b = state[1];
    const c = state[2];
    const result = (state[0] + b + state[3]++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    return result;
  };
  for (let round = 0; round < 15; round++) next();
  return function random() {
    return ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
  };
}

if (isMainThread) {
  // A child that the bot forks is not a bot.
  const at = process.execArgv.findIndex((word) => word.endsWith('node.cjs'));
  if (at > 0) process.execArgv.splice(at - 1, 2);

  block(process.stdout);
  block(process.stderr);
  const trace = process.env.SHOWDOWN_TRACE;
  delete process.env.SHOWDOWN_TRACE;
  const debug = process.env.SHOWDOWN_DEBUG;
  delete process.env.SHOWDOWN_DEBUG;
  if (trace) notePlace = require('./node-trace.cjs')(trace, !debug);
  const watch = process.env.SHOWDOWN_WATCH;
  delete process.env.SHOWDOWN_WATCH;
  if (watch) require('./node-watch.cjs')(watch);
  const sample = process.env.SHOWDOWN_SAMPLE;
  delete process.env.SHOWDOWN_SAMPLE;
  if (sample) require('./node-sample.cjs')(sample);
  Math.random = seededRandom(Number(process.env.SHOWDOWN_SEED));
  globalThis.readline = readline;
  globalThis.print = (...values) => void process.stdout.write(`${values.join(' ')}\n`);
  globalThis.printErr = (...values) => void process.stderr.write(`${values.join(' ')}\n`);
  fs.writeSync(2, '\0showdown:ready\0');
  if (debug) require('./node-debug.cjs')(debug);
}
