// Drills: quick matches that find a bot's protocol bugs before a real match does.
import { join } from 'node:path';
import { readyBot } from '../arena/inspect';
import { chooseLineup, type Lineup, type MatchOptions, tellNotice } from '../arena/lineup';
import { placeByRunningAgain } from '../arena/retrace';
import { runningAhead } from '../arena/running-ahead';
import { withSeats } from '../arena/seats';
import { botsOfDrill, withPartner } from '../arena/sparring';
import { expandFolders } from '../batch/entrants/folders';
import { BuildFailure } from '../bots/build/failure';
import { type BotRef, findBot } from '../bots/find/bot';
import type { Drill } from '../core/drill';
import type { Game } from '../core/game';
import { deriveSeed } from '../core/seed';
import { type CountedViolation, ViolationCounter, violationKey } from '../core/violation';
import { recordMatch } from '../match/record';
import type { Replay } from '../replay/replay';
import type { CheckReport } from '../report/documents';
import { cacheFolder } from '../storage/places';
import { storeReplaysOf } from '../storage/replay-store';

/** The drills are the same every time unless asked, so that a fix can be seen to work. */
const USUAL_SEED = 1n;
/** Enough for a whole class's bots in one call. */
const KEPT_REPLAYS = 500;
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

/** The drill's matches in which the bot did something wrong. `own` has the bot alone. */
async function playDrill(own: Lineup, drill: Drill, seed: bigint, options: MatchOptions): Promise<Replay[]> {
  const { signal } = options;
  const { game } = own;
  const bot = own.bots[0]!;
  const bots = botsOfDrill(game, drill, bot);
  const lineup = { ...own, settings: { ...own.settings, ...drill.settings }, bots };
  const faulty: Replay[] = [];
  const seated = await withSeats(lineup, seed, { signal, trace: true }, async (seats) => {
    for (let number = 0; number < (drill.matches ?? 1) && faulty.length < MAX_FAULTY_MATCHES; number++) {
      const players = withPartner(
        seats.map(({ player }) => player),
        drill,
        seed,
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
    placed.push(await placeByRunningAgain(lineup, { ...replay, violations }, signal));
  }
  return placed;
}

export async function checkBot(
  ref: BotRef,
  choices: MatchOptions & { seed?: bigint },
  onDrill?: (title: string, share: number) => void,
): Promise<CheckResult> {
  const found = findBot(ref);
  const chosen = await chooseLineup([found], choices);
  const { game } = chosen;
  const result: CheckResult = { label: found.label, game, drills: 0, violations: [], byDrill: [] };
  const bot = await readyBot(chosen.bots[0]!, chosen, choices).catch((error: unknown) => {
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
    const replays = await playDrill(
      lineup,
      drill,
      deriveSeed(choices.seed ?? USUAL_SEED, drill.title),
      choices,
    );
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

export type StoredViolation = Omit<DrillViolation, 'replay'> & { replay?: string };

export interface CheckWatch {
  onDrill?: (title: string) => void;
  onChecked?: (result: CheckResult, stored: StoredViolation[]) => void;
}

/** A folder stands for the bots in it. The replays are kept in the cache. */
export async function checkBots(
  bots: readonly BotRef[],
  choices: MatchOptions & { seed?: bigint },
  watch: CheckWatch = {},
): Promise<CheckReport> {
  const { seed = USUAL_SEED } = choices;
  const refs = await expandFolders(bots, choices, true);
  const violations: CheckReport['violations'] = [];
  for (const ref of refs) {
    const result = await checkBot(ref, choices, watch.onDrill);
    const stored = await storeReplaysOf(result.violations, join(cacheFolder(), 'checks'), KEPT_REPLAYS);
    watch.onChecked?.(result, stored);
    for (const { violation, count, drill, replay } of stored)
      violations.push({ ...violation, count, bot: result.label, drill, replay });
  }
  return { seed: String(seed), violations };
}
