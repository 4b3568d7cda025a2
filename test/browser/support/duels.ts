import { duel } from '../../../src/games/duel/game';
import type { Answer, Player } from '../../../src/match/player';
import { recordMatch } from '../../../src/match/record';
import type { Replay } from '../../../src/replay/replay';

/** A bot's name, then its moves. The last is repeated. */
export type Script = (string | Answer)[];

export const LATE: Answer = {
  silence: 'late',
  ms: 1000,
  stderr: '',
  cause: { code: 'timeout', message: 'the bot gave no move within 1 s.' },
};

function scripted(script: Script): Player {
  let turn = 0;
  return {
    ask({ seat }) {
      const next = script[Math.min(turn++, script.length - 1)]!;
      return {
        seat,
        lines: [],
        ...(typeof next === 'string' ? { lines: [next], ms: 12, stderr: '' } : next),
      };
    },
  };
}

export function playDuel(left: Script, right: Script): Promise<Replay> {
  const bots = ['left.py', 'right.js'].map((label) => ({ label, words: [label] }));
  const match = { game: duel, seed: 7n, settings: {}, limits: duel.limits };
  return recordMatch(match, bots, [scripted(left), scripted(right)]);
}

/** Six turns with every action. Its violations: an empty gun on turn 2, and a placed typo on turn 3. */
export async function sampleDuel(): Promise<Replay> {
  const typo = { lines: ['  relaod'], ms: 250, stderr: 'thinking\nhard\n' };
  const replay = await playDuel(
    ['Calamity', 'shoot', 'shoot', 'reload', 'shoot', 'reload', 'shoot'],
    ['Doc', 'shoot', 'reload', typo, 'dodge', 'dodge', 'reload'],
  );
  replay.violations[1]!.location = { file: '/bots/right.js', line: 14, column: 3 };
  return replay;
}
