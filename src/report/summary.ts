// A batch's results as plain data, for every report of it.
import { kindOf } from '../batch/kinds';
import type { BatchPlan } from '../batch/plan';
import type { Results } from '../batch/results/results';
import { gamesOf } from '../batch/results/standings';
import { type EloEstimate, estimateElo, type Pentanomial, type Sprt } from '../batch/stats/pairs';
import { groupsIn } from '../batch/stats/ratings';
import { listOf, listOfSome, plural } from '../core/text';

const MANY = 0.1;
const MAX_NAMED = 4;
const CHOSEN =
  'These seeds were chosen, so the result is no measure of strength. To find the better bot, play fresh ones.';

export interface SeriesSummary extends EloEstimate {
  games: number;
  /** In the bots' order. */
  wins: [number, number];
  draws: number;
  pairs: Pentanomial;
  sprt?: Sprt;
  /** In plain words, whether the difference is real. */
  conclusion: string;
}

function conclude(
  { elo, eloLow, eloHigh, pairs, sprt }: Omit<SeriesSummary, 'conclusion'>,
  plan: BatchPlan,
): string {
  const [first, second] = plan.bots.map(({ name }) => name) as [string, string];
  // Only an older journal has such a series.
  const broken = plan.bots.find((bot) => bot.broken !== undefined);
  if (broken) return `${broken.name} never started, so nothing was compared.`;
  if (pairs.every((count) => count === 0)) return 'No pair of matches has finished yet.';
  if (plan.seeds) return CHOSEN;
  if (plan.sprt && sprt?.verdict) {
    const [elo0, elo1] = plan.sprt;
    if (sprt.verdict === 'H1') return `The test passed: ${first} leads ${second} by more than ${elo0} Elo.`;
    // H0 alone does not put the second bot ahead: the two may be even.
    return eloHigh !== null && eloHigh < 0
      ? `The test is over: ${second} is better than ${first}, by more than luck would explain.`
      : `The test is over: ${first} does not lead ${second} by as much as ${elo1} Elo.`;
  }
  if (eloLow !== null && eloLow > 0)
    return `${first} is stronger than ${second}, by more than luck would explain.`;
  if (eloHigh !== null && eloHigh < 0)
    return `${second} is stronger than ${first}, by more than luck would explain.`;
  if (elo !== null && pairs.every((count, points) => points === (pairs.length - 1) / 2 || count === 0)) {
    return 'Every pair of matches came out even, so there is no sign of a difference.';
  }
  return 'The difference could be luck: more matches may tell the two apart.';
}

/** Whether a failing bot's record is more of its crashes than of its play. */
const isMany = (failures: number, games: number): boolean => failures > 1 && failures >= games * MANY;

/** What makes the figures say something else than who plays better, if anything does. */
function caveatOf({ plan, games, failed, failures, records }: Results): string | undefined {
  const failing = [...failures.keys()].filter(
    (bot) => failures[bot]! > 0 && plan.bots[bot]!.broken === undefined,
  );
  if (!isMany(failed, games) && !failing.some((bot) => isMany(failures[bot]!, gamesOf(records[bot]!))))
    return undefined;
  const named = failing
    .sort((a, b) => failures[b]! - failures[a]!)
    .slice(0, MAX_NAMED)
    .map((bot) => `${plan.bots[bot]!.name} in ${failures[bot]!}`);
  if (failing.length > MAX_NAMED) named.push(plural(failing.length - MAX_NAMED, 'other'));
  return `Crashes, timeouts or disqualifications decided ${failed} of the ${games} matches (${listOf(named, 'and')}), so mend those first.`;
}

function learnersOf(results: Results): string[] {
  return results.plan.bots.flatMap(({ name }, bot) => {
    const files = results.learnedBy(bot);
    return files.length === 0
      ? []
      : `${name} changes as it plays: it reads and rewrites ${listOfSome(files)}. So its results are not those of one bot, and the same seed will not repeat them.`;
  });
}

function repeatsOf({ plan, games, repeated }: Results): string[] {
  const names = plan.bots.flatMap(({ name, clockSeeded }) => (clockSeeded ? name : []));
  if (repeated === 0) return [];
  const [verb, its] = names.length > 1 ? ['take', 'their'] : ['takes', 'its'];
  return [
    `${listOfSome(names)} ${verb} ${its} chance from the time in seconds, so matches in one second repeat each other. Only ${games - repeated} of the ${games} matches count as evidence. Seed with SHOWDOWN_SEED to have all count.`,
  ];
}

/** Of bots whose matches are not what they seem. */
export function remarksOn(results: Results): string[] {
  return [...repeatsOf(results), ...learnersOf(results)];
}

/** For a heading. Of a batch of one's own bots, it goes without saying that they were not. */
export function tellConfinement(plan: BatchPlan): string[] {
  if (plan.confined) return ['bots confined'];
  return kindOf(plan).isField ? ['bots not confined'] : [];
}

/** What to know before reading any figure. */
export function warningsOf(results: Results): string[] {
  const groups = groupsIn(results.evidence).length;
  return [
    caveatOf(results) ?? [],
    remarksOn(results),
    results.plan.seeds && results.plan.kind !== 'series' ? CHOSEN : [],
    groups > 1
      ? `The bots are in ${groups} groups that have never met, so ranks and ratings hold only within a group.`
      : [],
  ].flat();
}

export function summariseSeries(results: Results): SeriesSummary {
  const { plan, games, headToHead } = results;
  const { sprt } = results.course;
  const { wins, draws, losses, pairs, samples } = headToHead;
  const figures = {
    games,
    wins: [wins, losses] as [number, number],
    draws,
    ...estimateElo(samples),
    pairs,
    sprt,
  };
  const [caveat, verdict] = [caveatOf(results), conclude({ ...figures, pairs: samples }, plan)];
  return { ...figures, conclusion: caveat ? `${caveat} With them counted: ${verdict}` : verdict };
}
