// What bulk, series and tournament share.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { kindOf } from '../batch/kinds';
import { type BatchPlan, MAX_GAMES } from '../batch/plan';
import { type Keep, KEEP } from '../batch/replays/saved';
import type { Results } from '../batch/results/results';
import { MAX_JOBS, MAX_SEATS } from '../core/game';
import { UserError } from '../core/result';
import { plural, printable } from '../core/text';
import { SourceError } from '../core/violation';
import { type BatchRequest, type BatchWatch, playBatch } from '../jobs/batch';
import { describeMatch } from '../replay/story';
import { batchViolationLines, brokenLines } from '../report/batch';
import { batchMeasures } from '../report/measures';
import { tellConfinement, warningsOf } from '../report/summary';
import type { View } from '../report/violations';
import { catchInterrupts } from './interrupt';
import { addGameOptions, addPlayOptions, choicesOf, type PlayOptions } from './options';
import { print, printJson, showProgress, viewOf, warn } from './terminal';
import { wholeNumber } from './values';

export interface BatchFlags extends PlayOptions {
  jobs?: number;
  seats?: number;
  journal?: string;
  shard?: BatchPlan['shard'];
  replays?: string;
  keep?: Keep;
  cold?: boolean;
  sameBots?: boolean;
}

/** How a command reports its batch. The lines follow the heading and the violations. */
export interface Report {
  lines(results: Results, view: View): string[];
  json(results: Results): object;
  /** Scripts read it, and count on its being the same for a seed. So it has no times. */
  isPlain?: boolean;
}

export const gameCount = wholeNumber(1, MAX_GAMES);

function parseShard(text: string): BatchPlan['shard'] {
  const [shard = 0, shards = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (shard >= 1 && shard <= shards) return [shard, shards];
  throw new InvalidArgumentError('It must be K/N with K from 1 to N, such as 2/8.');
}

export function addBatchOptions(command: Command, hasShards = true): Command {
  addPlayOptions(addGameOptions(command))
    .option(...JOBS)
    .option('--cold', 'start Python afresh for every match, and not from a warm interpreter')
    .option('--journal <file>', 'append each result to this file, and resume from it')
    .option(...SAME_BOTS)
    .option('--replays <dir>', 'save matches in this folder, as they were played')
    .addOption(
      new Option('--keep <which>', "which to save; losses are the first bot's (default: all)").choices(KEEP),
    );
  return hasShards
    ? command.option(
        '--shard <k/n>',
        'play only share K of N; merge the journals with "standings"',
        parseShard,
      )
    : command;
}

export const SAME_BOTS = [
  '--same-bots',
  "take a journal's bots as unchanged, whatever their files say",
] as const;

export const JOBS = [
  '--jobs <n>',
  'matches at once (default: what the cores can bear)',
  wholeNumber(1, MAX_JOBS),
] as const;

export const SEATS = [
  '--seats <n>',
  'how many bots play each match (default: the fewest that can)',
  wholeNumber(2, MAX_SEATS),
] as const;

export function printBatch(results: Results, report: Report, json: boolean | undefined, own?: number): void {
  const { plan, violations, games } = results;
  const { shard } = plan;
  if (json) return printJson(report.json(results));
  const heading = [
    describeMatch(plan),
    ...(shard[1] > 1 ? [`shard ${shard.join('/')}`] : []),
    plural(games, 'match', 'matches'),
    ...tellConfinement(plan),
  ];
  const sections = [
    [
      heading.join(' · '),
      ...warningsOf(results).map((warning) => viewOf().style('bold', printable(warning))),
    ],
    batchViolationLines(violations, viewOf()),
    brokenLines(plan),
    ...(report.isPlain ? [] : batchMeasures(results, own, viewOf())),
    report.lines(results, viewOf()),
  ];
  print(
    sections
      .filter((lines) => lines.length > 0)
      .map((lines) => lines.join('\n'))
      .join('\n\n'),
  );
}

/** Shows a job's batch as it goes, and then its report. If it is cut short, the report covers what was played. */
export async function showingBatch<T>(
  { json, journal, replays }: BatchFlags,
  report: Report | undefined,
  job: (watch: BatchWatch) => Promise<T>,
): Promise<T> {
  const seen: { results?: Results; had: number; saved?: number } = { had: 0 };
  showProgress(() => 'Building and trying the bots');
  const [outcome] = await Promise.allSettled([
    job({
      onBegin({ results }) {
        Object.assign(seen, { results, had: results.games });
        if (results.games > 0 && !json) warn(`Resuming after ${plural(results.games, 'match', 'matches')}.`);
        return [];
      },
      onProgress: ({ results: { games, schedule, course } }) =>
        showProgress(
          () =>
            `${games} of ${course.sprt ? `at most ${schedule.share}, LLR ${course.sprt.llr.toFixed(2)}` : schedule.share}`,
        ),
      onSaved: (count) => void (seen.saved = count),
    }),
  ]);
  const { results, had, saved } = seen;
  // An error in the game has a document of its own.
  const isGameError = outcome.status === 'rejected' && outcome.reason instanceof SourceError;
  // More shards than matches leaves some with none.
  if (report && results && (results.games > 0 || results.finished) && !(json && isGameError))
    printBatch(results, report, json, kindOf(results.plan).isField ? results.plan.gauntlet : 0);
  if (saved !== undefined && !json) {
    const earlier = had > 0 ? ` Earlier runs played ${had} of the matches.` : '';
    warn(printable(`Saved ${plural(saved, 'replay')} in ${replays!}.${earlier}`));
  }
  if (results && !results.finished && journal !== undefined && !isGameError)
    warn('Stopped early. Run the same command to resume.');
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}

/** Plays the batch that a command asks for, and prints its report. */
export function runBatch(request: BatchRequest, flags: BatchFlags, report: Report): Promise<Results> {
  const { seed, shard, journal, jobs, sameBots, seats, cold, keep } = flags;
  if (keep && flags.replays === undefined)
    throw new UserError('--keep needs --replays, with the folder to save them in.');
  const replays = flags.replays === undefined ? undefined : { folder: flags.replays, keep: keep ?? 'all' };
  const options = { ...choicesOf(flags, catchInterrupts()), seats, cold };
  return showingBatch(flags, report, (watch) =>
    playBatch({ ...request, seed, shard, journal, jobs, sameBots, replays }, options, watch),
  );
}
