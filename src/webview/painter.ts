import type { ComponentChildren } from 'preact';
import type { Replay } from '../replay/replay';

/** One instant of a match. A scene is drawn from this alone, with no history, so seeking is free. */
export interface SceneProps<Frame = unknown> {
  replay: Replay<Frame>;
  /** Printable, and told apart. */
  names: readonly string[];
  turn: number;
  /** On turn 0, the same as `after`. */
  before: Frame;
  after: Frame;
  /** From 0 (`before`) to 1 (`after`). Always 1 when paused, and under reduced motion. */
  t: number;
  /** From 0 to 1 once the last turn has played out. 0 on every other turn. */
  ending: number;
  /** The ids of the toggles that are on. */
  toggled: readonly string[];
}

export interface ChartProps<Frame = unknown> {
  replay: Replay<Frame>;
  names: readonly string[];
  turn: number;
  seek: (turn: number) => void;
  /** Whether the painter's `prepare` has ended. */
  prepared: boolean;
}

/** A switch, off at first, that the player shows and remembers for a painter. */
export interface Toggle {
  id: string;
  label: string;
}

/** An event of the game's own on the timeline. */
export interface Highlight {
  turn: number;
  seat: number;
  label: string;
}

/** Everything that the player knows about how a game looks. `Scene` and `Chart` are Preact components. */
export interface Painter<Frame = unknown> {
  /** At normal speed. */
  readonly msPerTurn: number;
  /** How long the ending takes, after the last turn. May be 0. */
  readonly endingMs: number;
  /** The scene needs most of a narrow panel's height, and the bots' streams may be scrolled to. */
  readonly tall?: boolean;
  readonly toggles?: readonly Toggle[];
  /** Slow work in short steps, which the player takes between frames. `highlights` waits for its end. */
  prepare?(): Iterator<void>;
  /** Fills the stage, and is rendered on every animation frame. A canvas draws in a layout effect. */
  Scene(props: SceneProps<Frame>): ComponentChildren;
  /** Goes under the timeline, at the same width, and is rendered once a turn. */
  Chart?(props: ChartProps<Frame>): ComponentChildren;
  highlights?(replay: Replay<Frame>): Highlight[];
}
