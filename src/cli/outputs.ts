import type { Command } from 'commander';
import { languageOfFile } from '../bots/find/program-file';
import { splitWords } from '../bots/find/words';
import { LANGUAGES } from '../bots/languages';
import { UserError } from '../core/result';
import { printable } from '../core/text';
import { isFile } from '../storage/files';
import { checkOutputFolder, checkOutputs, OUTPUT_KINDS } from '../storage/outputs';

/** Each kind of output has an option of its name. Any other word may name a file that is read. */
export async function checkOutputsOf(command: Command): Promise<void> {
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
