import { UserError } from '../../core/result';
import { printable, shorten } from '../../core/text';
import { SEVERITIES, type SourceLocation, type Violation } from '../../core/violation';

export interface CompilerError {
  message: string;
  location: SourceLocation;
  /** False when the compiler named no place in the bot's own files. */
  exact: boolean;
}

/** None of these programs is installed, which is no bot's fault. */
export class MissingTool extends UserError {
  constructor(
    readonly words: readonly string[],
    message: string,
  ) {
    super(printable(message));
  }
}

/** One that is named by a path is a file of the user's, and no tool. */
export function noProgram(word: string, message: string): UserError {
  return /[\\/]/.test(word) ? new UserError(printable(message)) : new MissingTool([word], message);
}

export class BuildFailure extends UserError {
  constructor(
    file: string,
    readonly errors: readonly CompilerError[],
  ) {
    super(`${printable(file)} does not build.`);
  }

  violations(seat: number): Violation[] {
    return this.errors.map(({ message, location, exact }) => ({
      code: 'build-failed',
      severity: SEVERITIES['build-failed'],
      seat,
      turn: 0,
      message: `The bot does not build: ${printable(shorten(message, 500))}`,
      location,
      placedBy: exact ? 'compiler' : 'guess',
    }));
  }
}
