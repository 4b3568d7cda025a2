import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { LIMIT } from '../../games/potato/rules';
import type { Goal } from '../../games/potato/solver';
import { intentOf } from '../../games/potato/strategies';

const COUNTS = Array.from({ length: LIMIT - 1 }, (_, index) => index + 1);

interface SliderProps {
  label: string;
  min: number;
  value: number;
  set: (value: number) => void;
}

function Slider({ label, min, value, set }: SliderProps): VNode {
  return (
    <label>
      <span>
        {label} <strong>{value}</strong>
      </span>
      <input
        type="range"
        aria-label={label}
        {...{ min, value }}
        max={LIMIT - 1}
        onInput={(event) => set(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

/** A solved strategy has four dimensions: two are the table's, and two are sliders. */
export function Spending({ goal }: { goal: Goal }): VNode {
  const [destiny, setDestiny] = useState(0);
  const [cost, setCost] = useState(1);
  const cell = (potatoes: number, orcs: number): VNode => {
    const removed = intentOf({ name: 'best', goal }, { destiny, potatoes, orcs, cost }).orcs;
    return (
      <td key={orcs} class={removed > 0 ? 'potatoes spends' : undefined}>
        {removed || '·'}
      </td>
    );
  };
  return (
    <div class="spending">
      <table>
        <thead>
          <tr>
            <th>orcs</th>
            {COUNTS.map((orcs) => (
              <th key={orcs}>{orcs}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {COUNTS.toReversed().map((potatoes) => (
            <tr key={potatoes}>
              <th scope="row">{potatoes === LIMIT - 1 ? `potatoes ${potatoes}` : potatoes}</th>
              {COUNTS.map((orcs) => cell(potatoes, orcs))}
            </tr>
          ))}
        </tbody>
      </table>
      <div>
        <Slider label="Destiny" min={0} value={destiny} set={setDestiny} />
        <Slider label="Cost" min={1} value={cost} set={setCost} />
      </div>
    </div>
  );
}
