// Small things, each drawn round the origin, about 24 units across.
import type { VNode } from 'preact';
import type { Track } from '../../games/potato/rules';

const SHAPES: Record<Track, () => VNode> = {
  destiny: () => (
    <path class="body" d="M0-12 3.6-4.6 11.6-3.5 5.8 2.2 7.2 10.2 0 6.4-7.2 10.2-5.8 2.2-11.6-3.5-3.6-4.6Z" />
  ),
  potatoes: () => (
    <>
      <path class="body" d="M-11 3C-13-4-6-7-1-8S11-10 12-3 6 7 0 8-10 8-11 3Z" />
      <path class="line" d="M-6 1h1.5M3-4h1.5M3 3l1.5-.6" />
    </>
  ),
  orcs: () => (
    <>
      <path class="body" d="M-7-5-13-8-9 1C-10 13 10 13 9 1L13-8 7-5C4-11-4-11-7-5Z" />
      <path class="line" d="M-6-3-2-1.5M6-3 2-1.5M-5 5.5H5" />
      <path class="tusk" d="M-6 5.5-5 .5-2.5 5.5ZM6 5.5 5 .5 2.5 5.5Z" />
    </>
  ),
};

interface TokenProps {
  track: Track;
  x: number;
  y: number;
  size?: number;
  turn?: number;
}

export function Token({ track, x, y, size = 1, turn = 0 }: TokenProps): VNode | null {
  if (size <= 0) return null;
  return (
    <g class={`token ${track}`} transform={`translate(${x} ${y}) rotate(${turn}) scale(${size})`}>
      {SHAPES[track]()}
    </g>
  );
}

/** By face, the cells of a 3 × 3 grid that hold a pip. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** It tumbles through other faces until `rolling` is 1. */
export function Die({ face, x, y, rolling }: { face: number; x: number; y: number; rolling: number }): VNode {
  const left = 1 - rolling;
  const shown = (face - 1 + Math.ceil(left * 5) * 5) % 6;
  const hop = Math.abs(Math.sin(left * Math.PI * 2)) * left * 22;
  return (
    <g data-testid="die" transform={`translate(${x} ${y - hop}) rotate(${left * 450 + (face - 3.5) * 3})`}>
      <rect class="die" x={-19} y={-19} width={38} height={38} rx={8} />
      {PIPS[shown]!.map((cell) => (
        <circle
          key={cell}
          class="pip"
          cx={((cell % 3) - 1) * 10}
          cy={(Math.floor(cell / 3) - 1) * 10}
          r={3.5}
        />
      ))}
    </g>
  );
}
