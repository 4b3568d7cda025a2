import { clashPainter } from './clash/painter';
import { duelPainter } from './duel/painter';
import type { Painter } from './painter';
import { potatoPainter } from './potato/painter';

/** Every painter, by its game's id. */
export const PAINTERS: Readonly<Record<string, Painter>> = {
  duel: duelPainter,
  clash: clashPainter,
  potato: potatoPainter,
};
