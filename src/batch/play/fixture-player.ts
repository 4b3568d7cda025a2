import { retrace } from '../../arena/retrace';
import { withSeats } from '../../arena/seats';
import type { ReadyBot } from '../../bots/build/prepare';
import { mapped } from '../../core/mapped';
import { UserError } from '../../core/result';
import type { Violation } from '../../core/violation';
import type { Answer, Player } from '../../match/player';
import { playMatch } from '../../match/referee';
import type { Replay } from '../../replay/replay';
import { writeReplay } from '../../storage/replay-file';
import type { BatchLineup } from '../entrants/entrants';
import type { MatchResult } from '../plan';
import { interestOf, isWished, keptPath, type Wish } from '../replays/kept';
import type { Tape } from '../results/measures';
import type { Fixture } from '../schedule';
import { CrashCheck, type Tapes } from './crash-check';
import { FrozenBot, whileFrozen } from './frozen-bots';
import { isFault, replayOf, resultOf, type Run } from './played';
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

/** A bot seeds itself as it starts, which takes less than a second. */
function secondsSince(startedAt: number): [number, number] {
  const first = Math.floor(startedAt / 1000);
  return [first, Math.min(first + 1, Math.floor(Date.now() / 1000))];
}

function withEnv(bot: ReadyBot | undefined, env: Fixture['env']): ReadyBot | undefined {
  return env && bot?.start.kind === 'program'
    ? { ...bot, start: { ...bot.start, env: { ...bot.start.env, ...env } } }
    : bot;
}

/** Plays a batch's matches, one at a time and without tracing. */
export class FixturePlayer {
  private readonly places = new TracedPlaces();
  /** By bot. A broken one has none. */
  private readonly bots: (FrozenBot | undefined)[];
  private readonly crashes: CrashCheck;
  private readonly warm: WarmStarts | undefined;

  constructor(
    private readonly lineup: BatchLineup,
    private readonly signal?: AbortSignal,
  ) {
    this.bots = lineup.bots.map(
      ({ name, frozen }) => frozen && new FrozenBot(name, frozen, { lineup, signal }),
    );
    const play = (fixture: Fixture): Promise<Tapes> =>
      whileFrozen(this.presentIn(fixture), async () => answersIn(await this.run(fixture)));
    this.crashes = new CrashCheck(lineup, play, (bot) => this.bots[bot]!.bot, signal);
    const gains = !lineup.cold && lineup.bots.some(({ frozen }) => frozen && canWarm(frozen.bot));
    this.warm = gains ? new WarmStarts() : undefined;
  }

  async close(): Promise<void> {
    await this.warm?.close();
    for (const bot of this.bots) bot?.close();
  }

  async playAll(fixtures: Fixture[], wishes: Wish[] = []): Promise<MatchResult[]> {
    const results: MatchResult[] = [];
    for (const fixture of fixtures) {
      const played = await this.play(fixture);
      results.push(played.result);
      let replay: Promise<Replay> | undefined;
      for (const wish of wishes) {
        const interest = interestOf(played.result, this.lineup);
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

  private presentIn({ bots }: Fixture): FrozenBot[] {
    return bots.flatMap((bot) => this.bots[bot] ?? []);
  }

  private async run(fixture: Fixture): Promise<Run> {
    const { game, settings, limits } = this.lineup;
    const { seed } = fixture;
    const entrants = mapped(fixture.bots, (bot) => this.lineup.bots[bot]!);
    const ready = mapped(fixture.bots, (bot) => this.bots[bot]?.bot);
    const values = mapped(fixture.bots, (bot) => (bot === 0 ? fixture.env : undefined));
    const bots = mapped(ready, (bot, seat) => withEnv(bot, values[seat]));
    const setup = { game, settings, limits, seed, bots };
    const { signal } = this;
    const tapes = mapped(setup.bots, (): Tape => ({ answers: [], log: [] }));
    const hosts = this.warm && (await this.warm.hostsFor(fixture.bots, ready));
    return withSeats(setup, seed, { signal, hosts }, async (seats) => {
      const players = mapped(seats, ({ player }, seat) => taping(player, tapes[seat]!));
      return { setup, entrants, seats, values, tapes, verdict: await playMatch(setup, players, { signal }) };
    });
  }

  async play(fixture: Fixture): Promise<PlayedFixture> {
    let startedAt = 0;
    const run = await whileFrozen(this.presentIn(fixture), () => {
      startedAt = Date.now();
      return this.run(fixture);
    });
    const seconds = run.entrants.some(({ clockSeeded }) => clockSeeded) ? secondsSince(startedAt) : undefined;
    const violations = run.verdict.violations.length > 0 ? await this.placed(run) : [];
    await this.crashes.check(fixture, answersIn(run));
    const result = resultOf(fixture, run, violations);
    const rewrote = fixture.bots.flatMap((bot, seat) =>
      (this.bots[bot]?.takeRewrites() ?? []).map((one) => ({ seat, ...one })),
    );
    if (seconds) result.seconds = seconds;
    if (rewrote.length > 0) result.rewrote = rewrote;
    return { result, replay: () => replayOf(run, violations) };
  }

  /** Its violations, each with its place in the user's own files. */
  private async placed(run: Run): Promise<Violation[]> {
    const all = mapped(run.verdict.violations, (violation) => run.seats[violation.seat]!.place(violation));
    const faults = await this.trace(all.filter(isFault), run);
    return [...faults, ...all.filter((violation) => !isFault(violation))].sort((a, b) => a.turn - b.turn);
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
