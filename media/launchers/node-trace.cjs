// Notes where a Node bot prints, and where it is when it times out. See src/bots/trace/trace-file.ts.
'use strict';
const fs = require('node:fs');
const { isMainThread, Worker, workerData } = require('node:worker_threads');

const MAX_BYTES = 16 * 2 ** 20;
const HOOK = 'showdown.notePlace';

const hex = (data) => Buffer.from(data).toString('hex');

function callSites() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_error, sites) => sites, stackTraceLimit: 20 });
  const sites = new Error().stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return sites.flatMap((site) => {
    const file = site.getFileName() || 'node:';
    if (file.startsWith('node:') || file.startsWith(__dirname)) return [];
    return [
      hex(file.startsWith('file:') ? require('node:url').fileURLToPath(file) : file),
      site.getLineNumber(),
    ];
  });
}

/** Returns a function that notes the present place, if the referee has asked for it. */
function startTracing(path, onClock) {
  const trace = fs.openSync(path, 'a');
  let room = MAX_BYTES;
  const noted = new Set();
  const note = (kind, data) => {
    try {
      for (const file of Object.keys(require.cache).filter((one) => !noted.has(one))) {
        noted.add(file);
        fs.writeSync(trace, `load ${hex(file)}\n`);
      }
      room -= fs.writeSync(trace, `${[kind, hex(data), ...callSites()].join(' ')}\n`);
    } catch {
      room = 0;
    }
  };

  const { write } = process.stdout;
  process.stdout.write = function (data, ...rest) {
    if (room > 0) note('print', data);
    return write.call(this, data, ...rest);
  };
  const { writeSync } = fs;
  fs.writeSync = (fd, data, ...rest) => {
    if (fd === 1 && room > 0) note('print', data);
    return writeSync(fd, data, ...rest);
  };

  // With no code of its own running and no timer set, only input can wake a bot.
  const isIdle = () => callSites().length === 0 && !process.getActiveResourcesInfo().includes('Timeout');
  const notePlace = (reading) =>
    fs.existsSync(`${path}.ask`) && note('at', reading || isIdle() ? 'input' : '');
  if (!onClock) return notePlace;
  Object.defineProperty(process, Symbol.for(HOOK), { value: notePlace });
  new Worker(__filename, { workerData: path, execArgv: [], stdout: true, stderr: true })
    .on('error', () => {})
    .unref();
  return notePlace;
}

/** A busy main thread runs no callback, but the inspector can interrupt it. */
function answerWhenAsked(path) {
  const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  while (!fs.existsSync(`${path}.ask`)) sleep(5);
  const session = new (require('node:inspector').Session)();
  session.connectToMainThread();
  session.post('Runtime.evaluate', { expression: `process[Symbol.for('${HOOK}')]()` });
  sleep(Infinity);
}

if (isMainThread) module.exports = startTracing;
else answerWhenAsked(workerData);
