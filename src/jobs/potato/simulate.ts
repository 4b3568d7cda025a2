// Many games of Potato, by a built-in strategy or by a bot.
import { setImmediate } from 'node:timers/promises';
import type { CountedViolation } from '../../core/violation';
import { strategyOfBuiltin, wordsOf } from '../../games/potato/builtins';
import { gameSeed } from '../../games/potato/dice';
import { potato } from '../../games/potato/game';
import { BATCH, Simulator } from '../../games/potato/simulator';
import { type Strategy, titleOf } from '../../games/potato/strategies';
import { type Odds, Tally } from '../../games/potato/tally';
import type { Ending } from '../../games/potato/rules';
import { recordMatch } from '../../match/record';
import type { Replay } from '../../replay/replay';
import type { Lineup } from '../../arena/lineup';
import { playLineup } from '../../arena/match';
import { withSeats } from '../../arena/seats';
import { RunViolations } from './run-violations';

export interface SimulationOptions {
  seed: bigint;
  games: number;
  signal?: AbortSignal;
  onProgress?: (played: number) => void;
  /** Gets every game, its violations not yet placed. The next waits for it, and a strategy is slowed a lot. */
  onGame?: (sample: Sample) => Promise<void>;
  /** Gets each multi-win: its game's number from 1, and its length. */
  onMultiwins?: (wins: [number: number, rounds: number][]) => Promise<void>;
}

/** One game of a run, and its number from 1. */
export interface Sample {
  number: number;
  replay: Replay;
}

export interface Simulation {
  /** The strategy's, or the bot's. */
  title: string;
  odds: Odds;
  /** The first game to end in each way. `unfinished` is the one in which the bot fell silent, which ended the run. */
  samples: Partial<Record<Ending | 'unfinished', Sample>>;
  /** Each with the game in which it first happened. */
  violations: (CountedViolation & { replay: Replay })[];
}

/** The built-in strategy that a lineup stands for, which needs no referee; else the lineup. */
export function strategyOf(lineup: Lineup): Strategy | Lineup {
  const { start } = lineup.bots[0]!;
  return (start.kind === 'builtin' ? strategyOfBuiltin(start.name, start.args) : undefined) ?? lineup;
}

/** The game that the simulator plays from a seed, as the referee plays it. */
export function recordStrategy(strategy: Strategy, seed: bigint): Promise<Replay> {
  const words = wordsOf(strategy, seed);
  const start = { kind: 'builtin', name: strategy.name, args: words.slice(1) } as const;
  const bots = [{ ref: { words, cwd: '' }, label: titleOf(strategy), source: undefined, start }];
  return playLineup({ game: potato, settings: {}, limits: potato.limits, bots }, seed);
}

/** Neither a strategy nor a built-in bot ever waits, so nothing else would let an interrupt in. */
async function pause(played: number, { onProgress, signal }: SimulationOptions): Promise<void> {
  onProgress?.(played);
  await setImmediate();
  signal?.throwIfAborted();
}

async function simulateStrategy(strategy: Strategy, options: SimulationOptions): Promise<Simulation> {
  const { seed, games, onGame, onMultiwins } = options;
  const sampleOf = async (game: number): Promise<Sample> => ({
    number: game + 1,
    replay: await recordStrategy(strategy, gameSeed(seed, game)),
  });
  const simulator = new Simulator(strategy, seed);
  while (simulator.played < games) {
    await onGame?.(await sampleOf(simulator.played));
    const wins: [number, number][] = [];
    const upTo = Math.min(games, simulator.played + (onGame ? 1 : BATCH));
    simulator.playUpTo(upTo, onMultiwins && ((game, rounds) => wins.push([game + 1, rounds])));
    await onMultiwins?.(wins);
    await pause(simulator.played, options);
  }
  const samples: Simulation['samples'] = {};
  for (const [ending, game] of simulator.firsts) samples[ending] = await sampleOf(game);
  return { title: titleOf(strategy), odds: simulator.tally.sampledOdds(), samples, violations: [] };
}

/** One process plays every game. Memory holds a replay for each way to end, however many games there are. */
function simulateBot(lineup: Lineup, options: SimulationOptions): Promise<Simulation> {
  const { seed, games, signal, onGame, onMultiwins } = options;
  const { label, ref } = lineup.bots[0]!;
  return withSeats(lineup, seed, { signal }, async (seats) => {
    const seat = seats[0]!;
    const [tally, found] = [new Tally(), new RunViolations()];
    const samples: Simulation['samples'] = {};
    for (let number = 1; number <= games && !samples.unfinished; number++) {
      const match = { ...lineup, seed: gameSeed(seed, number - 1) };
      const replay = await recordMatch(match, [{ label, ...ref }], [seat.player], { signal });
      const ending = replay.turns.at(-1)!.seats[0]!.silence
        ? 'unfinished'
        : (replay.outcome.reason as Ending);
      found.add(replay, number);
      samples[ending] ??= { number, replay };
      if (ending !== 'unfinished') tally.addGame(replay);
      await onGame?.({ number, replay });
      if (ending === 'multiwin') await onMultiwins?.([[number, replay.turns.length - 1]]);
      await pause(number, options);
    }
    await seat.stop();

    const violations = await found.place(lineup, seat, signal);
    for (const replay of new Set([...Object.values(samples), ...violations].map((one) => one.replay)))
      replay.violations = replay.violations.map((violation) => found.placed(violation));
    return { title: label, odds: tally.sampledOdds(), samples, violations };
  });
}

export function simulate(player: Strategy | Lineup, options: SimulationOptions): Promise<Simulation> {
  return 'bots' in player ? simulateBot(player, options) : simulateStrategy(player, options);
}
