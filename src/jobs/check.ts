// Drills: quick matches that find a bot's protocol bugs before a real match does.
import type { Drill, Partner } from '../core/drill';
import { BUILTIN_PREFIX, type Game } from '../core/game';
import { Random } from '../core/random';
import { deriveSeed } from '../core/seed';
import type { MaybePromise } from '../core/session';
import { type CountedViolation, ViolationCounter, violationKey } from '../core/violation';
import { BuildFailure } from '../bots/build/failure';
import { prepareBot } from '../bots/build/prepare';
import { type BotRef, findBot } from '../bots/find/bot';
import { type Answer, answerOf, type Player } from '../match/player';
import { recordMatch } from '../match/record';
import type { Replay } from '../replay/replay';
import { chooseLineup, tellNotice, type Lineup, type MatchOptions } from '../arena/lineup';
import { placeNativeCrashes } from '../arena/retrace';
import { runningAhead } from '../arena/running-ahead';
import { withSeats } from '../arena/seats';

/** A drill of many matches has shown enough after this many with a violation. */
const MAX_FAULTY_MATCHES = 20;

export interface DrillViolation extends CountedViolation {
  /** The drill and the match in which it first happened. A build failure has neither. */
  drill?: string;
  replay?: Replay;
}

export interface CheckResult {
  label: string;
  game: Game;
  /** How many were played. */
  drills: number;
  violations: DrillViolation[];
  /** Each drill that was played, with its own violations: also those that an earlier one had found. */
  byDrill: { title: string; ms: number; violations: DrillViolation[] }[];
}

/** The bot, and a partner that answers only once it has seen the bot's line. */
function withPeeking(bot: Player, partner: Partner): [Player, Player] {
  let latest: MaybePromise<Answer>;
  const peeking: Player = {
    async ask(ask) {
      // The referee asks every seat before it waits for any, so by now the bot has been asked too.
      await Promise.resolve();
      return answerOf(ask, partner(ask.input, (await latest).lines[0]));
    },
  };
  return [{ ask: (ask, occasion) => (latest = bot.ask(ask, occasion)) }, peeking];
}

/** The drill's matches in which the bot did something wrong. `own` has the bot alone. */
async function playDrill(own: Lineup, drill: Drill, seed: bigint, options: MatchOptions): Promise<Replay[]> {
  const { signal } = options;
  const { game } = own;
  const bot = own.bots[0]!;
  const named = drill.against && findBot({ words: [BUILTIN_PREFIX + drill.against], cwd: bot.ref.cwd });
  const other = drill.partner ? undefined : named ? await prepareBot(named, game, options) : bot;
  const bots = Array.from({ length: drill.seats ?? game.seats[0] }, (_, seat) =>
    seat === drill.seat ? bot : other,
  );
  const lineup = { ...own, settings: { ...own.settings, ...drill.settings }, bots };
  const faulty: Replay[] = [];
  const seated = await withSeats(lineup, seed, { signal, trace: true }, async (seats) => {
    for (let number = 0; number < (drill.matches ?? 1) && faulty.length < MAX_FAULTY_MATCHES; number++) {
      const players = seats.map(({ player }) => player);
      if (drill.partner)
        [players[drill.seat], players[1 - drill.seat]] = withPeeking(
          players[drill.seat]!,
          drill.partner(new Random(seed)),
        );
      const replay = await recordMatch(
        { ...lineup, seed: number === 0 ? seed : deriveSeed(seed, number) },
        bots.map((one) => (one ? { label: one.label, ...one.ref } : { label: 'drill partner', words: [] })),
        players,
        { signal },
      );
      replay.violations = replay.violations.filter(({ seat }) => seat === drill.seat);
      if (number + 1 === (drill.matches ?? 1))
        replay.violations.push(...(await runningAhead(game, replay, drill.seat, seats[drill.seat]!)));
      if (replay.violations.length > 0) faulty.push(replay);
      if (replay.turns.at(-1)!.seats[drill.seat]!.silence) break;
    }
    return seats[drill.seat]!;
  });
  const placed: Replay[] = [];
  for (const replay of faulty) {
    const violations = replay.violations.map((violation) => seated.place(violation));
    placed.push(await placeNativeCrashes(lineup, { ...replay, violations }, signal));
  }
  return placed;
}

export async function checkBot(
  ref: BotRef,
  choices: MatchOptions & { seed: bigint },
  onDrill?: (title: string, share: number) => void,
): Promise<CheckResult> {
  const found = findBot(ref);
  const chosen = await chooseLineup([found], choices);
  const { game } = chosen;
  const result: CheckResult = { label: found.label, game, drills: 0, violations: [], byDrill: [] };
  const bot = await prepareBot(found, game, choices).catch((error: unknown) => {
    if (!(error instanceof BuildFailure)) throw error;
    result.violations = error.violations(0).map((violation) => ({ violation, count: 1 }));
  });
  if (!bot) return result;
  tellNotice(chosen, choices);

  const lineup = { ...chosen, bots: [bot] };
  const given = { ...choices.settings, ...choices.set };
  const wanted = ({ settings: own = {} }: Drill): boolean =>
    Object.entries(own).every(([key, value]) => String(given[key] ?? value) === String(value));
  const drills = game.drills.filter(wanted);
  const counter = new ViolationCounter<DrillViolation>();
  for (const drill of drills) {
    onDrill?.(drill.title, result.drills / drills.length);
    result.drills++;
    const [own, startedAt] = [new ViolationCounter<DrillViolation>(), performance.now()];
    const replays = await playDrill(lineup, drill, deriveSeed(choices.seed, drill.title), choices);
    for (const replay of replays) {
      for (const violation of replay.violations) {
        const key = violationKey({ ...violation, seat: 0 });
        for (const each of [counter, own]) each.add({ violation, count: 1, drill: drill.title, replay }, key);
      }
    }
    result.byDrill.push({ title: drill.title, ms: performance.now() - startedAt, violations: own.all });
    // A bot that cannot even start would only make every other drill wait for it too.
    if (replays.some(({ turns }) => turns[0]!.seats[drill.seat]!.silence)) break;
  }
  return { ...result, violations: counter.all };
}
