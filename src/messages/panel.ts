import type { Replay } from '../replay/replay';
import type { ViewNews } from './games';
import type { PlayMove, PlayNews } from './play-panel';

/** All that the frame of a game's viewer starts with. It is sent its code. */
export const FRAME_SCRIPT = "addEventListener('message', ({ data }) => (0, eval)(data), { once: true })";

/** What the replay panel's buttons can ask of the editor. */
export type PanelAction = 'rerun' | 'newSeed' | 'typeSeed' | 'opponent' | 'swapSeats' | 'save' | 'export';

/** What today's bot answers on one turn, in place of the recorded line. */
export interface ChangedMove {
  seat: number;
  turn: number;
  /** Null for no answer. */
  now: string | null;
  remark?: string;
}

/** From the extension to the replay panel. */
export type ToPanel =
  | {
      type: 'replay';
      /** The same id again means the same match: the panel then keeps its place. */
      id: string;
      /** Already validated. */
      replay: Replay;
      /** The buttons to offer. */
      actions: PanelAction[];
      /** The seats that get the buttons Debug and Profile. */
      debuggable?: number[];
      /** The turn to play from, when the earlier ones have just been seen. */
      opensAt?: number;
      changed?: ChangedMove;
    }
  | PlayNews
  /** For a replay with a game's own view data. Without `news`, it is on its way. */
  | { type: 'gameView'; news?: ViewNews }
  | { type: 'seek'; turn: number }
  /** Answered with `paused`. */
  | { type: 'pause' }
  | { type: 'failure'; message: string };

/** From the replay panel to the extension. */
export type FromPanel =
  | { type: 'ready' }
  /** Answered with `gameView`. */
  | { type: 'retryView' }
  | PlayMove
  /** `violation` is an index into the replay's list. With `stay`, the panel keeps the keyboard. */
  | { type: 'openSource'; violation: number; stay?: boolean }
  | { type: 'transcript'; seat: number; turn: number }
  | { type: 'debug'; seat: number; turn: number }
  | { type: 'profile'; seat: number; turn: number }
  | { type: 'paused'; turn: number }
  | { type: 'action'; action: PanelAction };
