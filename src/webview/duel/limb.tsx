import type { VNode } from 'preact';

export type Point = readonly [x: number, y: number];

/** The knee or elbow between two bones of one length. `bend` picks the side. */
function joint([ax, ay]: Point, [bx, by]: Point, bone: number, bend: number): Point {
  const reach = Math.hypot(bx - ax, by - ay) || 1;
  const out = (bend * Math.sqrt(Math.max(0, bone ** 2 - (reach / 2) ** 2))) / reach;
  return [(ax + bx) / 2 + (by - ay) * out, (ay + by) / 2 - (bx - ax) * out];
}

interface Props {
  from: Point;
  to: Point;
  bone: number;
  bend: 1 | -1;
  width: number;
  colour: string;
}

export function Limb({ from, to, bone, bend, width, colour }: Props): VNode {
  const d = `M${from.join()} L${joint(from, to, bone, bend).join()} L${to.join()}`;
  return (
    <g fill="none">
      <path d={d} stroke-width={width + 3.2} />
      <path d={d} stroke-width={width} stroke={colour} />
    </g>
  );
}
