import { relative } from 'node:path';
import type { Command } from 'commander';
import { SourceFile } from '../../bots/source/source-file';
import { MAX_SEATS } from '../../core/game';
import { profileReplay } from '../../jobs/profile';
import { profileText } from '../../report/profile';
import { readReplay } from '../../storage/replay-file';
import { botOfText } from '../bot-arguments';
import { catchInterrupts } from '../interrupt';
import { addSandboxOptions, choicesOf, type PlayOptions } from '../options';
import { print, printJson } from '../terminal';
import { wholeNumber } from '../values';

interface Options extends PlayOptions {
  seat?: number;
  turn?: number;
  bot?: string;
}

async function run(file: string, options: Options): Promise<void> {
  const bot = options.bot === undefined ? undefined : botOfText(options.bot);
  const report = await profileReplay(
    readReplay(file),
    { ...options, bot },
    choicesOf(options, catchInterrupts()),
  );
  const textAt = (path: string, line: number): string =>
    SourceFile.read(path, 'generic')?.text.split('\n')[line - 1] ?? '';
  if (options.json) printJson(report);
  else print(profileText(report, (path) => relative('.', path), textAt));
}

export function addProfile(program: Command): void {
  const command = program
    .command('profile')
    .description("run a replay's bot on its recorded input, and say where its time goes")
    .argument('<replay>', 'a .showdown file. This starts the program that it names')
    .option(
      '--seat <n>',
      'from 0 (default: the one that timed out, else the first program)',
      wholeNumber(0, MAX_SEATS - 1),
    )
    .option('--turn <n>', 'only this turn', wholeNumber(0, 1e9))
    .option('--bot <bot>', 'another bot than the one that played')
    .option('--json', 'print one JSON document and nothing else')
    .action(run);
  addSandboxOptions(command);
}
