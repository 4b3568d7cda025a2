import type { VNode } from 'preact';

const PATHS = {
  play: 'M4 2l10 6-10 6z',
  pause: 'M3.5 2h3v12h-3zM9.5 2h3v12h-3z',
  again: 'M8 2a6 6 0 1 1-6 6h2a4 4 0 1 0 4-4v2.5L3.5 3 8-.5z',
  first: 'M3 3h2v10H3zM13 3v10L5.5 8z',
  last: 'M11 3h2v10h-2zM3 3v10l7.5-5z',
  back: 'M10 2.5l1.4 1.4L7.3 8l4.1 4.1L10 13.5 4.5 8z',
  forward: 'M6 2.5L4.6 3.9 8.7 8l-4.1 4.1L6 13.5 11.5 8z',
};
/** Drawn in outline. */
const LINES = {
  rerun: 'M13.5 8a5.5 5.5 0 1 1-1.7-4M12.5 1v3.5H9',
  newSeed: 'M2 2h12v12H2zM5 5h.5v.5H5zM7.8 7.8h.5v.5h-.5zM10.5 10.5h.5v.5h-.5z',
  typeSeed: 'M6.5 2l-2 12M11.5 2l-2 12M2.5 5.5H14M2 10.5h11.5',
  opponent: 'M8 2a2.8 2.8 0 1 0 0 5.6A2.8 2.8 0 0 0 8 2M2.5 14.5c0-6 11-6 11 0',
  swapSeats: 'M2 5h12l-3-3M14 11H2l3 3',
  save: 'M2 2h9.5L14 4.5V14H2zM5 2v3.5h5V2M5 14V9h6v5',
  export: 'M7 3H2v11h11V9M9.5 1.5h5v5M14.5 1.5l-7 7',
  transcript: 'M3 1.5h10v13H3zM5.5 5h5M5.5 8h5M5.5 11h3',
  profile: 'M8 4a5.2 5.2 0 1 0 0 10.4A5.2 5.2 0 0 0 8 4M8 9.2l2-2.4M6 1.5h4M8 1.5V4',
  debug:
    'M4.5 6h7v4.5a3.5 3.5 0 0 1-7 0zM5.5 6V4.5a2.5 2.5 0 0 1 5 0V6M1.5 9.5h3M11.5 9.5h3M2 4.5L4.5 7M14 4.5L11.5 7M2.5 14.5L5 12.5M13.5 14.5L11 12.5',
};
export type IconName = keyof typeof PATHS | keyof typeof LINES;
const SHAPES = { ...PATHS, ...LINES };

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class={name in LINES ? 'icon outline' : 'icon'} viewBox="0 0 16 16" aria-hidden="true">
      <path d={SHAPES[name]} />
    </svg>
  );
}

/** Seats differ by shape as well as colour. */
export function SeatBadge({ seat }: { seat: number }): VNode {
  return <span class={`badge seat-${seat}`} aria-hidden="true" />;
}
