import type { Brush } from './brush';

const TILE = 5;
const WALL = 0.35;

export function paintFloor(brush: Brush, size: number): void {
  const { palette, pixel } = brush;
  brush.box(0, 0, size, size, palette.floor);
  // Tiles are laid from the centre, so that the floor is as symmetrical as the match.
  const half = size / 2;
  const seams = [0];
  for (let at = half % TILE || TILE; at < size; at += TILE) seams.push(at);
  seams.push(size);
  for (let column = 1; column < seams.length; column++) {
    for (let row = 1 + (column % 2); row < seams.length; row += 2) {
      const [x, y] = [seams[column - 1]!, seams[row - 1]!];
      brush.box(x, y, seams[column]! - x, seams[row]! - y, palette.tile);
    }
  }
  for (const at of seams) {
    brush.box(at - pixel / 2, 0, pixel, size, palette.seam);
    brush.box(0, at - pixel / 2, size, pixel, palette.seam);
  }
  const centre = { x: half, y: half };
  brush.arc(centre, TILE * 0.7).stroke(palette.seam, brush.hairline);
  brush.arc(centre, 0.4).fill(palette.seam);

  for (const at of [-WALL, size]) {
    brush.box(-WALL, at, size + 2 * WALL, WALL, palette.wall);
    brush.box(at, -WALL, WALL, size + 2 * WALL, palette.wall);
  }
}
