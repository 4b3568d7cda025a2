import { Brush } from './brush';
import type { Camera } from './camera';
import type { Figure, Moment } from './moment';
import { paintBlast, paintHit, paintTracer } from './paint-fire';
import { paintFloor } from './paint-floor';
import { paintRanges, paintTargets } from './paint-guides';
import { paintBars, paintRobot, paintWreck } from './paint-robots';
import type { Surface } from './surface';

export interface View {
  camera: Camera;
  picked: Figure | undefined;
  pinned: readonly number[];
}

function brushFor(canvas: HTMLCanvasElement, surface: Surface, camera: Camera): Brush {
  const { density, palette } = surface;
  const [width, height] = [Math.round(surface.width * density), Math.round(surface.height * density)];
  // Setting a size, even the same one, makes a new bitmap.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext('2d')!;
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  const corner = camera.toScreen({ x: 0, y: 0 });
  const scale = camera.scale * density;
  context.setTransform(scale, 0, 0, scale, corner.x * density, corner.y * density);
  return new Brush(context, palette, 1 / camera.scale);
}

/** The whole picture, from the floor up. */
export function paint(canvas: HTMLCanvasElement, surface: Surface, moment: Moment, view: View): void {
  const { figures, size } = moment;
  const { camera, picked, pinned } = view;
  const brush = brushFor(canvas, surface, camera);
  const standing = figures.filter(({ wrecked }) => !wrecked);

  paintFloor(brush, size);
  if (picked) paintRanges(brush, picked, size);
  for (const figure of figures) if (figure.wrecked) paintWreck(brush, figure);
  for (const tracer of moment.tracers) paintTracer(brush, tracer);
  for (const figure of figures) {
    if (figure === picked || pinned.includes(figure.id)) paintTargets(brush, figure, figures);
  }
  for (const figure of standing) paintRobot(brush, figure, moment.t);
  for (const figure of standing) paintBars(brush, figure);
  for (const hit of moment.hits) paintHit(brush, hit);
  for (const blast of moment.blasts) paintBlast(brush, blast);
}
