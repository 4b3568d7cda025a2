// One file to paste: it is made, built with nothing else, and held against the project.
import { dirname, join, resolve } from 'node:path';
import { recogniseBot } from '../arena/choose-game';
import { type Likeness, record, type Recording, whyNoStart } from '../arena/echo';
import { buildInspected, chooseLineup, type Lineup, type MatchOptions } from '../arena/lineup';
import { compareInTrials } from '../arena/trials';
import { BuildFailure } from '../bots/build/failure';
import { prepareProgram, type ReadyProgram } from '../bots/build/prepare';
import { MAX_INPUT_BYTES } from '../bots/build/tracked';
import { type Bundle, bundleLanguageOf, makeBundle } from '../bots/bundle';
import type { Place } from '../bots/bundle/bundler';
import { type Bot, type BotRef, findBot } from '../bots/find/bot';
import { likelyFilesOf } from '../bots/find/origin';
import { languageOfPath, LANGUAGES } from '../bots/languages';
import { filesOf } from '../bots/manifest/manifest';
import { asItWas } from '../bots/manifest/put-back';
import { MAX_CHARACTERS } from '../bots/site';
import { UserError } from '../core/result';
import { plural, printable, shorten } from '../core/text';
import type { BundleReport, BundleResult } from '../report/documents';
import { isFile, readText, writeAtomically } from '../storage/files';
import { checkOutputs } from '../storage/outputs';
import { cacheFolder } from '../storage/places';

/** The check is of what it answers, not of how soon. */
const PATIENT = { startMs: 10_000, turnMs: 5000 };

/** With the settings that the bot or the user asks for. There is none for a game that was only assumed. */
function markerOf({ game, settings, notice, bots }: Lineup<Bot>, options: MatchOptions): string | undefined {
  if (notice !== undefined) return undefined;
  const asked = { ...recogniseBot(bots[0]!).settings, ...options.settings, ...options.set };
  const pairs = game.settings
    .filter(({ key, flag }) => key in asked || flag in asked)
    .map(({ key, flag }) => `${game.isBuiltin ? flag : key} ${settings[key]}`)
    .filter((pair) => /^[\p{L}\p{N}_-]+ [\p{L}\p{N}_.-]+$/u.test(pair));
  return printable(['showdown:', game.id, ...pairs].join(' '));
}

export interface BundleRequest {
  bot: BotRef;
  /** The text goes into this file, and not into the report. */
  out?: string;
  seed?: bigint;
  /** One more folder that has the user's replays. */
  replays?: string;
}

export interface BundleDetails<Report = BundleReport> {
  report: Report;
  /** Where in the project the cause of its failure is, if that is known. */
  place?: Place;
  /** All the files that it depends on. */
  inputs: string[];
}

type Options = MatchOptions & Pick<BundleRequest, 'replays'> & { seed: bigint };
type Verdict = Likeness & { line?: number };

async function check(
  found: Bot,
  lineup: Lineup,
  recording: Recording,
  bundle: Bundle,
  options: Options,
): Promise<Verdict> {
  if (bundle.obstacle) return { sameAnswers: 0, failure: bundle.obstacle.message };
  const alone = await prepareProgram(
    { ...found, label: 'the bundle', origin: bundle.alone, past: undefined },
    options,
  ).catch((error: unknown) => {
    if (error instanceof BuildFailure) return error;
    throw error;
  });
  if (alone instanceof BuildFailure) {
    const { message, location, exact } = alone.errors[0]!;
    const cause = printable(shorten(message, 300)).replace(/\.$/, '');
    return {
      sameAnswers: 0,
      failure: `it does not build alone: ${cause}.`,
      ...(exact && { line: location.line }),
    };
  }

  const { main } = (lineup.bots[0]!.start as ReadyProgram).manifest;
  const folders = [options.replays ?? [], found.ref.cwd, dirname(main), join(cacheFolder(), 'checks')].flat();
  return compareInTrials(lineup, alone, recording, { ...options, original: 'the project', folders });
}

