import type { Game } from '../../src/core/game';
import type { Reply } from '../../src/core/session';
import type { Settings } from '../../src/core/settings';
import type { Answer, Player } from '../../src/match/player';
import { recordMatch } from '../../src/match/record';

/** Says these things in turn, and then the last for ever. */
export function scripted(script: (string | Partial<Answer>)[]): Player {
  let next = 0;
  return {
    ask({ seat }) {
      const said = script[Math.min(next++, script.length - 1)];
      return { seat, lines: [], ms: 0, stderr: '', ...(typeof said === 'string' ? { lines: [said] } : said) };
    },
  };
}

export function record(game: Game, players: Player[], seed = 1n, settings: Settings = {}) {
  const bots = players.map((_, seat) => ({ label: `bot${seat}`, words: [`bot${seat}`] }));
  return recordMatch({ game, seed, settings, limits: game.limits }, bots, players);
}

/** A reply for each seat in order: its line, or its silence. */
export function repliesOf(...said: (string | Partial<Reply>)[]): Reply[] {
  return said.map((one, seat) => ({
    seat,
    lines: [],
    ...(typeof one === 'string' ? { lines: [one] } : one),
  }));
}
