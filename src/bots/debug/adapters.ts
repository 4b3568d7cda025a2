// Finds a debugger for compiled code that speaks the Debug Adapter Protocol, and says how the editor attaches it.
import { readdirSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { UserError } from '../../core/result';
import type { MaybePromise } from '../../core/session';
import { printable } from '../../core/text';
import { isFile, isFolder } from '../../storage/files';
import type { ReadyProgram } from '../build/prepare';
import { findProgram } from '../build/tools';
import { ProcessTree } from '../run/process-tree';
import { runTool } from '../run/run-tool';
import type { Debuggers } from './debuggers';

const ASK_MS = 30_000;
/** It has what shows a std::string as its text. A gdb that is not the system's own would not look there. */
const SYSTEM_SCRIPTS = '/usr/share/gdb/auto-load';

/** The debug type that Showdown contributes, for adapters that no extension brings. */
export const OWN_TYPE = 'showdown';

/** An adapter that the editor starts on its standard streams, or one that listens already. */
export type Adapter = { program: string; args: string[] } | { port: number };

/** The part of a debug configuration that attaches to a process. */
export type Attach = (
  pid: number,
  program: string,
) => MaybePromise<{ type: string; [option: string]: unknown }>;

const isDelve = (path: string): boolean => basename(path).startsWith('dlv');

async function outputOf(word: string, args: string[], cwd: string): Promise<string | undefined> {
  const program = findProgram(word, cwd);
  const run = program && (await runTool({ program, args, cwd, env: {} }, ASK_MS));
  return run && run.ok ? run.stdout.trim() : undefined;
}

/** Where Rust keeps the scripts that show a Vec or a String as what it holds. */
async function rustScripts({ language, cwd }: ReadyProgram): Promise<string | undefined> {
  const root = language === 'rust' ? await outputOf('rustc', ['--print', 'sysroot'], cwd) : undefined;
  const folder = root && join(root, 'lib', 'rustlib', 'etc');
  return folder && isFolder(folder) ? folder : undefined;
}

async function gdb(start: ReadyProgram, word = 'gdb'): Promise<Attach | undefined> {
  const { cwd } = start;
  // One from before version 14, or without Python, refuses the interpreter.
  if ((await outputOf(word, ['-nx', '-q', '-i', 'dap'], cwd)) === undefined) return undefined;
  const scripts = await rustScripts(start);
  const forRust = scripts && [
    ...['-d', scripts, '-iex', `add-auto-load-safe-path ${scripts}`],
    ...['-iex', `python import sys; sys.path.append(${JSON.stringify(scripts)})`],
  ];
  const settings = [
    'set debuginfod enabled off',
    ...['scripts-directory', 'safe-path'].map((list) => `add-auto-load-${list} ${SYSTEM_SCRIPTS}`),
  ];
  const args = ['-q', '-i', 'dap', ...settings.flatMap((setting) => ['-iex', setting]), ...(forRust || [])];
  const showdownAdapter = { program: findProgram(word, cwd)!, args };
  return (pid, program) => ({ type: OWN_TYPE, showdownAdapter, program, pid });
}

/** Debian and Ubuntu put the version in its name. */
async function lldbProgram(cwd: string): Promise<string | undefined> {
  const numbered = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => (isFolder(folder) ? readdirSync(folder) : []))
    .filter((name) => /^lldb-dap-\d+$/.test(name));
  return (
    ['lldb-dap', ...numbered.sort().reverse()].map((word) => findProgram(word, cwd)).find(Boolean) ??
    (await outputOf('xcrun', ['-f', 'lldb-dap'], cwd))
  );
}

async function lldb(start: ReadyProgram, word?: string): Promise<Attach | undefined> {
  const program = word ? findProgram(word, start.cwd) : await lldbProgram(start.cwd);
  if (!program) return undefined;
  const scripts = await rustScripts(start);
  const loaders = { 'lldb_lookup.py': 'command script import', lldb_commands: 'command source -s 1' };
  const initCommands = Object.entries(loaders).flatMap(([name, command]) =>
    scripts && isFile(join(scripts, name)) ? `${command} ${JSON.stringify(join(scripts, name))}` : [],
  );
  const showdownAdapter = { program, args: [] };
  return (pid, bot) => ({
    type: OWN_TYPE,
    showdownAdapter,
    program: bot,
    pid,
    stopOnEntry: true,
    initCommands,
  });
}

/** CodeLLDB brings its own debugger. Microsoft's C/C++ extension drives a gdb of any age, or on macOS its own lldb. */
function ofExtension({ cwd, language }: ReadyProgram, { types = [] }: Debuggers): Attach | undefined {
  if (types.includes('lldb'))
    return (pid, program) => ({
      type: 'lldb',
      program,
      pid,
      stopOnEntry: true,
      sourceLanguages: [language === 'rust' ? 'rust' : 'cpp'],
    });
  const MIMode = process.platform === 'darwin' ? 'lldb' : findProgram('gdb', cwd) && 'gdb';
  if (!types.includes('cppdbg') || !MIMode) return undefined;
  return (processId, program) => ({ type: 'cppdbg', program, processId, MIMode });
}

/** On macOS, gdb must be signed before it can attach. */
export async function nativeAdapter(start: ReadyProgram, debuggers: Debuggers): Promise<Attach | undefined> {
  const { chosen } = debuggers;
  if (chosen && !isDelve(chosen)) {
    const attach = await (basename(chosen).includes('lldb') ? lldb : gdb)(start, chosen);
    if (attach) return attach;
    throw new UserError(
      printable(
        `The setting showdown.debuggerPath is ${chosen}, which is neither lldb-dap nor gdb 14 or later.`,
      ),
    );
  }
  const [first, second] = process.platform === 'darwin' ? [lldb, gdb] : [gdb, lldb];
  return (await first(start)) ?? (await second(start)) ?? ofExtension(start, debuggers);
}

/** Delve speaks only on a port, which it prints. It ends with its session, or else with us. */
async function portOf(delve: ProcessTree): Promise<number> {
  void delve.ended.then(() => delve.stop());
  delve.stderr.resume();
  for await (const line of createInterface(delve.stdout)) {
    const port = /127\.0\.0\.1:(\d+)/.exec(line)?.[1];
    if (port === undefined) continue;
    setImmediate(() => delve.stdout.resume());
    return Number(port);
  }
  throw new UserError('Delve ended as it started. Install it again.');
}

/** `go install` puts it in a folder that is seldom on the PATH. */
export async function delveAdapter(
  { cwd }: ReadyProgram,
  { chosen = '' }: Debuggers,
): Promise<Attach | undefined> {
  const told = await outputOf('go', ['env', '-json', 'GOPATH', 'GOBIN'], cwd);
  const { GOPATH = '', GOBIN } = JSON.parse(told ?? '{}') as Record<string, string | undefined>;
  const folders = [
    process.env.PATH,
    GOBIN,
    ...GOPATH.split(delimiter).map((path) => path && join(path, 'bin')),
  ];
  const program = findProgram(isDelve(chosen) ? chosen : 'dlv', cwd, folders.filter(Boolean).join(delimiter));
  if (!program) return undefined;
  const args = ['dap', '--listen=127.0.0.1:0', '--check-go-version=false'];
  return async (processId) => {
    const showdownAdapter = { port: await portOf(new ProcessTree({ program, args, cwd, env: {} })) };
    return { type: OWN_TYPE, showdownAdapter, mode: 'local', processId, stopOnEntry: true };
  };
}
