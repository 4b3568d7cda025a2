// Says where a bot's time goes, on one turn of a recorded match or on all.
import { heaviestOf, type OwnSample, placeKey, sample, samplerOf } from '../arena/sample';
import type { ReadyProgramBot } from '../arena/watch';
import { type BuildOptions, prepareProgram } from '../bots/build/prepare';
import { type BotRef, findProgramBot } from '../bots/find/bot';
import { languageOfPath, LANGUAGES } from '../bots/languages';
import { toolchainOf } from '../bots/languages/toolchains';
import { tellShare } from '../core/profile';
import { UserError } from '../core/result';
import { plural, printable } from '../core/text';
import { checkSeat, programSeats, type Replay } from '../replay/replay';
import { recordOf, type SeatRecord, turnTakenUp } from '../replay/seat-record';
import { whyStrayed } from '../replay/stray';
import type { ProfileReport } from '../report/documents';

const ENOUGH_SAMPLES = 300;
const FEW_SAMPLES = 50;
/** On an idle machine a bot waits for a core up to a tenth of its time. Far above that, samples fall unevenly. */
const MOST_WAITED = 0.3;
const MAX_MS = 10_000;
/** A turn that timed out may never end. It is profiled for its limit, or for this long if that is shorter. */
const LEAST_CUT_MS = 300;

export interface ProfileRequest {
  bot: BotRef;
  record: SeatRecord;
  /** The whole match, if left out. */
  turn?: number;
}

function refuseUnsampled({ label, source }: ReadyProgramBot): never {
  const language = source && languageOfPath(LANGUAGES, source.file);
  const why = !language
    ? 'it names no source in a language that Showdown knows'
    : toolchainOf(language).sampler
      ? 'it is started in a way that Showdown cannot hook into'
      : `Showdown has no profiler for ${language.title}`;
  throw new UserError(printable(`${label} cannot be profiled: ${why}.`));
}

export async function profile(
  { bot: ref, record, turn: wanted }: ProfileRequest,
  options: BuildOptions,
): Promise<ProfileReport> {
  const { exchanges, seat, fingerprint } = record;
  if (wanted !== undefined && wanted >= exchanges.length)
    throw new UserError(`There is no turn ${wanted}: this match ended on turn ${exchanges.length - 1}.`);
  const bot = await prepareProgram(findProgramBot(ref), options);
  if (!bot.source || !samplerOf(bot)) refuseUnsampled(bot);
  const last = turnTakenUp(record, wanted ?? Infinity);
  const { silence, limitMs } = exchanges[last]!;
  const own = (samples: readonly OwnSample[]): OwnSample[] =>
    samples.filter(({ location, isIdle }) => location && !isIdle);
  const weightOf = (samples: readonly OwnSample[]): number =>
    samples.reduce((sum, { weight }) => sum + weight, 0);
  let startedAt: number | undefined;
  const { samples, runs, waited, strayedOn } = await sample(
    bot,
    record,
    {
      turns: [wanted === undefined ? 0 : last, last],
      cutAtMs: silence === 'late' ? Math.max(limitMs, LEAST_CUT_MS) : undefined,
      again: (all) =>
        weightOf(own(all)) < ENOUGH_SAMPLES && performance.now() < (startedAt ??= performance.now()) + MAX_MS,
    },
    { signal: options.signal, onStart: () => options.onBuild?.(bot.label) },
  );
  const total = weightOf(own(samples));
  const label = printable(bot.label);
  if (total === 0)
    throw new UserError(
      `No sample of ${label} was in its own code, in ${plural(runs, 'run')}. It only waits for input, takes next to no time, or was built with no table of its lines (-g).`,
    );
  const lines = heaviestOf(own(samples), placeKey);
  const shareOf = ({ location, weight }: OwnSample): { file: string; line: number; share: number } => ({
    file: location!.file,
    line: location!.line,
    share: weight / total,
  });
  const nameOf = ({ name }: OwnSample): string => name || '(top level)';
  const warnings = [
    ...(strayedOn === undefined
      ? []
      : [
          `On turn ${strayedOn}, ${label} did not answer as in the match. ${whyStrayed(fingerprint, bot.fingerprint)}`,
        ]),
    ...(total < FEW_SAMPLES
      ? [
          `It takes so little time that ${plural(runs, 'run')} gave only ${plural(total, 'sample')}, so the shares are rough.`,
        ]
      : []),
    ...(waited > MOST_WAITED
      ? [
          `The machine was busy: the bot waited for a core ${tellShare(waited)} of the time, so the shares are rough.`,
        ]
      : []),
  ];
  return {
    bot: bot.label,
    seat,
    turn: wanted === undefined ? null : last,
    samples: total,
    runs,
    lines: lines.map((one) => ({ ...shareOf(one), function: nameOf(one) })),
    functions: heaviestOf(lines, (one) => `${one.location!.file} ${nameOf(one)}`).map((one) => ({
      name: nameOf(one),
      ...shareOf(one),
    })),
    ...(warnings.length > 0 && { warnings }),
  };
}

/** With no seat, it is that of the only program that was late, or else of the first. */
export function profileReplay(
  replay: Replay,
  given: { seat?: number; turn?: number; bot?: BotRef },
  options: BuildOptions,
): Promise<ProfileReport> {
  const programs = programSeats(replay);
  const late = programs.filter((seat) =>
    replay.violations.some((one) => one.seat === seat && one.code.startsWith('time')),
  );
  const seat = given.seat ?? (late.length === 1 ? late[0] : programs[0]) ?? 0;
  checkSeat(replay, seat);
  if (replay.site && (given.seat === undefined || !given.bot))
    throw new UserError('That game is from the site. Name your bot with --bot, and its seat with --seat.');
  const { words, cwd = process.cwd(), env } = replay.bots[seat]!;
  return profile(
    { bot: given.bot ?? { words, cwd, env }, record: recordOf(replay, seat), turn: given.turn },
    options,
  );
}
