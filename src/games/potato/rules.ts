import * as z from 'zod/mini';

/** The game ends when a score reaches this. */
export const LIMIT = 10;

export const TRACKS = ['destiny', 'potatoes', 'orcs'] as const;
export type Track = (typeof TRACKS)[number];

export const ENDINGS = [...TRACKS, 'multiwin'] as const;
export type Ending = (typeof ENDINGS)[number];

/** The three scores, and what one orc costs to remove. */
export type Farm = Readonly<Record<Track | 'cost', number>>;

export const NEW_FARM: Farm = { destiny: 0, potatoes: 0, orcs: 0, cost: 1 };

export interface FarmEvent {
  readonly place: 'garden' | 'door' | 'world';
  readonly text: string;
  readonly change: Partial<Farm>;
}

function eventsAt(place: FarmEvent['place'], rows: [Partial<Farm>, string][]): FarmEvent[] {
  return rows.map(([change, text]) => ({ place, text, change }));
}

/** The one table of events: the garden's six, the door's six, and the darkening. */
export const EVENTS: readonly FarmEvent[] = [
  ...eventsAt('garden', [
    [{ potatoes: 1 }, 'One good spud comes up on the fork.'],
    [{ potatoes: 1, destiny: 1 }, 'You lift a potato shaped just like a crown.'],
    [{ destiny: 1, orcs: 1 }, 'Your spade rings on old armour. Far off, ears twitch.'],
    [{ orcs: 1, potatoes: -1 }, 'Big bootprints lead away from an empty furrow.'],
    [{ potatoes: -1 }, 'The slugs have held a banquet.'],
    [{ potatoes: 2 }, 'Last year’s peelings have sprouted in the compost.'],
  ]),
  ...eventsAt('door', [
    [{ orcs: 1 }, 'A tax collector, with suspiciously large tusks.'],
    [{ destiny: 1 }, 'A raven recites a prophecy. It has your address right.'],
    [{ destiny: 1, orcs: 1 }, 'A runaway prince begs for tea. He was followed.'],
    [{ orcs: 2, potatoes: -1 }, 'Two scouts invite themselves to supper.'],
    [{ destiny: 1 }, 'Somebody has left a sword in your umbrella stand.'],
    [{ potatoes: 2 }, 'The miller returns what she borrowed, twice over.'],
  ]),
  ...eventsAt('world', [[{ cost: 1 }, 'The nights draw in, and orcs get greedier.']]),
];

/** The 36 ways that two d6 can fall are equally likely. A throw is one of them, from 0. */
export const THROWS = 36;

/** The dice that count in a throw: on a 5 or 6 the second is never rolled. */
export function diceOf(thrown: number): number[] {
  const first = Math.floor(thrown / 6) + 1;
  return first > 4 ? [first] : [first, (thrown % 6) + 1];
}

/** Undefined if no die was rolled. */
export function eventOf([first, second = 1]: readonly number[]): FarmEvent | undefined {
  if (first === undefined) return undefined;
  return first > 4 ? EVENTS.at(-1) : EVENTS[(first > 2 ? 6 : 0) + second - 1];
}

export function afterEvent(farm: Farm, { change }: FarmEvent): Farm {
  return {
    destiny: farm.destiny + (change.destiny ?? 0),
    potatoes: Math.max(0, farm.potatoes + (change.potatoes ?? 0)),
    orcs: farm.orcs + (change.orcs ?? 0),
    cost: farm.cost + (change.cost ?? 0),
  };
}

/** The most orcs that can be removed. */
export function affordable({ potatoes, orcs, cost }: Farm): number {
  return Math.min(orcs, Math.floor(potatoes / cost));
}

export function afterSpending({ destiny, potatoes, orcs, cost }: Farm, removed: number): Farm {
  return { destiny, potatoes: potatoes - removed * cost, orcs: orcs - removed, cost };
}

export function endingOf({ destiny, potatoes, orcs }: Farm): Ending | undefined {
  if (orcs >= LIMIT) return 'orcs';
  if (destiny >= LIMIT) return potatoes >= LIMIT ? 'multiwin' : 'destiny';
  return potatoes >= LIMIT ? 'potatoes' : undefined;
}

const score = z.int().check(z.gte(0), z.lte(LIMIT + 1));

export const frameSchema = z.object({
  destiny: score,
  potatoes: score,
  orcs: score,
  cost: z.int().check(z.gte(1)),
  /** The orcs that were paid off before the roll. */
  removed: score,
  /** Empty before the first round, and on one that the bot did not answer. */
  dice: z.array(z.int().check(z.gte(1), z.lte(6))).check(z.maxLength(2)),
});
export type PotatoFrame = z.infer<typeof frameSchema>;
