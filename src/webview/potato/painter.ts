import type { PotatoFrame } from '../../games/potato/rules';
import { tellSpending } from '../../games/potato/story';
import type { Painter } from '../painter';
import { Scene } from './scene';

export const potatoPainter: Painter<PotatoFrame> = {
  msPerTurn: 2000,
  endingMs: 1200,
  Scene,
  highlights: ({ turns }) =>
    turns.flatMap(({ frame }, turn) =>
      turn > 0 && frame.removed > 0
        ? { turn, seat: 0, label: tellSpending(turns[turn - 1]!.frame, frame) }
        : [],
    ),
};
