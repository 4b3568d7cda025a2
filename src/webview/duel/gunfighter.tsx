import type { VNode } from 'preact';
import { Limb } from './limb';
import { OUTFITS } from './outfits';
import type { Pose } from './poses';

const ANKLE = -11;

function Leg({ pose, hip, foot }: { pose: Pose; hip: number; foot: number }): VNode {
  const { hipX, hipY, toes } = pose;
  return (
    <>
      <Limb
        from={[hipX + hip, hipY + 4]}
        to={[foot, ANKLE - 3]}
        bone={36.5}
        bend={1}
        width={14}
        colour="var(--trousers)"
      />
      <g transform={`translate(${foot} ${ANKLE}) rotate(${toes})`}>
        <path d="M-8-7h16v8q4 4 12 5l2 5H2l-2-3-1 3h-7z" fill="var(--leather)" />
        <circle cx="-11" cy="4" r="2.4" fill="var(--brass)" stroke-width="1" />
      </g>
    </>
  );
}

function Revolver(): VNode {
  return (
    <g stroke-width="1.2">
      <path d="M-1-6l-6 13 7 2 6-11z" fill="var(--leather)" />
      <path d="M-2-13l4 3h28l2-3 1 3h2v5H16v4H0z" fill="var(--steel)" />
      <rect x="5" y="-11.5" width="11" height="10" rx="2" fill="#7f8894" />
    </g>
  );
}

interface Props {
  seat: number;
  pose: Pose;
  /** Once hit, a fighter has shut eyes and no hat. */
  hit: boolean;
  /** What the free hand holds. */
  holding?: 'cartridge' | 'flag' | undefined;
}

export function Gunfighter({ seat, pose, hit, holding }: Props): VNode {
  const { hipX, hipY, lean, nod, gunX, gunY, gunAngle, freeX, freeY } = pose;
  const { tails, torso, whiskers, hat } = OUTFITS[seat]!;
  const hip = `translate(${hipX} ${hipY})`;
  const arm = { bone: 29.5, bend: -1, width: 10, colour: 'var(--sleeve)' } as const;
  // Coat tails trail behind a crouch, and lie along the legs after a fall.
  const swing = lean > 0 ? Math.min(lean * 1.3, 90) : lean;
  return (
    <g class="inked">
      <g transform={`${hip} rotate(${lean})`}>
        <Limb from={[9, -53]} to={[freeX, freeY]} {...arm} />
      </g>
      <Leg pose={pose} hip={5} foot={pose.frontFoot} />
      <Leg pose={pose} hip={-5} foot={pose.backFoot} />
      <g transform={`${hip} rotate(${swing}) scale(${lean < 0 ? 1 + lean / 170 : 1} 1)`}>{tails}</g>
      <g transform={`${hip} rotate(${lean})`}>
        <g transform={`translate(${freeX} ${freeY})`}>
          {holding === 'flag' && (
            <>
              <path d="M0 14v-52" stroke-width="3" />
              <path d="M0-38q10-6 20 0t20 0v24q-10 6-20 0t-20 0z" fill="#fff" />
            </>
          )}
          {holding === 'cartridge' && <path d="M-3.5-2v-12q3.5-10 7 0v12z" fill="var(--brass)" />}
          <circle r="5.5" fill="var(--skin)" />
        </g>
        {torso}
        <g transform={`rotate(${nod} 1 -65) translate(2 -77)`}>
          <path d="M-10-8q10-11 21 0l1 6 4 5-4 2q0 10-9 10-14-1-13-23z" fill="var(--skin)" />
          <path d="M9-10Q-2-19-11-9q-4 10 0 17l5-5 2-9z" fill="#3a2417" stroke="none" />
          {whiskers}
          <path d={hit ? 'M3-4l5 5m0-5l-5 5' : 'M3-3l6 1M7-2v2'} fill="none" stroke="#2e1d16" />
          {!hit && hat}
        </g>
        <Limb from={[-5, -52]} to={[gunX, gunY]} {...arm} />
        <g transform={`translate(${gunX} ${gunY}) rotate(${gunAngle})`}>
          <Revolver />
          <circle r="5.5" fill="var(--skin)" />
        </g>
      </g>
    </g>
  );
}
