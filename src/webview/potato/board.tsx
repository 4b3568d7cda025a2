import type { VNode } from 'preact';
import { plural } from '../../core/text';
import { type Farm, LIMIT, TRACKS } from '../../games/potato/rules';
import { ENDING_TITLES } from '../../games/potato/story';
import { presence } from './beats';
import { Token } from './tokens';

const TOP = 218;
const ROW_HEIGHT = 37;
const FIRST_SLOT = 146;
const SLOT_WIDTH = 33;

/** The three score tracks, and what an orc costs. */
export function Board({ farm, paid }: { farm: Farm; paid: string }): VNode {
  const cost = Math.round(farm.cost);
  return (
    <g>
      <rect class="board" x={-2000} y={192} width={4640} height={2200} />
      {TRACKS.map((track, row) => (
        <g key={track} class={track} transform={`translate(0 ${TOP + row * ROW_HEIGHT})`}>
          <text class="label" x={16} y={5}>
            {ENDING_TITLES[track]}
          </text>
          <text class="score" data-testid={track} x={120} y={7}>
            {Math.round(farm[track])}
          </text>
          {Array.from({ length: LIMIT }, (_, index) => (
            <g key={index} transform={`translate(${FIRST_SLOT + index * SLOT_WIDTH} 0)`}>
              <circle class={index === LIMIT - 1 ? 'slot last' : 'slot'} r={15} />
              <Token track={track} x={0} y={0} size={presence(farm[track], index)} />
            </g>
          ))}
        </g>
      ))}
      <g class="price" transform={`translate(552 ${TOP})`}>
        <rect class="slot" x={-76} y={-15} width={152} height={104} rx={8} />
        <text class="label" y={7}>
          One orc costs
        </text>
        <text class="score" data-testid="cost" y={33}>
          {plural(cost, 'potato', 'potatoes')}
        </text>
        <foreignObject x={-70} y={44} width={140} height={42}>
          <p class={paid ? 'paid' : undefined} data-testid="spending">
            {paid || 'Nothing spent'}
          </p>
        </foreignObject>
      </g>
    </g>
  );
}
