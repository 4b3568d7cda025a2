import type { MatchResult } from './plan';
import type { Results } from './results/results';
import type { Fixture } from './schedule';

/** Decides which matches a batch plays, and when their results count. */
export interface Scheduler {
  /** `wait` while the next depends on results that are not in. Undefined once there is nothing more to begin. */
  next(): Fixture | 'wait' | undefined;
  /** Takes results as they come, and gives those that count from now on. It is read lazily, as each is counted. */
  record(results: readonly MatchResult[]): Iterable<readonly MatchResult[]>;
}

/** Hands out what is left of a schedule, until the results are final. `done` has the matches of an earlier run. */
export function schedulerOf(results: Results, done: ReadonlySet<number>): Scheduler {
  const { schedule, course } = results;
  const queue = schedule.matches();
  const early = new Map<number, MatchResult>();
  let due = 0;
  let coming = queue.next();

  /** A sequential test must see the matches in order, or where it stops would depend on which were quickest. */
  function* inOrder(played: readonly MatchResult[]): Generator<MatchResult[]> {
    for (const result of played) early.set(result.match, result);
    while (!results.finished) {
      while (done.has(due)) due++;
      const result = early.get(due);
      if (!result) return;
      early.delete(due++);
      yield [result];
    }
  }

  return {
    next() {
      while (!coming.done && done.has(coming.value)) coming = queue.next();
      if (coming.done || results.finished) return undefined;
      const fixture = course.fixture(coming.value);
      if (fixture) coming = queue.next();
      return fixture ?? 'wait';
    },
    record: course.isSequential ? inOrder : (played) => [played],
  };
}
