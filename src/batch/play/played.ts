// A match of a batch that has been played: its line in the journal, and its replay.
import { isDeepStrictEqual } from 'node:util';
import type { Lineup } from '../../arena/lineup';
import { digest } from '../../bots/build/cache';
import type { ReadyBot } from '../../bots/build/prepare';
import type { SeatedBot } from '../../bots/seat';
import { mapped } from '../../core/mapped';
import { UserError } from '../../core/result';
import { type Outcome, ranksOf } from '../../core/session';
import { printable } from '../../core/text';
import { type CountedViolation, countViolations, isFatal, type Violation } from '../../core/violation';
import { echoPlayer } from '../../match/player';
import { recordMatch } from '../../match/record';
import type { Match, Verdict } from '../../match/referee';
import type { Replay } from '../../replay/replay';
import type { Entrant } from '../entrants/entrants';
import type { MatchResult } from '../plan';
import { measuresOf, type Tape } from '../results/measures';
import type { Fixture } from '../schedule';

/** A result is a line of a journal, so it keeps only so many findings that are not fatal, and so much of their output. */
const MAX_FINDINGS = 8;
const MAX_OUTPUT = 2000;

export interface Run {
  setup: Match & Lineup<ReadyBot | undefined>;
  entrants: readonly Entrant[];
  seats: readonly SeatedBot[];
  /** By seat, the values that are being tuned. */
  values: Fixture['env'][];
  tapes: Tape[];
  verdict: Verdict;
}

export const isFault = ({ severity }: Violation): boolean => severity !== 'info';

/** A broken bot comes last, whatever the game makes of its silence. The duel would toss a coin between two. */
function withForfeits(
  outcome: Outcome,
  present: readonly boolean[],
): Pick<MatchResult, 'winner' | 'ranks' | 'reason'> {
  if (present.length === 2 && present[0] && present[1])
    return { winner: outcome.winner, reason: outcome.reason };
  const own = ranksOf(outcome).map((rank, seat) => (present[seat] ? rank : Infinity));
  const ranks = own.map((rank) => 1 + own.filter((other) => other < rank).length);
  return {
    winner: ranks.indexOf(1) === ranks.lastIndexOf(1) ? ranks.indexOf(1) : null,
    ...(ranks.length > 2 && { ranks }),
    reason: present.filter(Boolean).length < 2 ? 'forfeit' : outcome.reason,
  };
}

function findingsIn(violations: readonly Violation[]): CountedViolation[] {
  return countViolations(violations.filter(isFault))
    .filter(({ violation }, index) => index < MAX_FINDINGS || isFatal(violation))
    .map(({ violation, count }) => ({
      violation: { ...violation, output: violation.output?.slice(0, MAX_OUTPUT) },
      count,
    }));
}

export function resultOf(
  { match, seed, bots, env }: Fixture,
  { setup, tapes, verdict }: Run,
  violations: readonly Violation[],
): MatchResult {
  return {
    match,
    seed: String(seed),
    bots,
    ...withForfeits(verdict.outcome, mapped(setup.bots, Boolean)),
    turns: verdict.turns,
    ...(env && { answers: digest(tapes[bots.indexOf(0)]!.answers.map(({ lines }) => lines)).slice(0, 8) }),
    ...(violations.some(isFault) && { findings: findingsIn(violations) }),
    ...measuresOf(
      verdict.figures,
      tapes,
      setup.bots.some((bot) => bot?.start.kind === 'program'),
    ),
  };
}

/** The match is played again from what the bots said. */
export async function replayOf(
  { setup, entrants, tapes, verdict, values }: Run,
  violations: Violation[],
): Promise<Replay> {
  const replay = await recordMatch(
    setup,
    entrants.map(({ name, ref, frozen }, seat) => ({
      label: name,
      ...ref,
      env: values[seat],
      fingerprint: frozen?.bot.fingerprint,
    })),
    tapes.map(({ answers }) => echoPlayer(answers)),
  );
  if (isDeepStrictEqual(replay.outcome, verdict.outcome)) return { ...replay, violations };
  throw new UserError(
    printable(
      `${setup.game.title} gave two results for seed ${setup.seed} and the same replies. A game must not depend on the time, nor change its state while it is drawn.`,
    ),
  );
}
