// Pauses a Node bot in its own code, through an inspector session inside its process. A debugger that attaches then
// finds it stopped there, and has seen none of the steps that led to it.
'use strict';
const fs = require('node:fs');
const { Session } = require('node:inspector');
const { sep } = require('node:path');
const { fileURLToPath } = require('node:url');

/** How many places for breakpoints the inspector lists at a time. */
const PAGE = 1000;

class Pauser {
  session = new Session();
  /** The bot's own scripts, by id. */
  paths = new Map();

  constructor(onOwnScript) {
    this.session.connect();
    this.session.on('Debugger.scriptParsed', ({ params: { scriptId, url } }) => {
      const path = url.startsWith('file:') ? fileURLToPath(url) : url;
      if (path.startsWith(__dirname + sep) || /[\\/]node_modules[\\/]/.test(path)) return;
      if (path.startsWith('node:') || !fs.existsSync(path)) return;
      this.paths.set(scriptId, path);
      onOwnScript?.(scriptId);
    });
    this.ask('Debugger.enable');
  }

  /** A session on this thread answers at once. */
  ask(method, params) {
    let answer;
    this.session.post(method, params, (_error, result) => (answer = result));
    return answer;
  }

  textOf({ scriptId, lineNumber }) {
    return fs.readFileSync(this.paths.get(scriptId), 'utf8').split('\n')[lineNumber] ?? '';
  }

  isOwn(location) {
    const path = this.paths.get(location.scriptId);
    if (!path) return false;
    // TypeScript's build puts statements of its own on line 1, whatever the source has there.
    const added = location.lineNumber === 0 && /ts$/.test(path);
    return !(added && /^\s*(\/[/*]|#!|$)/.test(this.textOf(location)));
  }

  /** Calls `there` while the bot is paused. It stays so afterwards only if a debugger has attached. */
  handOver(there) {
    this.session.removeAllListeners();
    // Node would otherwise still count on a resumption from our last step, and swallow the debugger's first.
    this.ask('Debugger.resume');
    there();
  }
}

/** Stepping through Node's module loader would take seconds, so every statement gets a breakpoint. */
function pauseOnEntry(there) {
  const breakpoints = [];
  const pauser = new Pauser((scriptId) => {
    for (let start = { scriptId, lineNumber: 0, columnNumber: 0 }; ;) {
      const locations = pauser.ask('Debugger.getPossibleBreakpoints', { start })?.locations ?? [];
      for (const location of locations.filter((each) => pauser.isOwn(each)))
        breakpoints.push(pauser.ask('Debugger.setBreakpoint', { location })?.breakpointId);
      if (locations.length < PAGE) return;
      start = { ...locations.at(-1), columnNumber: locations.at(-1).columnNumber + 1 };
    }
  });
  pauser.session.on('Debugger.paused', () => {
    for (const breakpointId of breakpoints) pauser.ask('Debugger.removeBreakpoint', { breakpointId });
    pauser.handOver(there);
  });
}

/** In `n = Number(readline())` and in `for await (const n of lines)`, the first stop is before `n` has its value. */
function isStillReading(pauser, start, reader) {
  if (!reader) return /^\s*for await\b.*\)\s*{?\s*$/.test(pauser.textOf(start));
  if (reader.scriptId !== start.scriptId || reader.lineNumber !== start.lineNumber) return false;
  const end = { ...start, columnNumber: start.columnNumber + 1 };
  return pauser.ask('Debugger.getPossibleBreakpoints', { start, end })?.locations[0]?.type === 'call';
}

function pauseOnNextStatement(afterRead, there) {
  const pauser = new Pauser();
  let reader;
  pauser.session.on('Debugger.paused', ({ params: { callFrames } }) => {
    const locations = callFrames.map(({ location }) => location);
    const own = locations.find((location) => pauser.isOwn(location));
    if (own !== locations[0]) {
      reader ??= own;
      // With none of the bot's code on the stack, it is about to be called back.
      return pauser.ask(own ? 'Debugger.stepOut' : 'Debugger.stepInto');
    }
    const reading = afterRead && isStillReading(pauser, own, reader);
    afterRead = false;
    return reading ? pauser.ask('Debugger.stepInto') : pauser.handOver(there);
  });
  // eslint-disable-next-line no-debugger
  debugger;
}

module.exports = { pauseOnEntry, pauseOnNextStatement };
