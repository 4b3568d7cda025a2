import type { Command } from 'commander';
import { bundleBot } from '../../jobs/bundle';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { bundleLanguageOf } from '../../bots/bundle';
import { findBot, likelyFilesOf } from '../../bots/find/bot';
import { languageOfPath, LANGUAGES } from '../../bots/languages';
import { tellBundle } from '../../report/bundle';
import { writeAtomically } from '../../storage/files';
import { checkOutputs } from '../../storage/outputs';
import { botOfText } from '../bot-arguments';
import { catchInterrupts } from '../interrupt';
import { addGameOptions, addPlayOptions, choicesOf, type PlayOptions } from '../options';
import { clearProgress, printJson, warn } from '../terminal';

async function bundle(bot: string, options: PlayOptions & { out?: string }): Promise<void> {
  const { out, json, seed = 1n } = options;
  const ref = botOfText(bot);
  const found = findBot(ref);
  const language = bundleLanguageOf(found);
  const outputs = out === undefined ? [] : [{ kind: 'bundle', path: out, option: '--out' } as const];
  const sources = likelyFilesOf(found.origin).map(({ path }) => path);
  await checkOutputs(outputs, sources, ref.cwd);
  if (out !== undefined && (languageOfPath(LANGUAGES, out) ?? language) !== language)
    throw new UserError(
      printable(
        `The bundle is in ${language.title}, so give --out a name that ends with ${language.extensions[0]!}.`,
      ),
    );

  const result = await bundleBot(ref, { ...choicesOf(options, catchInterrupts()), seed });
  const { text, failure, warnings, files } = result;
  if (text !== undefined && out !== undefined) {
    // Only now are all its files known, and one may be empty.
    await checkOutputs(outputs, files, ref.cwd);
    await writeAtomically(out, text);
  }
  if (failure) process.exitCode = 1;
  if (json) {
    printJson({ ...result, seed: String(seed), text: out === undefined ? text : undefined });
    return;
  }
  clearProgress();
  if (text !== undefined && out === undefined) process.stdout.write(text);
  for (const warning of warnings) warn(warning);
  warn(tellBundle(result));
  if (failure) warn(printable(`It can be read in ${failure.file}${failure.line ? `:${failure.line}` : ''}`));
}

export function addBundle(program: Command): void {
  const command = program
    .command('bundle')
    .description('make one file of a project, to paste into CodinGame')
    .argument('<bot>', 'as one argument: its main file, manifest, folder or name')
    .option('--out <file>', 'where to write it (default: standard output)')
    .action(bundle);
  addPlayOptions(addGameOptions(command), '1');
}
