import type { DuelFrame } from '../../games/duel/rules';
import { solveInSteps } from '../../games/duel/solution';
import type { Painter } from '../painter';
import { Odds } from './odds';
import { mistakesIn } from './review';
import { Scene } from './scene';

export const duelPainter: Painter<DuelFrame> = {
  msPerTurn: 1200,
  endingMs: 1700,
  prepare: solveInSteps,
  Scene,
  Chart: Odds,
  highlights: mistakesIn,
};
