import type { VNode } from 'preact';
import { percent, plural, printable } from '../../core/text';
import type { BatchView, MatchQuery } from '../../messages/batch-panel';
import { Section } from '../report/page';
import { showMatches } from './matches';
import { nameOf, type Post } from './words';

const place = (share: number): string => `${100 * share}%`;

/** One bot's score in each kind of match, with its interval. */
export function Split({
  view,
  query,
  post,
}: {
  view: BatchView;
  query: MatchQuery;
  post: Post;
}): VNode | null {
  if (!view.split) return null;
  const { by, bot, groups, choices, conclusion, differs } = view.split;
  return (
    <Section title="By kind of match" note={`the score of ${nameOf(view, bot)}, with its 95% interval`} wide>
      <div class="filters">
        Split by
        <select
          class="by"
          aria-label="Split by"
          value={by}
          onChange={({ currentTarget }) =>
            post({ type: 'query', query: { ...query, by: currentTarget.value, group: undefined, page: 0 } })
          }
        >
          {choices.map((choice) => (
            <option key={choice.name} value={choice.name}>
              {printable(choice.name)}
              {choice.differs && ' (makes a difference)'}
            </option>
          ))}
        </select>
      </div>
      <table class="split">
        <tbody>
          {groups.map(({ label, games, score, low = 0, high = 1 }, group) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td>{score === undefined ? '–' : percent(score)}</td>
              <td class="interval" title={`${percent(low)} to ${percent(high)}`}>
                <div role="img" aria-label={`${percent(low)} to ${percent(high)}`}>
                  <span class="span" style={{ left: place(low), width: place(high - low) }} />
                  {score !== undefined && <span class="dot" style={{ left: place(score) }} />}
                </div>
              </td>
              <td>
                <button
                  class="link"
                  onClick={() => showMatches(post, { bot: view.tournament && bot, by, group })}
                >
                  {plural(games, 'match', 'matches')}
                </button>
              </td>
            </tr>
          ))}
        </tbody>
        <tfoot aria-hidden="true">
          <tr>
            <td colSpan={2} />
            <td class="interval muted">
              <p>
                <span>0%</span>
                <span>50%</span>
                <span>100%</span>
              </p>
            </td>
          </tr>
        </tfoot>
      </table>
      <p class={differs ? 'verdict' : 'muted'} data-testid="split">
        {printable(conclusion)}
      </p>
    </Section>
  );
}
