import { basename, dirname } from 'node:path';
import { UserError } from '../../core/result';
import type { ReadyProgram } from '../build/prepare';
import { builtFor } from '../build/rebuild';
import { findProgram } from '../build/tools';
import { removeCopy } from '../manifest/copy';
import { startIn } from '../manifest/relocate';
import { copyOfPast } from '../past/past';
import type { Command } from '../run/process-tree';
import { runTool } from '../run/run-tool';

const RERUN_MS = 20_000;
const SANITIZER = { ASAN_OPTIONS: 'handle_abort=1:handle_sigill=1:detect_leaks=0' };

/** On Windows a debug build gives only addresses. They come back as a sanitizer's frames. */
async function framesOfCalls(
  stderr: string,
  { program: binary, cwd, walls }: Command,
  compiler: string,
  signal?: AbortSignal,
): Promise<string> {
  const addresses = [...stderr.matchAll(/^showdown-call (0x\w+)/gm)].map(([, address]) => address!);
  const program =
    addresses.length > 0 &&
    (findProgram('addr2line', cwd, dirname(compiler)) ?? findProgram('addr2line', cwd));
  if (!program) return '';
  const { stdout } = await runTool(
    { program, args: ['-s', '-e', basename(binary), ...addresses], cwd: dirname(binary), env: {}, walls },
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
  const { compilation, past } = start;
  if (!compilation?.language.purposes?.crash) return '';
  const copy = past && copyOfPast(past);
  try {
    const built = (await builtFor(start, 'crash', { signal }))!;
    const { program, args, cwd, env, walls } = copy ? startIn(copy, built) : built;
    const command = { program, args, cwd, env: { ...env, ...SANITIZER }, walls };
    // Its input stays open: at the end of it, a bot could crash for another reason.
    const { ok, timedOut, stderr } = await runTool(command, RERUN_MS, signal, input);
    if (ok || timedOut) return '';
    return stderr + (await framesOfCalls(stderr, command, compilation.tool[0]!, signal));
  } catch (error) {
    if (error instanceof UserError) return '';
    throw error;
  } finally {
    if (copy) removeCopy(copy);
  }
}
