// Which bots can be debugged, and how the editor attaches to each.
import { join } from 'node:path';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { shippedPath } from '../../storage/places';
import type { ReadyBot } from '../build/prepare';
import { type Bot, type CommandOrigin, type FileOrigin, scriptOf } from '../find/bot';

const LOOPBACK = '127.0.0.1';

export type DebuggerType = 'node' | 'debugpy';

/** What the editor has beyond its built-in JavaScript debugger. */
export interface Debuggers {
  /** Set if it can attach to debugpy. Without `library`, the bot's Python must have the package itself. */
  debugpy?: { library?: string };
}

/** A debug configuration, as in launch.json. */
export interface Attachment {
  type: DebuggerType;
  request: 'attach';
  name: string;
  [option: string]: unknown;
}

export class NoDebugger extends UserError {
  constructor(
    readonly lack: 'debugger' | 'extension' | 'program',
    message: string,
  ) {
    super(printable(message));
  }
}

const BY_LANGUAGE: Readonly<Record<string, DebuggerType>> = {
  javascript: 'node',
  typescript: 'node',
  python: 'debugpy',
};

function unsupported(label: string, reason: string): NoDebugger {
  const message = `Showdown can start a debugger for JavaScript, TypeScript and Python bots, and ${label} ${reason}.`;
  return new NoDebugger('debugger', message);
}

/** Refuses what is plain before a build, which could take long. */
export function checkDebuggable({ label, origin }: Bot, { debugpy }: Debuggers): FileOrigin | CommandOrigin {
  if (origin.kind === 'builtin')
    throw new NoDebugger('program', `${label} is built in, so it has no source to debug.`);
  const language = scriptOf(origin)?.language;
  if (!language) throw unsupported(label, 'is a command that names no such source file');
  const type = BY_LANGUAGE[language.id];
  if (!type) throw unsupported(label, `is written in ${language.title}`);
  if (type === 'debugpy' && !debugpy)
    throw new NoDebugger('extension', `Debugging ${label} needs the Python Debugger extension.`);
  return origin;
}

/** The launchers that trace a bot are the ones that open it to a debugger. */
export function debuggerOf({ start }: ReadyBot, { debugpy }: Debuggers): DebuggerType | undefined {
  const type = start.kind === 'program' && start.tracing ? BY_LANGUAGE[start.language ?? ''] : undefined;
  return type === 'debugpy' && !debugpy ? undefined : type;
}

export function requireDebugger(bot: ReadyBot, debuggers: Debuggers): DebuggerType {
  const type = debuggerOf(bot, debuggers);
  if (!type) throw unsupported(bot.label, 'is started in a way that it cannot hook into');
  return type;
}

export function attachmentOf(type: DebuggerType, name: string, port: number): Attachment {
  const launchers = join(shippedPath('media', 'launchers'), '**');
  // The bot's streams belong to the referee, which shows them itself.
  const common = { type, request: 'attach', name, internalConsoleOptions: 'neverOpen' } as const;
  if (type === 'debugpy') {
    const rules = [{ path: launchers, include: false }];
    return { ...common, connect: { host: LOOPBACK, port }, rules, redirectOutput: false };
  }
  return {
    ...common,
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
