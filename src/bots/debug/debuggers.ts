// Which bots can be debugged, and with what.
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import type { CompileOptions } from '../build/compile';
import type { ReadyBot, ReadyProgram } from '../build/prepare';
import { builtFor, preloading } from '../build/rebuild';
import type { Bot } from '../find/bot';
import { scriptOf } from '../find/origin';
import { languageCalled } from '../languages';
import type { DebuggerType } from '../languages/language';
import { type Attach, delveAdapter, nativeAdapter } from './adapters';
import { LOOPBACK } from './debuggee';

/** What the editor has beyond its built-in JavaScript debugger. */
export interface Debuggers {
  /** The debug types of its extensions. */
  types?: string[];
  /** The folder of the Python extension's copy of debugpy. Without it, the bot's Python must have the package itself. */
  debugpyLibrary?: string;
  /** The user's choice of gdb, lldb-dap or dlv. */
  chosen?: string;
}

/** How the editor brings a bot that has been held to its turn. See src/extension/debug/entrance.ts. */
export interface Entry {
  /** After it has read its input, at its first statement, or only at the user's breakpoints. */
  stop: 'read' | 'start' | 'never';
  /** The user's own source files. */
  files: string[];
  /** The names that its first function may have. */
  mains: string[];
}

/** A debug configuration, as in launch.json. */
export interface Attachment {
  type: string;
  request: 'attach';
  name: string;
  showdownEntry?: Entry;
  [option: string]: unknown;
}

export interface Extension {
  id: string;
  title: string;
}

export const PYTHON_EXTENSION = { id: 'ms-python.debugpy', title: 'Python Debugger' };
const JAVA_EXTENSION = { id: 'vscjava.vscode-java-debug', title: 'Debugger for Java' };
const LLDB_EXTENSION = { id: 'vadimcn.vscode-lldb', title: 'CodeLLDB' };

export class NoDebugger extends UserError {
  constructor(
    /** An extension is one that would do. */
    readonly lack: 'debugger' | 'program' | Extension,
    message: string,
  ) {
    super(printable(message));
  }
}

function unsupported(label: string, reason: string): NoDebugger {
  return new NoDebugger('debugger', `Showdown cannot start a debugger for ${label}, which ${reason}.`);
}

/** Refuses what is plain before a build, which could take long. */
export function checkDebuggable({ label, origin }: Bot, { types = [] }: Debuggers): void {
  if (origin.kind === 'builtin')
    throw new NoDebugger('program', `${label} is built in, so it has no source to debug.`);
  const language = scriptOf(origin)?.language;
  if (!language) throw unsupported(label, 'is a command that names no source file');
  const type = language.debugger;
  if (!type) throw unsupported(label, `is written in ${language.title}`);
  if (type === 'java' && !types.includes('java'))
    throw new NoDebugger(JAVA_EXTENSION, `Debugging ${label} needs the extension ${JAVA_EXTENSION.title}.`);
}

/** A bot as it is to be started for its debugger. */
export interface Debuggable extends ReadyBot {
  start: ReadyProgram;
  type: DebuggerType;
  /** For compiled code. */
  attach?: Attach;
  /** Where a JVM listens. */
  port?: number;
}

/** A bot that a debugger can follow as it is, with nothing more to install. Its launcher opens it to the debugger. */
export function asDebuggable(bot: ReadyBot, { types = [] }: Debuggers): Debuggable | undefined {
  const { start } = bot;
  if (start.kind !== 'program' || !start.tracing) return undefined;
  const type = languageCalled(start.language ?? '')?.debugger;
  return type === 'node' || (type === 'debugpy' && types.includes(type))
    ? { ...bot, start, type }
    : undefined;
}

async function adapterFor({ label, start, type }: Debuggable, debuggers: Debuggers): Promise<Attach> {
  const attach = await (type === 'delve' ? delveAdapter : nativeAdapter)(start, debuggers);
  if (attach) return attach;
  if (type === 'delve')
    throw new NoDebugger(
      'debugger',
      `Debugging ${label} needs Delve. Install it with "go install github.com/go-delve/delve/cmd/dlv@latest".`,
    );
  throw new NoDebugger(
    LLDB_EXTENSION,
    `Debugging ${label} needs gdb 14 or later, lldb-dap (it comes with lldb 18 or later), or the extension ${LLDB_EXTENSION.title}.`,
  );
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Compiled code is built again, without optimisation. */
export async function makeDebuggable(
  bot: ReadyBot,
  debuggers: Debuggers,
  options: CompileOptions,
): Promise<Debuggable> {
  const { start, label } = bot;
  const type = start.kind === 'program' ? languageCalled(start.language ?? '')?.debugger : undefined;
  const isNative = type === 'native' || type === 'delve';
  if (start.kind !== 'program' || !type || !(isNative ? start.compilation : start.tracing))
    throw unsupported(label, 'is built or started in a way of its own');
  if (type === 'java') {
    // Left to choose, the JVM would print its port among the bot's answers.
    const port = await freePort();
    const agent = `-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=${LOOPBACK}:${port}`;
    return { ...bot, start: { ...start, args: [agent, ...start.args] }, type, port };
  }
  if (!isNative) return { ...bot, start, type };
  const attach = await adapterFor({ ...bot, start, type }, debuggers);
  const built = await builtFor(start, 'debug', options);
  if (!built) throw unsupported(label, 'is built in a way of its own');
  const hold =
    type === 'native' && process.platform !== 'win32' && (await preloading('hold', built, options.signal));
  return { ...bot, start: { ...built, env: { ...built.env, ...hold } }, type, attach };
}
