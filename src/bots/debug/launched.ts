// A script under its debugger. Its launcher comes to the stop by itself, and opens a port there.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { shippedPath } from '../../storage/places';
import { seatProgram } from '../seat';
import { OWN_TYPE } from './adapters';
import { ATTACHING, type Debuggee, type DebuggeeOptions, LOOPBACK, offClock, POLL_MS } from './debuggee';
import { type Attachment, type Debuggable, type Debuggers, NoDebugger, PYTHON_EXTENSION } from './debuggers';
import { StatusFile } from './plan';

function attachmentOf(
  { type }: Debuggable,
  { types = [] }: Debuggers,
  name: string,
  port: number,
): Attachment {
  const launchers = join(shippedPath('media', 'launchers'), '**');
  if (type === 'debugpy')
    return {
      ...ATTACHING,
      // What listens on the port is debugpy's own adapter, so the editor can do without the extension.
      ...(types.includes(type) ? { type } : { type: OWN_TYPE, showdownAdapter: { port } }),
      name,
      connect: { host: LOOPBACK, port },
      rules: [{ path: launchers, include: false }],
      redirectOutput: false,
    };
  return {
    ...ATTACHING,
    type,
    name,
    address: LOOPBACK,
    port,
    skipFiles: ['<node_internals>/**', launchers.replaceAll('\\', '/')],
    outputCapture: 'std',
    attachExistingChildren: false,
    autoAttachChildProcesses: false,
    // TypeScript runs under its source's name and line numbers, though not with the same text.
    enableContentValidation: false,
    // Nothing is to be found by searching the workspace for compiled files.
    outFiles: [],
  };
}

function failureOf({ label, start }: Debuggable, { types = [] }: Debuggers, failure: string): UserError {
  if (!types.includes('debugpy'))
    return new NoDebugger(
      PYTHON_EXTENSION,
      `Debugging ${label} needs the extension ${PYTHON_EXTENSION.title}, or the package debugpy in ${start.program}.`,
    );
  const advice = 'Install debugpy for that Python, or name another in the setting showdown.pythonPath.';
  return new UserError(
    printable(`${start.program} could not start debugpy for ${label} (${failure}). ${advice}`),
  );
}

export function seatLaunched(
  bot: Debuggable,
  seed: bigint,
  { plan, debuggers, onLine }: DebuggeeOptions,
): Debuggee {
  const { start, source, type } = bot;
  const status = new StatusFile();
  const library = type === 'debugpy' && debuggers.debugpyLibrary;
  const env = {
    ...start.env,
    SHOWDOWN_DEBUG: status.variableFor(plan),
    ...(library && { SHOWDOWN_DEBUGPY: library }),
  };
  const seated = offClock(seatProgram({ ...start, env }, source, seed, true), onLine);
  return {
    ...seated,
    stop: () => seated.stop().then(() => status.remove()),
    endInput: () => void seated.tree!.stdin.end(),
    reached: () => status.read().reached,
    async attachment(name) {
      for (;;) {
        const ended = seated.tree!.ending !== undefined;
        const { port, failure } = status.read();
        if (failure !== undefined) throw failureOf(bot, debuggers, failure);
        if (ended) return undefined;
        if (port !== undefined) return attachmentOf(bot, debuggers, name, port);
        await sleep(POLL_MS);
      }
    },
  };
}
