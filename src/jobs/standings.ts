// The standings of journals: whole, of the matches that meet some conditions, or by kind of match. It plays nothing.
import { mergeJournals } from '../batch/journal/merge';
import type { BatchPlan } from '../batch/plan';
import { Results } from '../batch/results/results';
import { MatchFacts, type Standings } from '../batch/results/splits';
import { type Condition, printCondition } from '../core/conditions';
import { UserError } from '../core/result';
import { listOf, listOfSome, printable, quote } from '../core/text';

export interface StandingsRequest {
  journals: readonly string[];
  sameBots?: boolean;
  by?: string;
  where?: readonly Condition[];
  /** Whose seat and figures count. If left out, the gauntlet's or else the first bot's. */
  bot?: string;
}

function indexOfBot({ bots, gauntlet }: BatchPlan, name: string | undefined): number {
  const names = bots.map((bot) => bot.name);
  const index = name === undefined ? (gauntlet ?? 0) : names.indexOf(name);
  if (index >= 0) return index;
  throw new UserError(printable(`No bot is called ${quote(name!)}. There are ${listOfSome(names)}.`));
}

export async function readStandings({
  journals,
  sameBots,
  by,
  where = [],
  bot,
}: StandingsRequest): Promise<Standings> {
  if (by === undefined && where.length === 0)
    return { results: await mergeJournals(journals, sameBots), where };
  let known: MatchFacts | undefined;
  const { plan, unfinished } = await mergeJournals(journals, sameBots, (result, block, merged) =>
    (known ??= new MatchFacts(merged, indexOfBot(merged, bot))).add(result, block),
  );
  if (!known) throw new UserError('No match has been played yet.');
  const chosen = known.select(where);
  if (!chosen.includes(true))
    throw new UserError(printable(`No match has ${listOf(where.map(printCondition), 'and')}.`));
  const split = by === undefined ? undefined : known.split(by, where);
  const results = new Results(plan);
  results.unfinished.push(...unfinished);
  const groups = split?.groups.map(() => new Results(plan)) ?? [];
  // The ranges are known only now. A journal that is being written may have grown since.
  let row = 0;
  await mergeJournals(journals, sameBots, (result, block) => {
    if (known!.matches[row] !== result.match) return;
    if (chosen[row]) results.add(result, block);
    groups[split?.groupOf[row] ?? -1]?.add(result, block);
    row++;
  });
  return { results, where, split: split && { ...split, bot: plan.bots[known.bot]!.name, results: groups } };
}
