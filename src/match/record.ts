import {
  displayNames,
  type Replay,
  REPLAY_FORMAT,
  REPLAY_VERSION,
  type ReplayBot,
  shareable,
  type Turn,
} from '../replay/replay';
import type { Player } from './player';
import { type Match, playMatch, type Watch } from './referee';

/** What a replay says of a match before it is played. */
export function headOf({
  game,
  seed,
  settings,
  limits,
}: Match): Omit<Replay, 'bots' | 'turns' | 'outcome' | 'violations'> {
  const { id, title, file, isBuiltin } = game;
  const about = !isBuiltin && { about: { title, ...(file !== undefined && { file }) } };
  return {
    format: REPLAY_FORMAT,
    version: REPLAY_VERSION,
    game: id,
    ...about,
    seed: String(seed),
    settings,
    limits,
  };
}

/** A match that is still to be played, or of which only a part is known. */
export function unfinished(match: Match, labels: readonly string[], cut: string): Replay {
  return {
    ...headOf(match),
    bots: labels.map((label) => ({ name: label, label, words: [] })),
    turns: [],
    outcome: { winner: null, reason: 'unfinished', scores: labels.map(() => 0) },
    cut,
    violations: [],
  };
}

/** Plays a match and keeps all of it. A bot with no name goes by the one that it gives, else by its label. */
export async function recordMatch(
  match: Match,
  bots: readonly (Omit<ReplayBot, 'name'> & { name?: string })[],
  players: readonly Player[],
  watch: Watch = {},
): Promise<Replay> {
  const turns: Turn[] = [];
  const onTurn = (turn: Turn, number: number): void => {
    turns.push(turn);
    watch.onTurn?.(turn, number);
  };
  const named = bots.map(({ label, name = label, words, cwd, env, fingerprint }) => ({
    name,
    label,
    words,
    ...(cwd && { cwd }),
    ...(env && Object.keys(env).length > 0 && { env }),
    ...(fingerprint && { fingerprint }),
  }));
  // Pictures and captions go into what is shared.
  const shown = watch.names ?? displayNames({ bots: named.map(shareable) });
  const { outcome, names, violations } = await playMatch(match, players, { ...watch, names: shown, onTurn });
  return {
    ...headOf(match),
    bots: named.map((bot, seat) => ({ ...bot, name: names[seat] || bot.name })),
    turns,
    outcome,
    violations,
  };
}
