import { mapped } from '../../core/mapped';
import { UserError } from '../../core/result';
import type { Violation } from '../../core/violation';
import type { ReadyBot } from '../../bots/build/prepare';
import type { Answer, Player } from '../../match/player';
import { playMatch } from '../../match/referee';
import type { Replay } from '../../replay/replay';
import { writeReplay } from '../../storage/replay-file';
import { retrace } from '../../arena/retrace';
import { withSeats } from '../../arena/seats';
import { CrashCheck, type Tapes } from './crash-check';
import type { BatchLineup, Entrant } from '../entrants/entrants';
import { whileFrozen } from '../entrants/freeze';
import { interestOf, isWished, keptPath, type Wish } from '../replays/kept';
import type { Tape } from '../results/measures';
import { atHome } from '../entrants/mirror';
import type { MatchResult } from '../plan';
import { isFault, replayOf, resultOf, type Run } from './played';
import type { Fixture } from '../schedule';
import { TracedPlaces } from './traced-places';
import { canWarm, WarmStarts } from './warm-starts';

export interface PlayedFixture {
  result: MatchResult;
  /** Made only if asked for. */
  replay(): Promise<Replay>;
}

const answersIn = ({ tapes }: Run): Tapes => mapped(tapes, ({ answers }) => answers);

function taping(player: Player, { answers, log }: Tape): Player {
  const keep = (answer: Answer, turn: number): Answer => {
    answers.push(answer);
    if (answer.stderr !== '') log.push([turn, answer.stderr]);
    return answer;
  };
  return {
    ask(ask, occasion) {
      const answer = player.ask(ask, occasion);
      return answer instanceof Promise
        ? answer.then((given) => keep(given, occasion.turn))
        : keep(answer, occasion.turn);
    },
  };
}

function withEnv(bot: ReadyBot | undefined, env: Fixture['env']): ReadyBot | undefined {
  return env && bot?.start.kind === 'program'
    ? { ...bot, start: { ...bot.start, env: { ...bot.start.env, ...env } } }
    : bot;
}

/** Plays a batch's matches, one at a time and without tracing. */
export class FixturePlayer {
  private readonly places = new TracedPlaces();
  private readonly crashes: CrashCheck;
  private readonly warm: WarmStarts | undefined;

  constructor(
    private readonly lineup: BatchLineup,
    private readonly signal?: AbortSignal,
  ) {
    const play = (fixture: Fixture): Promise<Tapes> =>
      whileFrozen(this.entrantsOf(fixture), async () => answersIn(await this.run(fixture)));
    this.crashes = new CrashCheck(lineup, play, signal);
    const gains = !lineup.cold && lineup.bots.some(({ frozen }) => frozen && canWarm(frozen.bot));
    this.warm = gains ? new WarmStarts() : undefined;
  }

  async close(): Promise<void> {
    await this.warm?.close();
  }

  async playAll(fixtures: Fixture[], wishes: Wish[] = []): Promise<MatchResult[]> {
    const results: MatchResult[] = [];
    for (const fixture of fixtures) {
      const played = await this.play(fixture);
      results.push(played.result);
      let replay: Promise<Replay> | undefined;
      for (const wish of wishes) {
        const interest = interestOf(played.result, this.lineup.kind);
        if (!isWished(wish, fixture, played.result, interest)) continue;
        await writeReplay(
          keptPath(wish.folder, fixture.match, interest),
          await (replay ??= played.replay()),
        ).catch((error: unknown) => {
          if (!(wish.isOptional && error instanceof UserError)) throw error;
        });
      }
    }
    return results;
  }

  private entrantsOf({ bots }: Fixture): Entrant[] {
    return mapped(bots, (bot) => this.lineup.bots[bot]!);
  }

  private async run(fixture: Fixture): Promise<Run> {
    const { game, settings, limits } = this.lineup;
    const { seed } = fixture;
    const entrants = this.entrantsOf(fixture);
    const setup = {
      game,
      settings,
      limits,
      seed,
      bots: mapped(entrants, ({ frozen }, seat) =>
        withEnv(frozen?.bot, fixture.bots[seat] === 0 ? fixture.env : undefined),
      ),
    };
    const { signal } = this;
    const tapes = mapped(setup.bots, (): Tape => ({ answers: [], log: [] }));
    const hosts =
      this.warm &&
      (await this.warm.hostsFor(
        fixture.bots,
        entrants.map(({ frozen }) => frozen?.bot),
      ));
    return withSeats(setup, seed, { signal, hosts }, async (seats) => {
      const players = mapped(seats, ({ player }, seat) => taping(player, tapes[seat]!));
      return { setup, entrants, seats, tapes, verdict: await playMatch(setup, players, { signal }) };
    });
  }

  async play(fixture: Fixture): Promise<PlayedFixture> {
    const run = await whileFrozen(this.entrantsOf(fixture), () => this.run(fixture));
    const violations = run.verdict.violations.length > 0 ? await this.placed(run) : [];
    await this.crashes.check(fixture, answersIn(run));
    return { result: resultOf(fixture, run, violations), replay: () => replayOf(run, violations) };
  }

  /** Its violations, each with its place in the user's own files. */
  private async placed(run: Run): Promise<Violation[]> {
    const all = mapped(run.verdict.violations, (violation) => run.seats[violation.seat]!.place(violation));
    const faults = await this.trace(all.filter(isFault), run);
    return mapped([...faults, ...all.filter((violation) => !isFault(violation))], (violation) =>
      atHome(violation, run.entrants[violation.seat]!.frozen?.home),
    ).sort((a, b) => a.turn - b.turn);
  }

  private async trace(faults: Violation[], run: Run): Promise<Violation[]> {
    const names = run.entrants.map(({ name }) => name);
    const chosen = this.places.choose(faults, names);
    const traced = new Map<Violation, Violation>();
    if (chosen.length > 0) {
      const { violations } = await retrace(run.setup, await replayOf(run, chosen));
      for (const fault of chosen) {
        const again = violations.find(
          ({ seat, turn, code }) => seat === fault.seat && turn === fault.turn && code === fault.code,
        )!;
        this.places.learn(fault, names, again);
        if (again.placedBy !== 'guess') traced.set(fault, again);
      }
    }
    return mapped(faults, (fault) => traced.get(fault) ?? this.places.place(fault, names));
  }
}
