// Profiles a Node bot with V8's own profiler, between two of its lines of output. See src/bots/sample/samples.ts.
'use strict';
const fs = require('node:fs');
const { Session } = require('node:inspector');
const { fileURLToPath } = require('node:url');
const { isMainThread, Worker, workerData } = require('node:worker_threads');

const HOOK = 'showdown.stopSampling';

const hex = (text) => Buffer.from(text).toString('hex');
const fileOf = ({ url }) => (url.startsWith('file:') ? fileURLToPath(url) : url);

/** V8 has lines only for the innermost function. For a caller, the first mention of the function that it called must do. */
function lineOfCall(caller, called) {
  const lines = fs.existsSync(fileOf(caller)) ? fs.readFileSync(fileOf(caller), 'utf8').split('\n') : [];
  const name = called.functionName.split(/[. ]/).at(-1);
  const found = lines.findIndex(
    (text, index) => index >= caller.lineNumber && name && text.includes(`${name}(`),
  );
  return 1 + (found < 0 ? caller.lineNumber : found);
}

/** `callers` are the frames that lead to this node, innermost first. */
function recordsOf(nodes, node, callers) {
  const { callFrame, positionTicks = [], children = [] } = node;
  const frameAt = (line) => [hex(fileOf(callFrame)), line, hex(callFrame.functionName)];
  // A function of V8's own has no file. Its ticks have the lines of the script that called it.
  const framesAt = (line) =>
    callFrame.url
      ? [frameAt(line), ...callers]
      : callers.map((frame, index) => (index === 0 ? frame.with(1, line) : frame));
  const isIdle = callFrame.functionName === 'read' || callFrame.functionName === 'readSync';
  const own = positionTicks.map(({ line, ticks }) =>
    ['sample', ticks, Number(isIdle), ...framesAt(line).flat()].join(' '),
  );
  const inner = children.flatMap((id) => {
    const child = nodes.get(id);
    return recordsOf(
      nodes,
      child,
      callFrame.url ? [frameAt(lineOfCall(callFrame, child.callFrame)), ...callers.slice(0, 30)] : callers,
    );
  });
  return [...own, ...inner];
}

function startSampling(order) {
  const [, interval, from, to, path] = /^(\d+) (\d+) (\d+) (.*)/.exec(order);
  const session = new Session();
  const { writeSync } = fs;
  let state = 'waiting';
  const start = () => {
    state = 'sampling';
    session.connect();
    session.post('Profiler.enable');
    session.post('Profiler.setSamplingInterval', { interval: Number(interval) });
    session.post('Profiler.start');
  };
  const stop = () => {
    if (state !== 'sampling') return;
    state = 'over';
    session.post('Profiler.stop', (_error, { profile: { nodes } }) => {
      const records = recordsOf(new Map(nodes.map((node) => [node.id, node])), nodes[0], []);
      writeSync(fs.openSync(path, 'a'), `${[...records, 'end'].join('\n')}\n`);
    });
  };

  let printed = 0;
  const count = (data) => {
    printed += String(data).split('\n').length - 1;
    if (printed >= to) stop();
    else if (printed >= from && state === 'waiting') start();
  };
  const { write } = process.stdout;
  process.stdout.write = function (data, ...rest) {
    count(data);
    return write.call(this, data, ...rest);
  };
  fs.writeSync = (fd, data, ...rest) => {
    if (fd === 1) count(data);
    return writeSync(fd, data, ...rest);
  };
  process.on('exit', stop);
  Object.defineProperty(process, Symbol.for(HOOK), { value: stop });
  new Worker(__filename, { workerData: path, execArgv: [], stdout: true, stderr: true }).unref();
  count('');
}

/** A busy main thread runs no callback, but the inspector can interrupt it. */
function stopWhenAsked(path) {
  const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  while (!fs.existsSync(`${path}.ask`)) sleep(10);
  const session = new Session();
  session.connectToMainThread();
  session.post('Runtime.evaluate', { expression: `process[Symbol.for('${HOOK}')]()` });
  sleep(Infinity);
}

if (isMainThread) module.exports = startSampling;
else stopWhenAsked(workerData);
