#!/usr/bin/env node
import { type Command, CommanderError } from 'commander';
import { UserError } from '../core/result';
import { printable, printableLines } from '../core/text';
import { SourceError } from '../core/violation';
import { errorCode } from '../storage/failure';
import { interruption } from './interrupt';
import { buildProgram, normaliseArguments } from './program';
import { clearProgress, printBuildFailure, warn } from './terminal';
import { splitWords } from '../bots/find/words';
import { OUTPUT_KINDS, checkOutputFolder, checkOutputs } from '../storage/outputs';
import { languageOfFile } from '../bots/find/program-file';
import { LANGUAGES } from '../bots/languages';
import { isFile } from '../storage/files';
import { sweepScratch } from '../storage/scratch';

const WRONG_CALL = 2;

/** Shows what ended the command, and returns the exit status. */
function explain(error: unknown, json: boolean): number {
  clearProgress();
  if (interruption.status !== undefined) return interruption.status;
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_CALL;
  if (!(error instanceof UserError)) throw error;
  if (error instanceof SourceError) printBuildFailure(error.violations, json);
  warn(printableLines(error.message));
  return WRONG_CALL;
}

/** Each kind of output has an option of its name. Any other word may name a file that is read. */
async function checkOutputsOf(command: Command): Promise<void> {
  const options = command.opts<Record<string, unknown>>();
  const folders = command.options
    .filter(({ flags }) => flags.endsWith('<dir>'))
    .map((option) => option.attributeName());
  for (const key of folders)
    if (typeof options[key] === 'string') await checkOutputFolder(options[key], `--${key}`, key === 'html');
  const outputs = OUTPUT_KINDS.flatMap((kind) => {
    const path = options[kind];
    return typeof path === 'string' && !folders.includes(kind) ? { kind, path, option: `--${kind}` } : [];
  });
  const source = outputs.find(({ path }) => isFile(path) && languageOfFile(LANGUAGES, path));
  if (source)
    throw new UserError(
      printable(
        `${source.option} would overwrite the source file ${source.path}. Give it the name of a file to write.`,
      ),
    );
  const values = Object.entries(options).flatMap(([key, value]) =>
    typeof value === 'string' && !outputs.some(({ kind }) => kind === key) ? value : [],
  );
  const inputs = [...command.args, ...values].flatMap((text) => {
    const words = splitWords(text);
    return [text, ...(words.ok ? words.value : [])];
  });
  return checkOutputs(outputs, inputs, process.cwd());
}

async function main(): Promise<void> {
  // The reader has had enough, as `head` does.
  process.stdout.on('error', (error: Error) => {
    if (errorCode(error) !== 'EPIPE') warn(`Cannot write the output: ${error.message}`);
    process.exit(errorCode(error) === 'EPIPE' ? 0 : WRONG_CALL);
  });
  process.stderr.on('error', () => undefined);

  void sweepScratch();
  const program = buildProgram();
  let json = false;
  program.hook('preAction', async (_program, command) => {
    json = command.opts<{ json?: boolean }>().json ?? false;
    await checkOutputsOf(command);
  });
  try {
    await program.parseAsync(normaliseArguments(program, process.argv.slice(2)), { from: 'user' });
  } catch (error) {
    process.exitCode = explain(error, json);
  }
}

void main();
