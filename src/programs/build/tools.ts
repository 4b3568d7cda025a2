import { resolve } from 'node:path';
import which from 'which';
import { UserError } from '../../core/result';
import { listOf, printable } from '../../core/text';
import { isFile } from '../../storage/files';
import type { Language } from '../languages';
import { runTool } from '../process/run-tool';

const PROBE_MS = 30_000;

/** By language id: the tool that the user has chosen in place of the usual ones. */
export type ToolChoices = Readonly<Record<string, string | undefined>>;

const probed = new Map<string, Promise<string | undefined>>();

/** The executable that a command's first word means. */
export function findProgram(word: string, cwd: string, path = process.env.PATH): string | undefined {
  return which.sync(/[\\/]/.test(word) ? resolve(cwd, word) : word, { nothrow: true, path }) ?? undefined;
}

/** The real program behind a tool, if it runs at all. Asked once, as a shim can take longer than a match. */
export function probeTool(
  program: string,
  args: readonly string[],
  cwd: string,
): Promise<string | undefined> {
  const key = JSON.stringify([program, args]);
  const probe = async (): Promise<string | undefined> => {
    const { ok, stdout } = await runTool({ program, args, cwd, env: {} }, PROBE_MS);
    if (ok && isFile(stdout.trim())) return stdout.trim();
    // The user may install it and try again.
    probed.delete(key);
    return undefined;
  };
  if (!probed.has(key)) probed.set(key, probe());
  return probed.get(key)!;
}

/** The words that start a language's compiler or interpreter. */
export async function findTool(language: Language, cwd: string, choices: ToolChoices): Promise<string[]> {
  const choice = choices[language.id];
  const candidates = choice ? [[choice]] : language.tools;
  if (candidates.length === 0) return [];
  for (const [word = '', ...args] of candidates) {
    const program = findProgram(word, cwd);
    if (!program) continue;
    if (!language.probe) return [program, ...args];
    const real = await probeTool(program, [...args, ...language.probe], cwd);
    if (real) return [real];
  }
  const tried = listOf(
    candidates.map((words) => words.join(' ')),
    'or',
  );
  throw new UserError(
    printable(`${language.title} bots need ${tried}, which could not be found or run. ${language.install}`),
  );
}
