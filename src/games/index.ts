import type { Game } from '../core/game';
import { clash } from './clash/game';
import { duel } from './duel/game';
import { potato } from './potato/game';

/** Every game. Only entry points import this list; the first is the one assumed in doubt. */
export const GAMES: readonly Game[] = [duel, clash, potato];
