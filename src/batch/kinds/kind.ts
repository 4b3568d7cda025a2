import type { Bot } from '../../bots/find/bot';
import type { Param } from '../../core/params';
import type { BatchPlan, MatchResult } from '../plan';
import type { Results } from '../results/results';
import type { Fixture } from '../schedule';
import type { Sprt } from '../stats/pairs';
import type { Table } from '../tables';
import type { Tuner } from './tuner';

/** What a user may ask of a batch's length and course. Each kind takes what it knows. */
export interface Terms {
  /** For every two bots. */
  games?: number;
  sprt?: [number, number];
  /** The first bot plays the rest, and they do not play each other. */
  gauntlet?: boolean;
  /** In place of `games`. */
  seeds?: string[];
  params?: Param[];
  testGames?: number;
}

/** One batch under way. It gives the fixtures, and says when there is nothing more to find out. */
export interface Course {
  /** Undefined while it depends on results that are not in. */
  fixture(match: number): Fixture | undefined;
  add?(result: MatchResult): void;
  /** It must hear of the results in the order of their matches. */
  readonly isSequential?: boolean;
  /** Whether it is over before its schedule is. */
  readonly isDecided?: boolean;
  /** What it has found, for the reports. */
  readonly sprt?: Sprt;
  readonly tuner?: Tuner;
}

export interface BatchKind {
  /** As in "it is of a series". */
  readonly noun: string;
  /**
   * Its bots are a field of equals: a folder stands for those in it, their order means nothing, and more may join. If
   * not, the batch is about its first bot.
   */
  readonly isField: boolean;
  /** It says who is better, and does not only count. */
  readonly judges: boolean;
  /** What becomes of a bot that does not start. */
  readonly unfit: 'refused' | 'forfeits' | 'plays';
  /** Added to the refusal of a first bot that does not start. */
  readonly hint?: string;
  /** Whether so many bots are all in every match, each in one seat. */
  seatsAll(bots: number): boolean;
  /** Why it cannot be played between these bots, if it cannot. */
  objection?(bots: readonly Bot[]): string | undefined;
  planOf(
    terms: Terms,
    bots: readonly { isFirst?: boolean }[],
  ): Pick<BatchPlan, 'games' | 'gauntlet' | 'tuning' | 'sprt' | 'seeds'>;
  /** Whether a journal's plan could have come from `planOf`. */
  accepts(plan: BatchPlan): boolean;
  /** How many matches a block has: one table of bots on one seed, in each rotation of its seats. */
  rotationOf(plan: BatchPlan): number;
  tablesOf(plan: BatchPlan): Table[];
  courseOf(results: Results): Course;
}

/** Plays the whole schedule. */
export function plainCourse({ schedule }: Results): Course {
  return { fixture: (match) => schedule.fixture(match) };
}
