import { basename, dirname } from 'node:path';
import type { Command } from '../run/process-tree';
import { UserError } from '../../core/result';
import { compile } from '../build/compile';
import type { ReadyProgram } from '../build/prepare';
import { expand } from '../languages';
import { runTool } from '../run/run-tool';
import { findProgram } from '../build/tools';

const RERUN_MS = 20_000;
const SANITIZER = { ASAN_OPTIONS: 'handle_abort=1:handle_sigill=1:detect_leaks=0' };

/** On Windows a debug build gives only addresses. They come back as a sanitizer's frames. */
async function framesOfCalls(
  stderr: string,
  { program: binary, cwd }: Command,
  compiler: string,
  signal?: AbortSignal,
): Promise<string> {
  const addresses = [...stderr.matchAll(/^showdown-call (0x\w+)/gm)].map(([, address]) => address!);
  const program =
    addresses.length > 0 &&
    (findProgram('addr2line', cwd, dirname(compiler)) ?? findProgram('addr2line', cwd));
  if (!program) return '';
  const { stdout } = await runTool(
    { program, args: ['-s', '-e', basename(binary), ...addresses], cwd: dirname(binary), env: {} },
    RERUN_MS,
    signal,
  );
  return stdout.replace(/^(?=.)/gm, '#0 0x0 in ? ');
}

/**
 * An optimised program dies without saying where. This feeds its input to a build that does say, and returns that
 * one's standard error. It is empty if there is no such build, or it does not crash.
 */
export async function traceOfDebugBuild(
  start: ReadyProgram,
  input: string,
  signal?: AbortSignal,
): Promise<string> {
  const { debugBuild, cwd, env } = start;
  if (!debugBuild) return '';
  try {
    const { compilation, args } = debugBuild;
    const [program = '', ...rest] = expand(compilation.language.run, {
      out: [(await compile(compilation, { signal })).folder],
    });
    const command = { program, args: [...rest, ...args], cwd, env: { ...env, ...SANITIZER } };
    // Its input stays open: at the end of it, a bot could crash for another reason.
    const { ok, timedOut, stderr } = await runTool(command, RERUN_MS, signal, input);
    if (ok || timedOut) return '';
    return stderr + (await framesOfCalls(stderr, command, compilation.tool[0]!, signal));
  } catch (error) {
    if (error instanceof UserError) return '';
    throw error;
  }
}
