// The commands that work through many recorded matches: import and diff.
import type { Command } from 'commander';
import { MAX_SEATS } from '../../core/game';
import { UserError } from '../../core/result';
import { printable, printableLines } from '../../core/text';
import { diffReplays } from '../../jobs/diff';
import { importGames } from '../../jobs/import';
import type { FileFailure } from '../../report/documents';
import { diffText, importText } from '../../report/learning';
import { botOfText } from '../bot-arguments';
import { catchInterrupts } from '../interrupt';
import { addGameOptions, choicesOf, type PlayOptions } from '../options';
import { print, printJson, showProgress, warn } from '../terminal';
import { wholeNumber } from '../values';

const JSON_OPTION = ['--json', 'print one JSON document and nothing else'] as const;

const onProgress = (done: number, total: number): void => showProgress(() => `${done} of ${total}`);

/** One bad file does not stop the rest, but the exit status tells of it. */
function show<Report extends { replays: unknown[]; failures: FileFailure[] }>(
  report: Report,
  textOf: (report: Report) => string,
  json?: boolean,
): void {
  if (json) printJson(report);
  else if (report.replays.length > 0) print(textOf(report));
  for (const { file, message } of report.failures)
    warn(printableLines(message.includes(file) ? message : `${printable(file)}: ${message}`));
  if (report.failures.length > 0) process.exitCode = report.replays.length > 0 ? 1 : 2;
}

export function addImport(program: Command): void {
  const command = program
    .command('import')
    .description("turn games saved from CodinGame's site into replays; never contacts the site")
    .usage('--game GAME [--league N] --out PATH FILE...')
    .argument('<file...>', "the site's JSON; a folder stands for the files in it")
    .requiredOption('--out <path>', 'a folder, or for one game a .showdown file')
    .option(...JSON_OPTION)
    .action(async (files: string[], options: PlayOptions & { out: string }) => {
      if (options.game === undefined)
        throw new UserError("The site's files do not say which game they are of. Name it with --game.");
      show(
        await importGames({ files, out: options.out, onProgress }, choicesOf(options, catchInterrupts())),
        importText,
        options.json,
      );
    });
  addGameOptions(command);
}

export function addDiff(program: Command): void {
  program
    .command('diff')
    .description('find the first turn of each replay on which a bot now answers differently')
    .argument('<bot>', 'as one argument')
    .argument('<replay...>', 'a .showdown file; a folder stands for those in it')
    .option('--seat <n>', "from 0 (default: the bot's own)", wholeNumber(0, MAX_SEATS - 1))
    .option(...JSON_OPTION)
    .action(async (bot: string, replays: string[], options: PlayOptions & { seat?: number }) => {
      const request = { bot: botOfText(bot), replays, seat: options.seat, onProgress };
      show(await diffReplays(request, choicesOf(options, catchInterrupts())), diffText, options.json);
    });
}
