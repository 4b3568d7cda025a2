import { Brush } from './brush';
import type { Camera } from './camera';
import { type Label, Room } from './labels';
import { byId, type Loss, type Moment } from './moment';
import { paintBlast, paintHit, paintTracer } from './paint-fire';
import { paintFloor } from './paint-floor';
import { paintAim, paintRanges, paintTargets } from './paint-guides';
import { paintMarker, paintRobot, paintScar, paintShield, paintWreck } from './paint-robots';
import type { Surface } from './surface';

export interface View {
  camera: Camera;
  pointed: number | undefined;
  pinned: readonly number[];
  labels: readonly Label[];
  scars: readonly Loss[];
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
  const { camera, pointed, pinned, labels, scars } = view;
  const brush = brushFor(canvas, surface, camera);
  const { palette, pixel } = brush;
  const standing = figures.filter(({ wrecked }) => !wrecked);
  const shown = standing.filter((figure) => camera.shows(figure));
  const picked = figures.filter(({ id }) => id === pointed || pinned.includes(id));

  paintFloor(brush, size);
  for (const scar of scars) paintScar(brush, scar);
  for (const figure of picked) {
    const foremost = figure.id === (pointed ?? pinned.at(-1));
    paintRanges(brush, figure, size, foremost ? new Room(figures, camera, labels) : undefined);
  }
  for (const { id, offset } of labels) {
    const { x, y } = byId(figures, id)!;
    if (offset)
      brush
        .line({ x, y }, { x: x + offset.x * pixel, y: y + offset.y * pixel })
        .stroke(palette.smoke, brush.hairline);
  }
  for (const figure of figures) if (figure.wrecked) paintWreck(brush, figure);
  for (const figure of standing) paintAim(brush, figure, figures);
  for (const figure of picked) paintTargets(brush, figure, figures);
  for (const tracer of moment.tracers) paintTracer(brush, tracer);
  for (const figure of shown) paintShield(brush, figure);
  for (const figure of shown) paintRobot(brush, figure, moment.t);
  for (const hit of moment.hits) paintHit(brush, hit);
  for (const blast of moment.blasts) paintBlast(brush, blast);
  for (const figure of standing.filter((one) => !shown.includes(one))) {
    const { left, right, top, bottom } = camera.markerOf(figure);
    paintMarker(brush, figure.id, camera.toArena({ x: (left + right) / 2, y: (top + bottom) / 2 }));
  }
}
