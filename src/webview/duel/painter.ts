import type { DuelFrame } from '../../games/duel/rules';
import type { Painter } from '../painter';
import { Scene } from './scene';

export const duelPainter: Painter<DuelFrame> = { msPerTurn: 1200, endingMs: 1700, Scene };
