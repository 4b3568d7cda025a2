import { randomSeed } from '../core/seed';
import { GAMES } from '../games';
import { BotPicker } from './pick/bots';
import { pickEntrant, pickOpponent, type Target } from './pick/entrant';
import type { Services } from './services';

export async function runShowdown(
  { engine, memory, matches, simulations }: Services,
  target: Target | undefined,
): Promise<void> {
  const picker = new BotPicker(engine, memory);
  const entrant = await pickEntrant(picker, memory, { title: 'Run Showdown', games: GAMES, target });
  if (entrant.game.seats === 1) return simulations.ask(entrant.bot.ref);
  const { opponent, settings } = await pickOpponent(picker, memory, entrant);
  const bots = [entrant.bot.ref, opponent.ref];
  await matches.play({ bots, game: entrant.game.id, settings, seed: String(randomSeed()) });
}
