// The text beside robots: what it says, and where it goes so that it hides nothing.
import { printable, shorten } from '../../core/text';
import type { RobotFrame } from '../../games/clash/frame';
import { ASSAULT, seatOf } from '../../games/clash/numbers';
import type { Exchange } from '../../replay/replay';
import type { Camera } from './camera';
import { ahead, bearing, type Box, middle, type Point, TURN } from './geometry';
import { TOKEN } from './paint-robots';

const NOTE = /^@(\d{1,2})[ \t]+(\S.*)/gm;
const NOTE_LENGTH = 24;

/** As clash.css draws a label. In pixels. */
export const LABEL_FONT = '10px system-ui, sans-serif';
const LINE_HEIGHT = 13;
const PADDING = 9;
const GAP = 1.5;
/** In metres: a robot with its shield. */
const REACH = ASSAULT.radius + 0.25;
/** The search goes outwards in rings this many pixels apart. */
const RING_STEP = 7;

export interface Line {
  text: string;
  /** Whose colour it has. */
  seat: number;
  kind: 'note' | 'debug';
}

export interface Label {
  id: number;
  lines: Line[];
  width: number;
  /** Of its centre from its robot's. Undefined if its robot is out of view, or there is no room anywhere. */
  offset: Point | undefined;
}

/** A bot may label any robot, and its last line about one counts. */
export function notesOn(id: number, seats: readonly Exchange[]): Line[] {
  return seats.flatMap(({ stderr }, seat) => {
    const text = [...stderr.matchAll(NOTE)].findLast(([, about]) => Number(about) === id)?.[2];
    return text ? { text: shorten(printable(text.trimEnd()), NOTE_LENGTH), seat, kind: 'note' as const } : [];
  });
}

export function debugLine({ id, action }: RobotFrame): Line {
  return { text: `${id} ${action}`, seat: seatOf(id), kind: 'debug' };
}

let ruler: CanvasRenderingContext2D | undefined;

function widthOf(text: string): number {
  ruler ??= Object.assign(document.createElement('canvas').getContext('2d')!, { font: LABEL_FONT });
  return Math.ceil(ruler.measureText(text).width) + PADDING;
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.right + GAP && b.left < a.right + GAP && a.top < b.bottom + GAP && b.top < a.bottom + GAP;
}

/** Offsets from a robot, nearest first, and on each ring those nearest to the direction `away`. */
function* offsets(half: Point, clearance: number, away: number, furthest: number): Generator<Point> {
  for (let gap = clearance; gap < furthest; gap += RING_STEP) {
    const steps = gap < 60 ? 16 : 32;
    // The direction is rounded, so that a label stays put while its robot shuffles.
    const first = Math.round((away / TURN) * 8) * (TURN / 8);
    for (let step = 0; step < steps; step++) {
      const way = ahead({ x: 0, y: 0 }, first + ((step % 2 ? step + 1 : -step) * TURN) / (2 * steps), 1);
      yield { x: way.x * (gap + half.x), y: way.y * (gap + half.y) };
    }
  }
}

function boxAt({ x, y }: Point, half: Point): Box {
  return { left: x - half.x, right: x + half.x, top: y - half.y, bottom: y + half.y };
}

function halfOf({ width, lines }: Pick<Label, 'width' | 'lines'>): Point {
  return { x: width / 2, y: (lines.length * LINE_HEIGHT) / 2 };
}

/** What robots and text have taken of the view, in pixels. */
export class Room {
  /** Of a robot. */
  readonly reach: number;
  private readonly taken: Box[];

  constructor(
    robots: readonly RobotFrame[],
    private readonly camera: Camera,
    labels: readonly Label[] = [],
  ) {
    const reach = (this.reach = Math.max(REACH * camera.scale, TOKEN + 1) + 1);
    this.taken = robots.flatMap((robot) => {
      if (!camera.shows(robot)) return camera.markerOf(robot);
      const at = camera.toScreen(robot);
      const label = labels.find(({ id }) => id === robot.id);
      const beside =
        label?.offset && boxAt({ x: at.x + label.offset.x, y: at.y + label.offset.y }, halfOf(label));
      return [boxAt(at, { x: reach, y: reach }), ...(beside ? [beside] : [])];
    });
  }

  /** Takes a place for some text, if it is free and in view. */
  take(centre: Point, half: Point): boolean {
    const { width, height } = this.camera.viewport;
    const box = boxAt(centre, half);
    const inside = box.left > 0 && box.top > 0 && box.right < width && box.bottom < height;
    if (!inside || this.taken.some((other) => overlap(box, other))) return false;
    this.taken.push(box);
    return true;
  }

  /** The same for one line, centred on a point of the arena. */
  takeLine(text: string, at: Point): boolean {
    return this.take(this.camera.toScreen(at), { x: widthOf(text) / 2, y: LINE_HEIGHT / 2 });
  }
}

/** Each label takes the free place nearest to its robot, on the side away from the crowd. */
export function placeLabels(
  robots: readonly RobotFrame[],
  linesOf: (robot: RobotFrame) => Line[],
  camera: Camera,
): Label[] {
  const room = new Room(robots, camera);
  const furthest = Math.max(camera.viewport.width, camera.viewport.height);
  return robots.flatMap((robot) => {
    const lines = linesOf(robot);
    if (lines.length === 0) return [];
    const width = Math.max(...lines.map(({ text }) => widthOf(text)));
    const label: Label = { id: robot.id, lines, width, offset: undefined };
    if (!camera.shows(robot)) return label;
    const [at, half] = [camera.toScreen(robot), halfOf(label)];
    for (const offset of offsets(half, room.reach + GAP, bearing(middle(robots), robot), furthest)) {
      if (room.take({ x: at.x + offset.x, y: at.y + offset.y }, half)) return { ...label, offset };
    }
    return label;
  });
}
