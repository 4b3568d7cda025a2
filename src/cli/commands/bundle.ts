import { relative } from 'node:path';
import { type Command, Option } from 'commander';
import { UserError } from '../../core/result';
import { printable, printableLines } from '../../core/text';
import { bundleBot } from '../../jobs/bundle';
import { type Rebundled, watchBundle } from '../../jobs/bundle-again';
import { tellBundle } from '../../report/bundle';
import type { BundleReport } from '../../report/documents';
import { botOfText } from '../bot-arguments';
import { catchInterrupts } from '../interrupt';
import { addGameOptions, addPlayOptions, choicesOf, type PlayOptions } from '../options';
import { clearProgress, printJson, warn } from '../terminal';

type Options = PlayOptions & { out?: string; watch?: boolean };

function tell(report: BundleReport): void {
  const { text, failure, warnings } = report;
  clearProgress();
  if (text !== undefined) process.stdout.write(text);
  for (const warning of warnings) warn(warning);
  warn(tellBundle(report));
  if (failure) warn(printable(`It can be read in ${failure.file}${failure.line ? `:${failure.line}` : ''}`));
}

function tellAgain({ report, problems }: Rebundled, out: string): void {
  clearProgress();
  if (report && !report.failure) tell(report);
  for (const { message, location } of problems) {
    const place = location && `${relative('', location.file)}:${location.line}:${location.column}`;
    // As a compiler would, so that an editor's task can pick it up.
    if (place) process.stderr.write(`${printable(place)}: error: ${printableLines(message)}\n`);
    else warn(printableLines(message));
  }
  warn(
    printable(
      `${out} ${problems.length > 0 ? 'was left as it was' : 'is up to date'}. Waiting for a change.`,
    ),
  );
}

async function bundle(text: string, options: Options): Promise<void> {
  const { out, json, seed, watch } = options;
  const [bot, signal] = [botOfText(text), catchInterrupts()];
  const choices = { ...choicesOf(options, signal), signal };
  if (watch) {
    if (out === undefined) throw new UserError('--watch needs --out, the file to keep up to date.');
    return watchBundle({ bot, out, seed }, choices, (result) => tellAgain(result, out));
  }
  const report = await bundleBot({ bot, out, seed }, choices);
  if (report.failure) process.exitCode = 1;
  if (json) printJson(report);
  else tell(report);
}

export function addBundle(program: Command): void {
  const command = program
    .command('bundle')
    .description('make one file of a project, to paste into CodinGame')
    .argument('<bot>', 'as one argument: its main file, manifest, folder or name')
    .option('--out <file>', 'where to write it (default: standard output)')
    .addOption(new Option('--watch', 'write it again whenever the bot changes').conflicts('json'))
    .action(bundle);
  addPlayOptions(addGameOptions(command), '1');
}
