import type { VNode } from 'preact';

// The stage may be any shape, so sky and sand run far past the scene's own box.
const STARS = Array.from({ length: 150 }, (_, index) => ({
  cx: ((index * index * 37.3 + index * 211) % 1300) - 250,
  cy: ((index * index * 11.7 + index * 97) % 520) - 380,
  r: 0.6 + (index % 3) * 0.35,
}));

const CLOUD = 'M0 0q4-11 22-10 10-16 34-10 14-8 28 6 26-2 34 14z';
const CACTUS = 'M0 0v-52M0-18q-13 0-13-10v-10M0-26q12 0 12-9v-9';

export function Desert(): VNode {
  return (
    <>
      <linearGradient id="duel-sky" gradientUnits="userSpaceOnUse" x2="0" y1="-30" y2="255">
        <stop stop-color="var(--sky-high)" />
        <stop offset=".62" stop-color="var(--sky-middle)" />
        <stop offset="1" stop-color="var(--sky-low)" />
      </linearGradient>
      <linearGradient id="duel-sand" x2="0" y2="1">
        <stop stop-color="var(--sand-far)" />
        <stop offset="1" stop-color="var(--sand-near)" />
      </linearGradient>
      <rect x="-2000" y="-2000" width="4800" height="2260" fill="url(#duel-sky)" />
      <g fill="var(--star)" opacity=".7">
        {STARS.map((star, index) => (
          <circle key={index} {...star} />
        ))}
      </g>
      <g fill="var(--orb)" transform="translate(462 122)">
        <circle r="58" opacity=".08" />
        <circle r="41" opacity=".16" />
        <circle r="27" />
      </g>
      <g fill="var(--cloud)">
        <path d={CLOUD} transform="translate(30 62) scale(1.1 .8)" />
        <path d={CLOUD} transform="translate(392 150) scale(-.8 .5)" />
        <path d={CLOUD} transform="translate(770 50) scale(-1.2 .9)" />
        <path d={CLOUD} transform="translate(250 -70) scale(1.5 1)" />
      </g>
      <path
        d="M-2000 258l1500-30 200-50h120l60 50 130-10 30-60h130l20 50 70 20 24-14 8-30h46l6 26 30 22 70 4 22-12 5-32h12l4 26 8 2 4-18h30l10 30 60 10 80-16 20-56h140l30 60 200-40h120l60 40 1500 28z"
        fill="var(--far)"
      />
      <path d="M-2000 260l1700-22 400 4 170-8 50 8 60 10 70-2 50-12 90-4 500 4 1700 22z" fill="var(--near)" />
      <rect x="-2000" y="256" width="4800" height="146" fill="url(#duel-sand)" />
      <g fill="var(--rut)">
        <path d="M396 257q-20 60-76 145h18q46-85 60-145zM406 257q18 60 62 145h18q-54-85-78-145z" />
        <path d="M14 330q10-12 24 0zM42 332q5-6 11 0zM748 322q9-11 22 0zM290 304q6-6 13 0zM500 312q7-7 15 0zM390 366q7-7 15 0z" />
      </g>
      <g fill="none" stroke="var(--cactus)" stroke-width="8">
        <path d={CACTUS} transform="translate(328 270) scale(.62)" />
        <path d={CACTUS} transform="translate(466 263) scale(-.4 .4)" />
        <path d={CACTUS} transform="translate(-70 310) scale(1.5)" />
        <path d={CACTUS} transform="translate(880 316) scale(-1.6 1.6)" />
      </g>
    </>
  );
}
