// A bundle that is kept up to date, for a tool that copies a file to the site. What goes wrong is a value here, as the
// next save may mend it, and the last good file stays meanwhile.
import { dirname, extname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { MatchOptions } from '../arena/lineup';
import { findBot } from '../bots/find/bot';
import { ConfigError } from '../bots/find/config';
import { likelyFilesOf, scriptOf } from '../bots/find/origin';
import { UserError } from '../core/result';
import { SourceError, type SourceLocation } from '../core/violation';
import { tellBundle } from '../report/bundle';
import type { BundleReport } from '../report/documents';
import { isBundle } from '../storage/bundle-mark';
import { CONFIG_NAME } from '../storage/config-file';
import { allFoldersUp, filesIn, statOf, versionOf } from '../storage/files';
import { type BundleRequest, bundleInDetail, checkBundleOutput, refuseSandbox } from './bundle';

const LOOK_EVERY_MS = 200;

export interface Rebundled {
  /** Absent if it did not come to a check. */
  report?: BundleReport;
  /** Why the file was left as it was. Each has a place in the project, if the bot could be found. */
  problems: { message: string; location?: SourceLocation }[];
  /** The files whose change calls for another bundle. */
  inputs: string[];
}

type Request = BundleRequest & { out: string };

function problemsOf(error: UserError, start?: SourceLocation): Rebundled['problems'] {
  if (error instanceof ConfigError) return [...error.problems];
  if (!(error instanceof SourceError)) return [{ message: error.message, location: start }];
  return error.violations.map(({ message, location = start }) => ({ message, location }));
}

export async function bundleAgain(request: Request, choices: MatchOptions): Promise<Rebundled> {
  const inputs: string[] = [];
  let start: SourceLocation | undefined;
  try {
    const { origin } = findBot(request.bot);
    const file = scriptOf(origin)?.file;
    start = file === undefined ? undefined : { file, line: 1, column: 1 };
    inputs.push(...likelyFilesOf(origin).map(({ path }) => path));
    const { report, place, inputs: known } = await bundleInDetail(request, choices);
    const problems = report.failure
      ? [{ message: tellBundle(report), location: { ...start!, ...place } }]
      : [];
    return { report, problems, inputs: [...new Set([...inputs, ...known])] };
  } catch (error) {
    if (!(error instanceof UserError) || choices.signal?.aborted) throw error;
    const problems = problemsOf(error, start);
    return { problems, inputs: [...inputs, ...problems.flatMap(({ location }) => location?.file ?? [])] };
  }
}

/** With the files of their kinds that lie beside them, as a new one may join the bot, and whatever may configure it. */
function filesToWatch(inputs: readonly string[], { bot, out }: Request): string[] {
  const folders = [...new Set(inputs.map((path) => dirname(path)))];
  const kinds = new Set(
    inputs.map((path) => extname(path)).filter((kind) => !/^(?:\.txt|\.json|)$/.test(kind)),
  );
  const beside = folders
    .flatMap(filesIn)
    .filter((path) => kinds.has(extname(path)) && !inputs.includes(path));
  const configs = [bot.cwd, ...folders].flatMap(allFoldersUp).map((folder) => resolve(folder, CONFIG_NAME));
  return [...new Set([...inputs, ...beside.filter((path) => !isBundle(path)), ...configs])].filter(
    (path) => path !== resolve(bot.cwd, out),
  );
}

/** It ends only when `signal` is aborted. Files are asked for their dates, which works on any disk and for any editor. */
export async function watchBundle(
  request: Request,
  choices: MatchOptions & { signal: AbortSignal },
  onBundled: (result: Rebundled) => void,
): Promise<never> {
  // No save would mend these.
  refuseSandbox(choices);
  await checkBundleOutput(findBot(request.bot), request);
  let inputs: string[] = [];
  const stateOf = (): string =>
    filesToWatch(inputs, request)
      .map((path) => `${path} ${versionOf(path)}`)
      .join('\n');
  for (;;) {
    const startedAt = Date.now();
    const result = await bundleAgain(request, choices);
    // A build that fails does not say all that it would have read.
    inputs = result.report ? result.inputs : [...new Set([...inputs, ...result.inputs])];
    let state = stateOf();
    const dates = inputs.map((path) => statOf(path)?.mtimeMs ?? 0);
    let hasChanged = dates.some((date) => date > startedAt && date <= Date.now() + 1);
    onBundled(result);
    // Until a change has come, and the editor has finished saving.
    for (let isStill = false; !(hasChanged && isStill);) {
      await sleep(LOOK_EVERY_MS, undefined, { signal: choices.signal });
      const before = state;
      state = stateOf();
      isStill = state === before;
      hasChanged ||= !isStill;
    }
  }
}
