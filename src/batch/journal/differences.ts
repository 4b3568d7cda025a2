// How two plans differ, in words.
import { digest } from '../../bots/build/cache';
import { printParam } from '../../core/params';
import { listOf, plural } from '../../core/text';
import { kindOf } from '../kinds';
import type { BatchPlan } from '../plan';

/** How the way in which the game is played differs, if it does. */
export function differenceOfGame(was: BatchPlan, now: BatchPlan): string | undefined {
  if (was.game !== now.game) return `it is of ${was.game}, not ${now.game}`;
  if (was.about?.fingerprint !== now.about?.fingerprint) return `the game ${was.game} has changed`;
  if (was.seats !== now.seats) return `its matches have ${was.seats ?? 2} seats, not ${now.seats ?? 2}`;
  // A referee that is told no league plays the first.
  const valueOf = ({ settings }: BatchPlan, key: string): unknown =>
    settings[key] ?? (key === 'league' ? 1 : undefined);
  const key = Object.keys({ ...was.settings, ...now.settings }).find(
    (one) => valueOf(was, one) !== valueOf(now, one),
  );
  return key && `its ${key} is ${was.settings[key] ?? 'not set'}, not ${now.settings[key] ?? 'not set'}`;
}

/** What a sentence about it starts with, and its value in words. */
type Facet = [lead: string, valueOf: (plan: BatchPlan) => string];

function firstDifferenceIn(facets: readonly Facet[], was: BatchPlan, now: BatchPlan): string | undefined {
  const facet = facets.find(([, of]) => of(was) !== of(now));
  return facet && `${facet[0]} ${facet[1](was)}, not ${facet[1](now)}`;
}

export function differenceOfLimits(was: BatchPlan, now: BatchPlan): string | undefined {
  const facets: Facet[] = [
    ['its memory limit is', ({ memoryMiB }) => `${memoryMiB} MiB`],
    ['its time limits are', ({ limits }) => `${limits.startMs} and ${limits.turnMs} ms`],
    [
      "the game's own limits are",
      ({ limits: { askScale = 1 } }) => (askScale === 0 ? 'replaced' : `multiplied by ${askScale}`),
    ],
  ];
  return firstDifferenceIn(facets, was, now);
}

/** The first way in which two batches differ, but for their shards and their bots' code. */
export function differenceOf(was: BatchPlan, now: BatchPlan): string | undefined {
  const facets: Facet[] = [
    ['it is of', (plan) => `a ${kindOf(plan).noun}`],
    [
      'its bots are',
      ({ bots }) =>
        listOf(
          bots.map(({ name }) => name),
          'and',
        ),
    ],
    ['its seed is', ({ seed }) => seed],
    [
      'its seeds are',
      ({ seeds }) => (seeds ? `${seeds.length} chosen ones (${digest(seeds).slice(0, 6)})` : 'its own'),
    ],
    ['its number of games is', ({ games }) => String(games)],
    [
      'it is',
      ({ gauntlet, bots }) =>
        gauntlet === undefined ? 'a round robin' : `a gauntlet for ${bots[gauntlet]!.name}`,
    ],
    ['it has grown', ({ earlier = [] }) => plural(earlier.length, 'time')],
    ['it tunes', ({ tuning }) => tuning?.params.map(printParam).join(' ') ?? ''],
    ['its test has', ({ tuning }) => plural(tuning?.testGames ?? 0, 'match', 'matches')],
    ['its SPRT is', ({ sprt }) => sprt?.join() ?? 'off'],
    ['its matches are', ({ inRounds }) => (inRounds ? 'in rounds' : 'in the order of an earlier release')],
  ];
  return differenceOfGame(was, now) ?? firstDifferenceIn(facets, was, now) ?? differenceOfLimits(was, now);
}
