import { UserError } from '../../core/result';
import { listOf, printable } from '../../core/text';
import { languageCalled } from '../languages';
import type { Language } from '../languages/language';
import { toolchainOf } from '../languages/toolchains';
import { MissingTool, noProgram } from './failure';
import { findProgram, probeTool, type ToolChoices } from './tools';
import type { Variables } from './tracked';

/** The words that start a language's compiler or interpreter, for a bot whose first file is `file`. */
export async function findTool(
  language: Language,
  cwd: string,
  choices: ToolChoices,
  file: string,
  variables?: Variables,
): Promise<string[]> {
  const chosen = choices[language.id];
  const isUsual = !chosen && language.tools === languageCalled(language.id)?.tools;
  const preferred = isUsual ? toolchainOf(language).preferredTool?.(file, choices) : undefined;
  const choice = preferred?.word ?? chosen;
  const candidates = choice ? [[choice]] : language.tools;
  if (candidates.length === 0) return [];
  for (const [word = '', ...args] of candidates) {
    const program = findProgram(word, cwd);
    if (!program) continue;
    if (!language.probe) return [program, ...args];
    const real = await probeTool(program, [...args, ...language.probe], cwd, variables);
    if (real) return [real];
  }
  if (preferred?.failure) throw new UserError(printable(preferred.failure));
  const tried = listOf(
    candidates.map((words) => words.join(' ')),
    'or',
  );
  const message = `${language.title} bots need ${tried}, which could not be found or run. ${language.install}`;
  const words = candidates.map(([word]) => word!);
  throw language.folders && !chosen ? noProgram(words[0]!, message) : new MissingTool(words, message);
}
