import type { ComponentChildren } from 'preact';
import type { Replay } from '../replay/replay';

/** What the user has done to a scene's own framing. The offset is in the scene's units. */
export interface Nudge {
  x: number;
  y: number;
  zoom: number;
}
export const NO_NUDGE: Nudge = { x: 0, y: 0, zoom: 1 };

/** How the user is looking at a scene. The player keeps it with the match. Things go by the painter's own numbers. */
export interface Look {
  nudge: Nudge;
  /** The latest last. */
  pinned: readonly number[];
  /** Under the pointer, or in focus. */
  pointed?: number;
  /** By title, what has been chosen for the switches of a game's own viewer. */
  options?: Readonly<Record<string, string>>;
}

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
  look: Look;
  setLook: (change: Partial<Look>) => void;
}

export interface ChartProps<Frame = unknown> {
  replay: Replay<Frame>;
  names: readonly string[];
  turn: number;
  seek: (turn: number) => void;
  /** Whether the painter's `prepare` has ended. */
  prepared: boolean;
}

export type DetailsProps<Frame = unknown> = Pick<SceneProps<Frame>, 'replay' | 'names' | 'turn' | 'look'>;

/** A switch that the player shows and remembers for a painter. */
export interface Toggle {
  id: string;
  label: string;
  /** Whether it starts on. */
  on?: boolean;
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
  /** In place of that, for a turn that has a time of its own. */
  msOfTurn?(turn: number): number | undefined;
  /** How long the ending takes, after the last turn. May be 0. */
  readonly endingMs: number;
  /** The scene is of no use when it is low, so a small panel scrolls sooner than shrink it. */
  readonly tall?: boolean;
  readonly toggles?: readonly Toggle[];
  /** Slow work in short steps, which the player takes between frames. `highlights` waits for its end. */
  prepare?(): Iterator<void>;
  /** Fills the stage, and is rendered on every animation frame. A canvas draws in a layout effect. */
  Scene(props: SceneProps<Frame>): ComponentChildren;
  /** Goes under the timeline, at the same width, and is rendered once a turn. */
  Chart?(props: ChartProps<Frame>): ComponentChildren;
  highlights?(replay: Replay<Frame>): Highlight[];
  /** A tab beside the bots' streams, which comes forward when something in the scene is pointed at or pinned. */
  readonly inspector?: {
    title: string;
    /** What it needs in a narrow panel, in pixels. */
    height(replay: Replay<Frame>): number;
    Details(props: DetailsProps<Frame>): ComponentChildren;
  };
}

/** The ids of the toggles that are on, given those that the user has `flipped`. */
export function switchedOn({ toggles = [] }: Painter, flipped: readonly string[]): string[] {
  return toggles.filter(({ id, on = false }) => on !== flipped.includes(id)).map(({ id }) => id);
}
