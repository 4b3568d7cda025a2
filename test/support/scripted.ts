import type { Game, Reply } from '../../src/core/game';
import type { Settings } from '../../src/core/settings';
import type { Player } from '../../src/referee/player';
import { recordMatch } from '../../src/referee/record';

/** Says these things in turn, and then the last for ever. */
export function scripted(script: (string | Reply)[]): Player {
  let next = 0;
  return {
    ask() {
      const said = script[Math.min(next++, script.length - 1)];
      return { ...(typeof said === 'string' ? { line: said } : said), ms: 0, stderr: '' };
    },
  };
}

export function record(game: Game, players: Player[], seed = 1n, settings: Settings = {}) {
  const bots = players.map((_, seat) => ({ label: `bot${seat}`, words: [`bot${seat}`] }));
  return recordMatch({ game, seed, settings, limits: game.limits }, bots, players);
}
