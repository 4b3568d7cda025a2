import type { Game } from '../../core/game';
import { seatSeed } from '../../core/seed';
import { groupViolations, type Violation } from '../../core/violation';
import { seatBot, type SeatedBot, warmUpBot } from '../../programs/seat';
import type { Answer, Player } from '../../referee/player';
import { recordMatch } from '../../referee/record';
import { playMatch } from '../../referee/referee';
import type { Replay } from '../../replay/replay';
import { retrace } from '../retrace';
import type { Entrant, Field } from './field';
import { atHome } from './freeze';
import type { Fixture } from './schedule';
import type { MatchResult } from './terms';
import { TracedPlaces } from './traced-places';
import { ABSENT } from './trial';

/** A result is a line of a journal, so it keeps only so many findings, and so much of their output. */
const MAX_FINDINGS = 8;
const MAX_OUTPUT = 2000;

export interface PlayedFixture {
  result: MatchResult;
  /** Made only if asked for: the match is played again from what the bots said. */
  replay(): Promise<Replay>;
}

const NO_SHOW: SeatedBot = {
  player: ABSENT,
  stop: () => Promise.resolve(),
  lastWords: () => '',
  place: (violation) => violation,
};

function taping(player: Player, tape: Answer[]): Player {
  const keep = (answer: Answer): Answer => tape[tape.push(answer) - 1]!;
  return {
    ask(input, limits) {
      const answer = player.ask(input, limits);
      return answer instanceof Promise ? answer.then(keep) : keep(answer);
    },
  };
}

function playingBack(tape: readonly Answer[]): Player {
  let next = 0;
  return { ask: () => tape[next++]! };
}

/** Plays a batch's matches, one at a time and without tracing. */
export class FixturePlayer {
  private readonly places = new TracedPlaces();

  constructor(
    private readonly game: Game,
    private readonly field: Field,
  ) {}

  async play({ match, seed, bots }: Fixture): Promise<PlayedFixture> {
    const { game, field } = this;
    const entrants = bots.map((bot) => field.entrants[bot]!);
    const terms = { game, settings: field.settings, limits: field.limits, seed };
    const tapes: Answer[][] = [[], []];
    for (const { bot } of entrants) if (bot) await warmUpBot(bot, game);
    const seats: SeatedBot[] = [];
    let verdict;
    try {
      for (const [seat, { bot }] of entrants.entries())
        seats.push(bot ? seatBot(bot, game, seatSeed(seed, seat)) : NO_SHOW);
      verdict = await playMatch(
        terms,
        seats.map(({ player }, seat) => taping(player, tapes[seat]!)),
      );
    } finally {
      await Promise.all(seats.map((seat) => seat.stop()));
    }

    const rebuild = async (violations: Violation[]): Promise<Replay> => ({
      ...(await recordMatch(
        terms,
        entrants.map(({ name, ref }) => ({ label: name, ...ref })),
        tapes.map(playingBack),
      )),
      violations,
    });
    const isFault = ({ severity }: Violation): boolean => severity !== 'info';
    const place = (violation: Violation): Violation => seats[violation.seat]!.place(violation);
    const home = (violation: Violation): Violation => atHome(violation, entrants[violation.seat]!.home);
    const faults = (await this.trace(verdict.violations.filter(isFault).map(place), entrants, rebuild)).map(
      home,
    );

    const findings = groupViolations(faults)
      .slice(0, MAX_FINDINGS)
      .map(({ violation, count }) => ({
        violation: { ...violation, output: violation.output?.slice(0, MAX_OUTPUT) },
        count,
      }));
    // The duel would toss a coin between two bots that never came.
    const { winner, reason } = entrants.some(({ bot }) => bot)
      ? verdict.outcome
      : { winner: null, reason: 'forfeit' };
    const notes = verdict.violations.filter((violation) => !isFault(violation));
    return {
      result: {
        match,
        seed: String(seed),
        bots,
        winner,
        reason,
        turns: verdict.turns,
        ...(findings.length > 0 && { findings }),
      },
      replay: () => rebuild([...faults, ...notes.map(place).map(home)].sort((a, b) => a.turn - b.turn)),
    };
  }

  private async trace(
    faults: Violation[],
    entrants: Entrant[],
    rebuild: (violations: Violation[]) => Promise<Replay>,
  ): Promise<Violation[]> {
    const names = entrants.map(({ name }) => name);
    const chosen = entrants.every(({ bot }) => bot) ? this.places.choose(faults, names) : [];
    const traced = new Map<Violation, Violation>();
    if (chosen.length > 0) {
      const lineup = { ...this.field, game: this.game, bots: entrants.map(({ bot }) => bot!) };
      const { violations } = await retrace(lineup, await rebuild(chosen));
      for (const fault of chosen) {
        const again = violations.find(
          ({ seat, turn, code }) => seat === fault.seat && turn === fault.turn && code === fault.code,
        )!;
        this.places.learn(fault, names, again);
        if (again.placedBy !== 'guess') traced.set(fault, again);
      }
    }
    return faults.map((fault) => traced.get(fault) ?? this.places.place(fault, names));
  }
}
