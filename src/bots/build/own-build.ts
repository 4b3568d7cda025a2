// The `build` of an entry in showdown.json. It runs before every use of the bot, as only its tool knows what is up to date.
import { Queues } from '../../core/queues';
import { isFile } from '../../storage/files';
import { type CommandOrigin, type FileOrigin, sourceOf } from '../find/origin';
import { runTool } from '../run/run-tool';
import type { CompileOptions } from './compile';
import { noProgram } from './failure';
import { BUILD_MS, failureOf } from './job';
import { findProgram } from './tools';

/** By folder. Two builds at once would write the same files. */
const queues = new Queues();

export async function runOwnBuild(
  origin: FileOrigin | CommandOrigin,
  { signal, onStart }: CompileOptions,
): Promise<void> {
  if (!origin.build || origin.build.isDone) return;
  const {
    words: [word = '', ...args],
    cwd,
    config,
  } = origin.build;
  const program = findProgram(word, cwd);
  if (!program)
    throw noProgram(word, `Cannot run ${word}, from the "build" in ${config}: there is no such program.`);
  onStart?.();
  const command = { program, args, cwd, env: { ...origin.variables, LANGUAGE: 'en', ...origin.env } };
  const run = await queues.inTurn([cwd], () => runTool(command, BUILD_MS, signal));
  if (run.ok) return;
  const source = sourceOf(origin);
  throw failureOf(source && isFile(source.file) ? source : { file: config, dialect: 'generic' }, {
    ...run,
    cwd,
  });
}
