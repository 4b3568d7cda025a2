import { type Replay, REPLAY_FORMAT, REPLAY_VERSION, type ReplayBot, type Turn } from '../replay/replay';
import type { Player } from './player';
import { type Match, playMatch, type Watch } from './referee';

/** Plays a match and keeps all of it. */
export async function recordMatch(
  match: Match,
  bots: readonly Omit<ReplayBot, 'name'>[],
  players: readonly Player[],
  watch: Watch = {},
): Promise<Replay> {
  const turns: Turn[] = [];
  const onTurn = (turn: Turn, number: number): void => {
    turns.push(turn);
    watch.onTurn?.(turn, number);
  };
  const { outcome, names, violations } = await playMatch(match, players, { ...watch, onTurn });
  return {
    format: REPLAY_FORMAT,
    version: REPLAY_VERSION,
    game: match.game.id,
    seed: String(match.seed),
    settings: match.settings,
    limits: match.limits,
    bots: bots.map(({ label, words, cwd }, seat) => ({
      name: names[seat] || label,
      label,
      words,
      ...(cwd && { cwd }),
    })),
    turns,
    outcome,
    violations,
  };
}
