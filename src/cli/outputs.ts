import { UserError } from '../core/result';
import { printable } from '../core/text';
import { languageOfFile } from '../programs/find/bot';
import { LANGUAGES } from '../programs/languages';
import { isFile } from '../storage/files';

/** The options whose value is a file that is replaced. */
const OUTPUTS = ['replay', 'csv', 'html'];

/** `--replay bot.py` is an easy slip, and must not cost anyone their bot. */
export function refuseToOverwriteSource(options: Record<string, unknown>): void {
  for (const name of OUTPUTS) {
    const path = options[name];
    if (typeof path === 'string' && isFile(path) && languageOfFile(LANGUAGES, path)) {
      throw new UserError(
        printable(`--${name} would overwrite the source file ${path}. Give it the name of a file to write.`),
      );
    }
  }
}
