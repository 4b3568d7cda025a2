// What bulk, series and tournament share.
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { BatchOptions } from '../batch/batch';
import { Batch } from '../batch/batch';
import type { EntrantOptions } from '../batch/entrants/entrants';
import { prepareEntrants } from '../batch/entrants/entrants';
import { type BatchPlan, MAX_GAMES } from '../batch/plan';
import { Results } from '../batch/results/results';
import { MAX_SEATS } from '../core/game';
import { plural, printable } from '../core/text';
import { SourceError } from '../core/violation';
import type { BotRef } from '../bots/find/bot';
import { describeMatch } from '../replay/story';
import { batchViolationLines, brokenLines } from '../report/batch';
import type { View } from '../report/violations';
import { catchInterrupts } from './interrupt';
import { addGameOptions, addPlayOptions, choicesOf, type PlayOptions } from './options';
import { print, printJson, showProgress, viewOf, warn } from './terminal';
import { wholeNumber } from './values';
import { warningsOf } from '../report/summary';
import type { Keep, SavedReplays } from '../batch/replays/saved';
import { KEEP, saveReplays } from '../batch/replays/saved';
import { DetailedResults } from '../batch/results/detailed';
import { UserError } from '../core/result';
import { batchMeasures } from '../report/measures';
import { Site } from '../jobs/site';

export interface BatchFlags extends PlayOptions {
  jobs?: number;
  seats?: number;
  journal?: string;
  shard?: BatchPlan['shard'];
  replays?: string;
  keep?: Keep;
  cold?: boolean;
}

/** How a command reports its batch. The lines follow the heading and the violations. */
export interface Report {
  lines(results: Results, view: View): string[];
  json(results: Results): object;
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

export const JOBS = [
  '--jobs <n>',
  'matches at once (default: what the cores can bear)',
  wholeNumber(1, 256),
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
  ];
  const sections = [
    [
      heading.join(' · '),
      ...warningsOf(results).map((warning) => viewOf().style('bold', printable(warning))),
    ],
    batchViolationLines(violations, viewOf()),
    brokenLines(plan),
    // Scripts read what `bulk` prints, and count on its being the same for a seed.
    ...(plan.kind === 'bulk' ? [] : batchMeasures(results, own, viewOf())),
    report.lines(results, viewOf()),
  ];
  print(
    sections
      .filter((lines) => lines.length > 0)
      .map((lines) => lines.join('\n'))
      .join('\n\n'),
  );
}

interface Request extends Omit<BatchOptions<Results>, 'Results'> {
  /** In place of the command's own. */
  choices?: EntrantOptions;
  kind: BatchPlan['kind'];
  refs: BotRef[];
  /** The folder of a site to write. */
  site?: string;
}

/** Plays a batch and prints its report. If it is cut short, the report covers what was played. */
export async function playBatch(request: Request, options: BatchFlags, report?: Report): Promise<Results> {
  const { seed, shard, journal, jobs, json, replays, keep } = options;
  const { kind, refs, choices, site: siteFolder } = request;
  if (keep && replays === undefined)
    throw new UserError('--keep needs --replays, with the folder to save them in.');
  const signal = catchInterrupts();
  showProgress(() => 'Building and trying the bots');
  const lineup = await prepareEntrants(kind, refs, {
    ...choicesOf(options, signal),
    seats: options.seats,
    cold: options.cold,
    ...choices,
  });
  const batch = await Batch.open(lineup, {
    ...request,
    seed,
    shard,
    journal,
    Results: siteFolder === undefined ? Results : DetailedResults,
  });
  const { results } = batch;
  const { share } = results.schedule;
  const progress = (): string =>
    `${results.games} of ${results.sprt ? `at most ${share}, LLR ${results.sprt.llr.toFixed(2)}` : share}`;
  if (results.games > 0 && !json) warn(`Resuming after ${plural(results.games, 'match', 'matches')}.`);
  let failure: unknown;
  const keepers: SavedReplays[] = [];
  const site = results instanceof DetailedResults ? new Site(siteFolder!, results) : undefined;
  const had = results.games;
  try {
    if (replays !== undefined) keepers.push(saveReplays(replays, keep ?? 'all', batch));
    if (site) keepers.push(await site.keeper());
    await batch.run({ jobs, signal, keepers, onProgress: () => showProgress(progress) });
    if (site) showProgress(() => 'Writing the site', true);
    await site?.write(batch.lineup, signal);
  } catch (error) {
    failure = error;
  }
  for (const keeper of keepers) await keeper.close();
  // More shards than matches leaves some with none. An error in the game has a document of its own.
  if (report && (results.games > 0 || results.finished) && !(json && failure instanceof SourceError))
    printBatch(results, report, json, kind === 'tournament' ? results.plan.gauntlet : 0);
  if (replays !== undefined && !json && keepers[0]) {
    const earlier = had > 0 ? ` Earlier runs played ${had} of the matches.` : '';
    warn(printable(`Saved ${plural(keepers[0].saved, 'replay')} in ${replays}.${earlier}`));
  }
  if (site && !failure && !json) warn(printable(`Wrote the site. Open ${site.home} in a browser.`));
  if (!results.finished && journal !== undefined && !(failure instanceof SourceError))
    warn('Stopped early. Run the same command to resume.');
  if (failure) throw failure as Error;
  return results;
}
