import { join, relative } from 'node:path';
import type { Game } from '../../core/game';
import { seatSeed } from '../../core/seed';
import { findingKey, groupViolations, type SourceLocation, type Violation } from '../../core/violation';
import { seatBot, type SeatedBot, warmUpBot } from '../../programs/seat';
import { isInside } from '../../programs/source/source-file';
import type { Answer, Player } from '../../referee/player';
import { recordMatch } from '../../referee/record';
import { playMatch } from '../../referee/referee';
import type { Replay } from '../../replay/replay';
import { retrace } from '../retrace';
import { ABSENT, type Entrant, type Field } from './field';
import type { Fixture } from './schedule';
import type { MatchResult } from './terms';

/** A result is a line of a journal, so it keeps only so many findings, and so much of their output. */
const MAX_FINDINGS = 8;
const MAX_OUTPUT = 2000;
/** How often one kind of fault of one bot is traced, by playing its input to the bot again. */
const MAX_RETRACES = 4;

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

/** Moves a place from a bot's frozen copy to the user's own file. */
function atHome(violation: Violation, { home }: Entrant): Violation {
  const move = (location: SourceLocation | undefined): SourceLocation | undefined =>
    location && home && isInside(home.mirror, location.file)
      ? { ...location, file: join(home.folder, relative(home.mirror, location.file)) }
      : location;
  return { ...violation, location: move(violation.location), printedAt: move(violation.printedAt) };
}

/** Plays a batch's matches, one at a time and without tracing. */
export class FixturePlayer {
  /** Where tracing put a fault, by its bot and all that is known of it without tracing. */
  private readonly traced = new Map<string, Pick<Violation, 'location' | 'placedBy' | 'printedAt'>>();
  private readonly retraces = new Map<string, number>();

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
    const home = (violation: Violation): Violation => atHome(violation, entrants[violation.seat]!);
    const faults = (await this.trace(verdict.violations.filter(isFault).map(place), entrants, rebuild)).map(
      home,
    );

    const findings = groupViolations(faults)
      .slice(0, MAX_FINDINGS)
      .map(({ violation, count }) => ({
        violation: { ...violation, output: violation.output?.slice(0, MAX_OUTPUT) },
        count,
      }));
    const { winner, reason } = verdict.outcome;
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
    const kindOf = (violation: Violation): string =>
      `${entrants[violation.seat]!.name} ${findingKey({ ...violation, seat: 0 })}`;
    const keyOf = (violation: Violation): string =>
      `${kindOf(violation)} ${violation.output?.slice(0, 100) ?? ''}`;
    const untraced = faults.filter(
      (fault) =>
        fault.placedBy === 'guess' &&
        !this.traced.has(keyOf(fault)) &&
        (this.retraces.get(kindOf(fault)) ?? 0) < MAX_RETRACES,
    );
    if (untraced.length > 0 && entrants.every(({ bot }) => bot)) {
      for (const kind of new Set(untraced.map(kindOf)))
        this.retraces.set(kind, (this.retraces.get(kind) ?? 0) + 1);
      const lineup = { ...this.field, game: this.game, bots: entrants.map(({ bot }) => bot!) };
      const { violations } = await retrace(lineup, await rebuild(untraced));
      for (const fault of untraced) {
        const { location, placedBy, printedAt } = violations.find(
          ({ seat, turn, code }) => seat === fault.seat && turn === fault.turn && code === fault.code,
        )!;
        if (placedBy === 'guess') continue;
        // Output that is different every time, such as a debug line, goes where the last of its kind did.
        for (const key of [keyOf(fault), kindOf(fault)])
          this.traced.set(key, { location, placedBy, printedAt });
      }
    }
    return faults.map((fault) => ({
      ...fault,
      ...(this.traced.get(keyOf(fault)) ?? this.traced.get(kindOf(fault))),
    }));
  }
}
