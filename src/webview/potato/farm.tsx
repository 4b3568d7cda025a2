// The landscape shows the scores too: stars gather, the harvest piles up, orcs line the ridge and the sky darkens.
import type { VNode } from 'preact';
import { type Ending, type Farm, type FarmEvent, LIMIT } from '../../games/potato/rules';
import { type Beats, presence } from './beats';
import { Token } from './tokens';

/** The cost at which night has fully fallen. */
const NIGHT_COST = 12;

const STARS = [
  [34, 52],
  [62, 28],
  [96, 40],
  [128, 20],
  [158, 44],
  [190, 26],
  [218, 50],
  [246, 24],
  [276, 42],
  [304, 22],
] as const;
const ROWS_OF_PILE = [4, 3, 2, 1];
const PILE = ROWS_OF_PILE.flatMap((count, row) =>
  Array.from(
    { length: count },
    (_, index) => [270 + (index - (count - 1) / 2) * 19, 178 - row * 11] as const,
  ),
);

function orcAt(index: number): { x: number; y: number } {
  return { x: 622 - index * 27, y: 150 + (index % 2) * 5 + index * 1.6 };
}

function Halfling({ x, hop, glad }: { x: number; hop: number; glad: boolean }): VNode {
  return (
    <g class="halfling" transform={`translate(${x} ${184 - hop})`}>
      <path class="fork" d="M17 0V-36M12-46v8h10v-8M17-46v10" />
      <ellipse class="skin" cx={-6} cy={-1} rx={6.5} ry={3} />
      <ellipse class="skin" cx={7} cy={-1} rx={6.5} ry={3} />
      <path class="smock" d="M-10-4C-15-16-8-26 0-26S15-16 10-4Z" />
      <circle class="skin" cx={16} cy={-16} r={3} />
      <circle class="skin" cy={-32} r={10} />
      <path class="straw" d="M-17-35C-12-38-10-38-9-39-8-50 8-50 9-39 10-38 12-38 17-35 8-33-8-35-17-35Z" />
      <path class="line" d={`M-3-31v.5M5-31v.5M-2-26.5q3 ${glad ? 3 : -2} 6 0`} />
    </g>
  );
}

const STATIONS: Record<FarmEvent['place'], number> = { garden: 200, door: 132, world: 166 };

interface Props {
  farm: Farm;
  beats: Beats;
  /** Where the halfling was, and where this round takes them. */
  from: FarmEvent['place'];
  to: FarmEvent['place'];
  /** The orcs that are being paid off: how many there were, and how many go. */
  bribe: { orcs: number; removed: number };
  ending: Ending | undefined;
}

export function Landscape({ farm, beats, from, to, bribe, ending }: Props): VNode {
  const night = Math.min(1, (farm.cost - 1) / (NIGHT_COST - 1));
  const { paying, scoring } = beats;
  const x = STATIONS[from] + (STATIONS[to] - STATIONS[from]) * scoring;
  const hop = Math.abs(Math.sin(scoring * Math.PI * 2)) * 5;
  return (
    <g style={{ '--night': `${night * 100}%` }} class="landscape">
      <rect class="sky" x={-2000} y={-2000} width={4640} height={2200} />
      <circle class="sun" cx={332} cy={70 + night * 96} r={17} />
      {STARS.map(([left, top], index) => (
        <Token
          key={index}
          track="destiny"
          x={left}
          y={top}
          turn={index * 23}
          size={presence(farm.destiny, index) * 0.62}
        />
      ))}
      <path
        class="far"
        d="M-2000 150-200 110C-60 90 60 120 200 134S420 156 640 128 900 110 2640 150V200H-2000Z"
      />
      {Array.from({ length: LIMIT + 1 }, (_, index) => {
        const { x: left, y: top } = orcAt(index);
        const there = presence(farm.orcs, index);
        return there === 0 ? null : (
          <g
            key={index}
            transform={`translate(${left} ${top + (1 - there) * 40})`}
            opacity={Math.min(1, there * 3)}
          >
            <path class="spear" d="M12 30V-22l-2.5 1L12-29l2.5 8L12-22" />
            <path class="mail" d="M-11 34V14Q0 2 11 14V34Z" />
            <Token track="orcs" x={0} y={0} size={0.95} />
          </g>
        );
      })}
      <path
        class="near"
        d="M-2000 176H-40C0 170 10 92 84 92S170 168 240 172 400 190 640 174H2640V400H-2000Z"
      />
      <path class="chimney" d="M48 106V84h12v15Z" />
      <circle class="lintel" cx={86} cy={156} r={27} />
      <circle class="door" cx={86} cy={156} r={22} />
      <path class="line planks" d="M75 138v36M86 135v42M97 138v36" />
      <circle class="window" cx={100} cy={158} r={3} />
      <circle class="window framed" cx={38} cy={152} r={9} />
      {to === 'door' && <path class="knock" opacity={scoring} d="M62 126l-6-7M86 120v-9M110 126l6-7" />}
      <path class="soil" d="M-2000 180H2640V400H-2000Z" />
      {[178, 222].map((left) => (
        <path key={left} class="sprout" d={`M${left} 182v-7q-8 0-8-7 8 0 8 7 0-9 8-9 0 9-8 9`} />
      ))}
      {PILE.map(([left, top], index) => (
        <Token
          key={index}
          track="potatoes"
          x={left}
          y={top}
          turn={index * 37 - 20}
          size={presence(farm.potatoes, index) * 0.8}
        />
      ))}
      <Halfling {...{ x, hop }} glad={ending ? ending !== 'orcs' : farm.orcs < 7} />
      {paying < 1 &&
        Array.from({ length: bribe.removed }, (_, index) => {
          const target = orcAt(bribe.orcs - 1 - index);
          const y = 160 + (target.y - 160) * paying - Math.sin(paying * Math.PI) * 46;
          return (
            <Token
              key={index}
              track="potatoes"
              x={270 + (target.x - 270) * paying}
              y={y}
              turn={paying * 540}
              size={0.8}
            />
          );
        })}
    </g>
  );
}
