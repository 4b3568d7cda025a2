import type { BotFunction } from '../../../src/core/game';
import { Random } from '../../../src/core/random';
import { orRefuse } from '../../../src/core/result';
import type { ClashFrame } from '../../../src/games/clash/frame';
import { clash } from '../../../src/games/clash/game';
import type { Player } from '../../../src/match/player';
import { recordMatch } from '../../../src/match/record';
import type { Replay } from '../../../src/replay/replay';

/** A built-in bot's name, or the line for each turn. */
type Contender = string | ((turn: number) => string);

function playerOf(contender: Contender): Player {
  let turn = 0;
  const brain: BotFunction =
    typeof contender === 'string'
      ? orRefuse(clash.builtins.find(({ name }) => name === contender)!.create([], new Random(1n)))
      : () => contender(++turn);
  return { ask: ({ seat, input }) => ({ seat, lines: [brain(input) as string], ms: 3, stderr: '' }) };
}

export async function playClash(
  first: Contender,
  second: Contender,
  league = 1,
): Promise<Replay<ClashFrame>> {
  const bots = ['Ada', 'Bob'].map((label) => ({ label, words: [label] }));
  const match = {
    game: clash,
    seed: 7n,
    settings: { league, rules: 'statement', mapSize: 40 },
    limits: clash.limits,
  };
  return (await recordMatch(match, bots, [playerOf(first), playerOf(second)])) as Replay<ClashFrame>;
}

export function busiestTurn({ turns }: Replay<ClashFrame>): number {
  const loads = turns.map(({ frame }) => frame.bullets.length + 3 * frame.robots.length);
  return loads.indexOf(Math.max(...loads));
}

/**
 * Robot 3 walks up to robot 10, which idles, and shoots it. It goes on ordering the attack afterwards,
 * which forfeits.
 */
export function playRaid(league = 1): Promise<Replay<ClashFrame>> {
  return playClash((turn) => (turn <= WALK_TURNS ? '3 MOVE 10' : '3 ATTACK 10'), 'idle', league);
}
export const WALK_TURNS = 32;

export function firstTurn({ turns }: Replay<ClashFrame>, holds: (frame: ClashFrame) => boolean): number {
  const turn = turns.findIndex(({ frame }) => holds(frame));
  if (turn < 0) throw new Error(`No turn of this match has ${String(holds)}.`);
  return turn;
}

export const lands = ({ bullets }: ClashFrame) => bullets.some(({ fate }) => fate === 'lands');
export const kills = ({ robots }: ClashFrame) => robots.some(({ destroyed }) => destroyed);