async function makeAndCheck(found: Bot, choices: Options): Promise<BundleDetails<BundleResult>> {
  const { startMs = PATIENT.startMs, turnMs = PATIENT.turnMs } = choices.limits ?? {};
  const options = { ...choices, limits: { startMs, turnMs } };
  const { title } = bundleLanguageOf(found);
  const chosen = await chooseLineup([found], options);
  const lineup = await buildInspected(chosen, options);
  const bot = lineup.bots[0]!;
  const recording = await asItWas(bot, () => record(lineup, options.seed, { signal: options.signal }));
  const { manifest } = bot.start as ReadyProgram;
  const bundle = await makeBundle(found, { marker: markerOf(chosen, options), manifest }, options);
  const noStart = whyNoStart(recording);
  const {
    sameAnswers,
    failure: message,
    line,
    warning,
  }: Verdict = noStart === undefined
    ? await check(found, lineup, recording, bundle, options)
    : { sameAnswers: 0, failure: `the project itself does not start in ${lineup.game.title}: ${noStart}` };

  const { text, files, shrunkFrom } = bundle;
  const warnings = [...bundle.warnings, ...(warning === undefined ? [] : [warning])];
  const limit = `CodinGame's limit of ${MAX_CHARACTERS.toLocaleString('en-US')}`;
  if (shrunkFrom !== undefined)
    warnings.unshift(
      text.length > MAX_CHARACTERS
        ? `Even shrunk, it is ${plural(text.length - MAX_CHARACTERS, 'character')} over ${limit}.`
        : `It was shrunk from ${plural(shrunkFrom, 'character')}, to come under ${limit}.`,
    );
  const report = {
    bot: found.label,
    game: lineup.game.id,
    language: title,
    characters: text.length,
    files,
    warnings,
    sameAnswers,
    ...(message === undefined ? { text } : { failure: { message, file: bundle.alone.file, line } }),
  };
  // What the bot itself rewrites is no change of the user's.
  const inputs = [...new Set([...files, ...Object.keys(filesOf(manifest))])].filter(
    (path) => !manifest.learns.includes(path),
  );
  return { report, place: bundle.obstacle?.place, inputs };
}

export function refuseSandbox({ sandbox }: MatchOptions): void {
  if (sandbox)
    throw new UserError('A bundler reads a project with no sandbox, so --sandbox cannot be kept to.');
}

/** Refuses a bot that can have no bundle, and an `out` that is no place for it. `known` are more of the bot's files. */
export async function checkBundleOutput(
  found: Bot,
  { bot, out }: BundleRequest,
  known: readonly string[] = [],
): Promise<void> {
  const language = bundleLanguageOf(found);
  if (out === undefined) return;
  const files = [...likelyFilesOf(found.origin).map(({ path }) => path), ...known];
  await checkOutputs([{ kind: 'bundle', path: out, option: '--out' }], files, bot.cwd);
  if ((languageOfPath(LANGUAGES, out) ?? language) !== language)
    throw new UserError(
      printable(
        `The bundle is in ${language.title}, so give --out a name that ends with ${language.extensions[0]!}.`,
      ),
    );
}

export async function bundleInDetail(request: BundleRequest, choices: MatchOptions): Promise<BundleDetails> {
  const { bot, out, seed = 1n, replays } = request;
  refuseSandbox(choices);
  const found = findBot(bot);
  await checkBundleOutput(found, request);
  const made = await makeAndCheck(found, { ...choices, seed, replays });
  const report = { ...made.report, seed: String(seed) };
  if (report.text === undefined || out === undefined) return { ...made, report };
  // Only now are all its files known, and one may be empty.
  await checkBundleOutput(found, request, report.files);
  choices.signal?.throwIfAborted();
  const path = resolve(bot.cwd, out);
  // A tool that copies it to the site need not hear of a save that changed nothing.
  if (!isFile(path) || readText(path, MAX_INPUT_BYTES) !== report.text)
    await writeAtomically(path, report.text);
  return { ...made, report: { ...report, text: undefined } };
}

export async function bundleBot(request: BundleRequest, choices: MatchOptions): Promise<BundleReport> {
  return (await bundleInDetail(request, choices)).report;
}
