import { join, resolve } from 'node:path';
import { loadGame } from '../../../src/game-hosts/load';
import { play } from '../../support/play';
import { ROOT, workspace } from '../../support/workspace';

/** A match of the game in a file, between copies of its first built-in bot. */
export async function playOwn(path: string, seats: number) {
  const game = resolve(ROOT, path);
  const [{ name }] = (await loadGame({ id: 'own', file: game })).builtins;
  return play(Array(seats).fill(`builtin:${name}`), { game });
}

export function playSource(source: string, seats: number) {
  return playOwn(join(workspace({ 'own.ts': source }), 'own.ts'), seats);
}
