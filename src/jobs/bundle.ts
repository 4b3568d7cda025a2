// One file to paste: it is made, built with nothing else, and held against the project.
import { plural, printable, quote, shorten } from '../core/text';
import { BuildFailure } from '../bots/build/failure';
import { prepareProgram } from '../bots/build/prepare';
import { type Bundle, bundleLanguageOf, makeBundle } from '../bots/bundle';
import { MAX_CHARACTERS } from '../bots/site';
import { type Bot, type BotRef, findBot } from '../bots/find/bot';
import { recogniseBot } from '../arena/choose-game';
import { type Difference, firstDifference, record, type Recording } from '../arena/echo';
import { buildLineup, chooseLineup, type Lineup, type MatchOptions } from '../arena/lineup';

/** The check is of what it answers, not of how soon. */
const PATIENT = { startMs: 10_000, turnMs: 5000 };
const REPEATS = 2;

export interface BundleResult {
  bot: string;
  game: string;
  /** The one to choose on the site. */
  language: string;
  characters: number;
  /** Those that are in it. */
  files: string[];
  warnings: string[];
  /** How many of its answers were seen to be the project's. */
  sameAnswers: number;
  /** Absent if it failed its check. */
  text?: string;
  /** Why it is not to be pasted, and where it can be read. */
  failure?: { message: string; file: string; line?: number };
}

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

type Verdict = Pick<BundleResult, 'sameAnswers'> & { message?: string; line?: number; warning?: string };

async function check(
  found: Bot,
  lineup: Lineup,
  recording: Recording,
  bundle: Bundle,
  options: MatchOptions & { seed: bigint },
): Promise<Verdict> {
  if (bundle.failure !== undefined) return { sameAnswers: 0, message: printable(bundle.failure) };
  const alone = await prepareProgram({ ...found, label: 'the bundle' }, bundle.alone, options).catch(
    (error: unknown) => {
      if (error instanceof BuildFailure) return error;
      throw error;
    },
  );
  if (alone instanceof BuildFailure) {
    const { message, location, exact } = alone.errors[0]!;
    const cause = printable(shorten(message, 300)).replace(/\.$/, '');
    return {
      sameAnswers: 0,
      message: `it does not build alone: ${cause}.`,
      ...(exact && { line: location.line }),
    };
  }

  const { steps } = recording;
  const ask = (bot = lineup.bots[0]!): Promise<Difference | undefined> =>
    firstDifference({ ...lineup, bots: [bot] }, options.seed, recording, options.signal);
  const difference = await ask(alone);
  const sameAnswers = steps
    .slice(0, difference?.index)
    .filter(({ answer }) => answer.lines.length > 0).length;
  if (!difference) return { sameAnswers };
  const { answer, index } = difference;
  const { occasion, answer: recorded } = steps[index]!;
  if (answer.silence) {
    const when = sameAnswers === 0 ? 'it does not start' : `it stops on turn ${occasion.turn}`;
    return { sameAnswers, message: `${when}: ${answer.cause?.message ?? 'it gave no line.'}` };
  }
  for (let round = 0; round < REPEATS; round++) {
    const [project, again] = [await ask(), await ask(alone)];
    if (project || again?.index !== index || again.answer.lines.join() !== answer.lines.join())
      return {
        sameAnswers,
        warning: `From turn ${occasion.turn} on, its answers could not be compared: the bot does not repeat its own.`,
      };
  }
  const [theirs, its] = [recorded, answer].map(({ lines }) => quote(lines.join('\n')));
  return {
    sameAnswers,
    message: `on turn ${occasion.turn} it answers ${its!}, where the project answers ${theirs!}.`,
  };
}

export async function bundleBot(
  ref: BotRef,
  choices: MatchOptions & { seed: bigint },
): Promise<BundleResult> {
  const { startMs = PATIENT.startMs, turnMs = PATIENT.turnMs } = choices.limits ?? {};
  const options = { ...choices, limits: { startMs, turnMs } };
  const found = findBot(ref);
  const { title } = bundleLanguageOf(found);
  const chosen = await chooseLineup([found], options);
  const lineup = await buildLineup(chosen, options);
  const recording = await record(lineup, options.seed, options.signal);
  const marker = markerOf(chosen, options);
  const bundle = await makeBundle(found, { marker, loaded: recording.loaded }, options);
  const first = recording.steps.find(({ ask }) => ask.lines !== 0)?.answer;
  const { sameAnswers, message, line, warning }: Verdict = first?.lines.length
    ? await check(found, lineup, recording, bundle, options)
    : {
        sameAnswers: 0,
        message: `the project itself does not start in ${lineup.game.title}: ${first?.cause?.message ?? 'it gave no line.'}`,
      };

  const { text, files } = bundle;
  const warnings = [...bundle.warnings, ...(warning === undefined ? [] : [warning])];
  if (text.length > MAX_CHARACTERS)
    warnings.unshift(
      `It is ${plural(text.length - MAX_CHARACTERS, 'character')} over CodinGame's limit of ${MAX_CHARACTERS.toLocaleString('en-US')}.`,
    );
  return {
    bot: found.label,
    game: lineup.game.id,
    language: title,
    characters: text.length,
    files,
    warnings,
    sameAnswers,
    ...(message === undefined ? { text } : { failure: { message, file: bundle.alone.file, line } }),
  };
}
