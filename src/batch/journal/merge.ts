import { UserError } from '../../core/result';
import { listOf, printable } from '../../core/text';
import { type BatchPlan, type MatchResult, MAX_BOTS } from '../plan';
import { Results } from '../results/results';
import { differenceOf, differenceOfGame, differenceOfLimits } from './differences';
import { changeOf } from './identity';
import { readPlan, readResults } from './read';

interface Part {
  path: string;
  plan: BatchPlan;
}

function refuse(message: string): never {
  throw new UserError(printable(message));
}

function checkShards(parts: readonly Part[]): void {
  const [first] = parts as [Part];
  const shards = first.plan.shard[1];
  const seen = new Map<number, string>();
  for (const { path, plan } of parts) {
    const [shard, of] = plan.shard;
    if (of !== shards)
      refuse(`${path} is shard ${shard}/${of}, but ${first.path} is one of ${shards}. They overlap.`);
    const twin = seen.get(shard);
    if (twin)
      refuse(
        `${shards === 1 ? 'The same batch' : `Shard ${shard}/${shards}`} is given twice: ${twin} and ${path}.`,
      );
    seen.set(shard, path);
  }
  const missing: string[] = [];
  for (let shard = 1; shard <= shards && missing.length < 10; shard++)
    if (!seen.has(shard)) missing.push(`${shard}/${shards}`);
  if (missing.length > 0)
    refuse(
      `Shard ${listOf(missing, 'and')} of the batch in ${first.path} is missing. Give every shard's journal.`,
    );
}

/** A name must stand for the same code in every journal, which plays in all of them or in none. */
function unionOfBots(parts: readonly Part[], sameBots: boolean): BatchPlan['bots'] {
  const known = new Map<string, { bot: BatchPlan['bots'][number]; path: string }>();
  for (const { path, plan } of parts) {
    for (const bot of plan.bots) {
      const earlier = known.get(bot.name) ?? { bot, path };
      const [broken, sound] = bot.broken === undefined ? [earlier, { bot, path }] : [{ bot, path }, earlier];
      if (broken.bot.broken !== undefined && sound.bot.broken === undefined)
        refuse(
          `The bot ${bot.name} forfeited its matches in ${broken.path}, but played in ${sound.path}. Mend it, delete ${broken.path} and play that again. ${broken.bot.broken}`,
        );
      const change = sameBots ? undefined : changeOf(earlier.bot, bot, true);
      if (change !== undefined)
        refuse(
          `The bot ${bot.name} ${change}, going by ${earlier.path} and ${path}. If that makes no difference to the matches, give --same-bots.`,
        );
      known.set(bot.name, {
        ...earlier,
        bot: { ...earlier.bot, clockSeeded: earlier.bot.clockSeeded ?? bot.clockSeeded },
      });
    }
  }
  if (known.size > MAX_BOTS)
    refuse(`The journals have ${known.size} bots between them, and the limit is ${MAX_BOTS}.`);
  return [...known.values()].map(({ bot }) => bot);
}

/** Is told each result that counts, as `Results.add` is. */
export type OnResult = (result: MatchResult, block: string | null, plan: BatchPlan) => void;

/** One table from the shards of a batch, or from several batches of one game. */
export async function mergeJournals(
  paths: readonly string[],
  sameBots = false,
  onResult?: OnResult,
): Promise<Results> {
  const parts: Part[] = [];
  for (const path of paths) parts.push({ path, plan: await readPlan(path) });
  const batches: Part[][] = [];
  for (const part of parts) {
    const other =
      differenceOfGame(part.plan, parts[0]!.plan) ?? differenceOfLimits(part.plan, parts[0]!.plan);
    if (part.plan.tuning) refuse(`${part.path} is of a tuning, which has no standings.`);
    if (other) refuse(`${part.path} cannot be merged with ${parts[0]!.path}: ${other}.`);
    const batch = batches.find(([one]) => !differenceOf(one!.plan, part.plan));
    if (batch) batch.push(part);
    else batches.push([part]);
  }
  const bots = unionOfBots(parts, sameBots);
  batches.forEach(checkShards);

  const seed = [...new Set(parts.map(({ plan }) => plan.seed))].join(', ');
  const results = new Results({
    ...parts[0]!.plan,
    ...(batches.length > 1 && { kind: 'tournament', gauntlet: undefined, earlier: undefined }),
    confined: parts.every(({ plan }) => plan.confined) || undefined,
    bots,
    seed,
    seeds: parts.find(({ plan }) => plan.seeds)?.plan.seeds,
    shard: [1, 1],
  });
  const counted = new Set<string>();
  for (const [number, { path, plan }] of parts.entries()) {
    const indexes = plan.bots.map(({ name }) => bots.findIndex((bot) => bot.name === name));
    const own = new Results(plan);
    const { schedule } = own;
    await readResults(path, plan, (result) => {
      own.add(result);
      const seats = result.bots.map((bot) => indexes[bot]!);
      // Two batches with one seed have their first matches in common.
      const identity = `${result.seed} ${seats.join()}`;
      if (counted.has(identity)) return;
      if (batches.length > 1) counted.add(identity);
      const block = schedule.rotation === results.schedule.rotation ? schedule.blockOf(result.match) : null;
      const [merged, key] = [{ ...result, bots: seats }, block && `${number} ${block}`];
      results.add(merged, key);
      onResult?.(merged, key, results.plan);
    });
    if (!own.finished) results.unfinished.push({ journal: path, played: own.games, planned: schedule.share });
  }
  return results;
}
