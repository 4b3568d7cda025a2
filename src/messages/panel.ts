import type { Replay } from '../replay/replay';

/** What the replay panel's buttons can ask of the editor. */
export type PanelAction = 'rerun' | 'newSeed' | 'swapSeats' | 'save';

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
      /** The seats that get a Debug button. */
      debuggable?: number[];
    }
  | { type: 'seek'; turn: number }
  /** Answered with `paused`. */
  | { type: 'pause' }
  | { type: 'failure'; message: string };

/** From the replay panel to the extension. */
export type FromPanel =
  | { type: 'ready' }
  /** `violation` is an index into the replay's list. */
  | { type: 'openSource'; violation: number }
  | { type: 'transcript'; seat: number; turn: number }
  | { type: 'debug'; seat: number; turn: number }
  | { type: 'paused'; turn: number }
  | { type: 'action'; action: PanelAction };
