import type { VNode } from 'preact';
import { percent, printable, signedElo } from '../../core/text';
import type { BatchView, TuningSummary } from '../../messages/batch-panel';
import { SmallPlot } from '../report/measures';
import { Figure, Section } from '../report/page';
import { nameOf, tellInterval } from './words';

export function Tuning({ view, tuning }: { view: BatchView; tuning: TuningSummary }): VNode {
  const { params, played, test, conclusion } = tuning;
  const against = `against ${view.bots.length > 2 ? `${view.bots.length - 1} opponents` : nameOf(view, 1)}`;
  return (
    <>
      <p class="conclusion wide" data-testid="conclusion">
        {printable(conclusion)}
      </p>
      {test && (
        <div class="figures wide">
          <Figure label="Tuned values" value={percent(test.scores[0])} note={against} />
          <Figure label="Defaults" value={percent(test.scores[1])} note={against} />
          <Figure
            label="Elo"
            value={signedElo(test.elo)}
            note={`for the tuned values; 95%: ${tellInterval(test)}`}
          />
        </div>
      )}
      <Section title="Values" note="the best guess, over the matches" wide>
        <div class="plots">
          {params.map(({ name, low, high, whole, value, path }) => (
            <SmallPlot
              key={name}
              name={name}
              range={[low, high]}
              grain={Number(whole)}
              lines={[
                {
                  label: String(value),
                  tone: 'line-0',
                  points: path.map((guess, index) => [played[index]!, guess]),
                },
              ]}
            />
          ))}
        </div>
      </Section>
    </>
  );
}
