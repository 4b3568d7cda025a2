import { CommanderError } from 'commander';
import { UserError } from '../core/result';
import { printableLines } from '../core/text';
import { SourceError } from '../core/violation';
import { causeOf, errorCode } from '../storage/failure';
import { interruption } from './interrupt';
import { emptyProgram, loadCommand } from './program';
import { clearProgress, printBuildFailure, warn } from './terminal';

const WRONG_CALL = 2;

/** Shows what ended the command, and returns the exit status. */
function explain(error: unknown, json: boolean): number {
  clearProgress();
  if (interruption.status !== undefined) return interruption.status;
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_CALL;
  // Loading a command opens its parts all at once.
  if (errorCode(error) === 'EMFILE') return explain(new UserError(`Cannot go on: ${causeOf(error)}.`), json);
  if (!(error instanceof UserError)) throw error;
  if (error instanceof SourceError) printBuildFailure(error.violations, json);
  warn(printableLines(error.message));
  return WRONG_CALL;
}

async function main(): Promise<void> {
  // The reader has had enough, as `head` does.
  process.stdout.on('error', (error: Error) => {
    if (errorCode(error) !== 'EPIPE') warn(`Cannot write the output: ${error.message}`);
    process.exit(errorCode(error) === 'EPIPE' ? 0 : WRONG_CALL);
  });
  process.stderr.on('error', () => undefined);

  const program = emptyProgram();
  let json = false;
  program.hook('preAction', async (_program, command) => {
    json = command.opts<{ json?: boolean }>().json ?? false;
    void (await import('../storage/scratch')).sweepScratch();
    await (await import('./outputs')).checkOutputsOf(command);
  });
  try {
    await program.parseAsync(await loadCommand(program, process.argv.slice(2)), { from: 'user' });
  } catch (error) {
    process.exitCode = explain(error, json);
  }
}

void main();
