import type { VNode } from 'preact';
import { Desert } from './desert';

const STREET = 284;

interface BuildingProps {
  x: number;
  width: number;
  height: number;
  wall: string;
  sign?: string;
}

function Building({ x, width, height, wall, sign }: BuildingProps): VNode {
  const half = width / 2;
  const planks = Array.from(
    { length: Math.floor(height / 9) - 1 },
    (_, row) => `M${-half} ${-9 * (row + 1)}h${width}`,
  );
  const window = (left: number, top: number): VNode => (
    <g transform={`translate(${left} ${top})`} stroke="var(--timber)" stroke-width="2">
      <rect x="-8" width="16" height="21" fill="var(--window)" opacity={sign ? 1 : 0.35} />
      <path d="M0 0v21M-8 10h16" />
    </g>
  );
  return (
    <g transform={`translate(${x} ${STREET})`} fill="var(--timber)">
      <path d={`M${-half} 0V${12 - height}h14v-12h${width - 28}v12h14V0z`} fill={wall} />
      <path d={planks.join('')} stroke="var(--timber)" opacity=".25" />
      <path d={`M${11 - half} ${-height - 3}h${width - 22}v4h${22 - width}z`} />
      {sign && (
        <>
          <rect x={16 - half} y={10 - height} width={width - 32} height="21" rx="2" />
          <text y={25.5 - height} font-size="13" text-anchor="middle" fill="var(--lettering)">
            {sign}
          </text>
        </>
      )}
      {height > 125 && [-32, 0, 32].map((left) => window(left, 42 - height))}
      {window(-half * 0.58, -38)}
      {window(half * 0.58, -38)}
      <path d="M-10-4v-30q10-9 20 0v30z" />
      <path
        d={`M${-half} -56h${width}l7 10h${-width - 14}zM${-half - 6} -4h${width + 12}v5h${-width - 12}z`}
      />
      <path d={`M${-half - 2} -46V0M${half + 2} -46V0`} stroke="var(--timber)" stroke-width="3" />
      <path d={`M${-half - 6} 1h${width + 12}l${(x - 460) / 14} 13h${-width - 12}z`} fill="var(--rut)" />
    </g>
  );
}

function WaterTower(): VNode {
  return (
    <g transform={`translate(690 ${STREET - 14})`} stroke="var(--timber)" stroke-width="3">
      <path d="M-24 0l8-120M24 0l-8-120M-17-118l36 36h-38l36-36" fill="none" />
      <path d="M-22-120v-38h44v38z" fill="var(--wall)" stroke="none" />
      <path d="M-22-148h44M-22-132h44M-27-120h54" stroke-width="2" />
      <path d="M-26-159l26-15 26 15z" fill="var(--timber)" />
    </g>
  );
}

export function Town(): VNode {
  return (
    <g class="town">
      <Desert />
      <WaterTower />
      <path
        d="M215 268h74M215 276h74M232 262v20m25-20v20m25-20v20M520 268h80M520 276h80M526 262v20m25-20v20m25-20v20"
        stroke="var(--timber)"
        stroke-width="2.5"
      />
      <Building x={176} width={88} height={78} wall="var(--wall-other)" />
      <Building x={62} width={124} height={142} wall="var(--wall)" sign="SALOON" />
      <Building x={632} width={90} height={82} wall="var(--wall)" />
      <Building x={744} width={116} height={104} wall="var(--wall-other)" sign="SHERIFF" />
    </g>
  );
}
