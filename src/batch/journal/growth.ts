// A journal's batch may go on with more bots or more games. What it has played stays as it is.
import { kindOf } from '../kinds';
import type { BatchPlan } from '../plan';
import { Schedule } from '../schedule';
import { changeOf, type Known } from './identity';

/** The journal's bots first, in its order and under its names, which a newcomer of the same name would have lengthened. */
export function inJournalOrder<Bot extends Known>(bots: readonly Bot[], was: BatchPlan | undefined): Bot[] {
  if (!was || !kindOf(was).isField) return [...bots];
  const left = new Set(bots);
  const take = (isIt: (bot: Bot) => boolean): Bot | undefined => {
    const found = [...left].find(isIt);
    if (found) left.delete(found);
    return found;
  };
  const known = was.bots
    .map(({ name }) => take((bot) => bot.name === name))
    .map((found, index) => {
      const old = was.bots[index]!;
      return (
        found ?? take((bot) => bot.name.endsWith(`/${old.name}`) && changeOf(old, bot, true) === undefined)
      );
    });
  if (known.includes(undefined)) return [...bots];
  return [...known.map((bot, index) => ({ ...bot!, name: was.bots[index]!.name })), ...left];
}

/**
 * `now` as a sequel to `was`, whose bots it has first. Undefined if it asks for less, or for something else. Whether the
 * game and the bots are the same is not looked at.
 */
export function sequelOf(was: BatchPlan, now: BatchPlan): BatchPlan | undefined {
  const hasAll = was.bots.every(({ name }, index) => now.bots[index]?.name === name);
  const isWider = now.bots.length > was.bots.length;
  const isAlike = !isWider && now.gauntlet === was.gauntlet;
  if (
    !hasAll ||
    was.kind !== now.kind ||
    was.seats !== now.seats ||
    was.tuning ||
    was.seeds ||
    now.seeds ||
    was.shard[1] > 1
  )
    return undefined;
  if (isAlike && now.games < was.games) return undefined;
  if (!kindOf(was).isField) return isWider ? undefined : now;

  const { games, gauntlet, earlier, bots } = was;
  const paired = was.paired ?? (was.seats !== undefined && bots.length === 2 && isWider ? true : undefined);
  const grown = { ...now, paired, earlier: [...(earlier ?? []), { bots: bots.length, games, gauntlet }] };
  const addsNothing = !isWider && new Schedule(grown).total === new Schedule(was).total;
  return addsNothing ? { ...grown, games, gauntlet, earlier } : grown;
}
