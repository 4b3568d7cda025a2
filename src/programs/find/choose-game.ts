import type { Game } from '../../core/game';
import { orRefuse, UserError } from '../../core/result';
import { resolveSettings, type Settings } from '../../core/settings';
import { listOf, printable, quote } from '../../core/text';
import { readSources } from '../source/source-file';
import { type Bot, sourceOf } from './bot';
import { type Recognition, recognise } from './recognise';

export function gameById(games: readonly Game[], id: string): Game {
  const game = games.find((candidate) => candidate.id === id);
  if (game) return game;
  throw new UserError(
    `There is no game called ${quote(id)}. Choose ${listOf(
      games.map((one) => one.id),
      'or',
    )}.`,
  );
}

export function recogniseBot({ origin, configured }: Bot, games: readonly Game[]): Recognition {
  if (origin.kind === 'builtin') {
    const game = games.find(({ builtins }) => builtins.some(({ name }) => name === origin.name));
    return { game, basis: game ? 'declared' : 'doubtful', settings: {} };
  }
  const source = sourceOf(origin);
  return recognise(configured, source ? readSources(source) : [], games);
}

/** What these bots play: the explicit choice, else what is known of them, else the first of the games. */
export function chooseGame(
  bots: readonly Bot[],
  games: readonly Game[],
  explicit: { game?: string; settings?: Settings; fallbackSettings?: Settings },
): { game: Game; settings: Settings } {
  const known = bots.map((bot) => ({ label: printable(bot.label), ...recogniseBot(bot, games) }));
  const votes =
    ['declared', 'clear']
      .map((basis) => known.filter((one) => one.basis === basis))
      .find((some) => some.length > 0) ?? [];
  const [first] = votes;
  const other = votes.find((vote) => vote.game !== first?.game);
  if (explicit.game === undefined && first && other) {
    throw new UserError(
      `${first.label} plays ${first.game!.id}, but ${other.label} plays ${other.game!.id}. Choose bots of one game, or name it with --game.`,
    );
  }
  const game = explicit.game === undefined ? (first?.game ?? games[0]!) : gameById(games, explicit.game);
  const given = [
    explicit.settings ?? {},
    ...known.map(({ settings }) => settings),
    explicit.fallbackSettings ?? {},
  ];
  return { game, settings: orRefuse(resolveSettings(game.settings, given), `${game.title}: `) };
}
