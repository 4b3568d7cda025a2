import type { VNode } from 'preact';
import { plural, printable } from '../../core/text';
import type { BatchView, MatchQuery, MatchRow } from '../../messages/batch-panel';
import { Section } from '../report/page';
import { figure, nameOf, type Post } from './words';

interface Props {
  view: BatchView;
  query: MatchQuery;
  post: Post;
}

/** Filters the list from elsewhere on the page, and brings it into view. */
export function showMatches(post: Post, query: Omit<MatchQuery, 'page'>): void {
  post({ type: 'query', query: { ...query, page: 0 } });
  document.querySelector('.matches')?.closest('section')?.scrollIntoView({ block: 'nearest' });
}

function Filter({ view, query, post, part }: Props & { part: 'bot' | 'against' }): VNode {
  const choose = (value: string): void => {
    const chosen = { ...query, group: undefined, [part]: value === '' ? undefined : Number(value), page: 0 };
    const opposed = chosen.bot !== undefined && chosen.bot !== chosen.against;
    post({ type: 'query', query: opposed ? chosen : { bot: chosen.bot, page: 0 } });
  };
  return (
    <select
      aria-label={part === 'bot' ? 'Bot' : 'Opponent'}
      value={String(query[part] ?? '')}
      disabled={part === 'against' && query.bot === undefined}
      onChange={({ currentTarget }) => choose(currentTarget.value)}
    >
      <option value="">{part === 'bot' ? 'Every bot' : 'anyone'}</option>
      {view.bots.map(
        (_, bot) =>
          (part === 'bot' || bot !== query.bot) && (
            <option key={bot} value={String(bot)}>
              {nameOf(view, bot)}
            </option>
          ),
      )}
    </select>
  );
}

function resultOf({ bots, ranks, winner }: MatchRow, { matches: { side }, series }: BatchView): string {
  if (side === undefined) return winner === null ? 'Draw' : winner === bots[0] ? '1–0' : '0–1';
  if (winner !== null) return winner === side ? 'Won' : 'Lost';
  // A tie for first is no draw for a bot that came behind it.
  return series !== undefined || ranks[bots.indexOf(side)] === 1 ? 'Draw' : 'Lost';
}

function Row({ view, row, post }: Omit<Props, 'query'> & { row: MatchRow }): VNode {
  const { match, bots, ranks, winner, reason, turns, faults } = row;
  const many = view.seats > 2;
  const result = resultOf(row, view);
  const fault = (seat: number): VNode | false | undefined =>
    faults[seat] && <span class="fault error" role="img" aria-label="violation" title="A violation" />;
  const byRank = [...bots.keys()].sort((a, b) => ranks[a]! - ranks[b]!);
  return (
    <tr>
      <td class="muted">{figure(match + 1)}</td>
      {(!many || view.matches.side !== undefined) && (
        <td class={`name result ${result.toLowerCase()}`}>{result}</td>
      )}
      {many ? (
        <td class="name ranking">
          {byRank.map((seat) => (
            <span key={seat} class={bots[seat] === winner ? 'winner' : undefined}>
              <span class="muted">{ranks[seat]}.</span> {fault(seat)}
              {nameOf(view, bots[seat]!)}
            </span>
          ))}
        </td>
      ) : (
        bots.map((bot, seat) => (
          <td
            key={seat}
            class={bot === winner ? 'name seated winner' : 'name seated'}
            title={nameOf(view, bot)}
          >
            {fault(seat)}
            {nameOf(view, bot)}
          </td>
        ))
      )}
      <td class="name muted optional">{printable(reason)}</td>
      <td class="muted optional">{figure(turns)}</td>
      <td>
        <button
          class="button"
          aria-label={`Watch match ${match + 1}`}
          onClick={() => post({ type: 'watch', match })}
        >
          Watch
        </button>
      </td>
    </tr>
  );
}

export function MatchList(props: Props & { budgetMiB: number }): VNode {
  const { view, query, post, budgetMiB } = props;
  const { rows, count, page, from, side } = view.matches;
  const group = view.split?.groups[query.group ?? -1];
  const turn = (by: number): void => post({ type: 'query', query: { ...query, page: page + by } });
  const note =
    side === undefined ? 'violations first' : `violations, then the losses of ${nameOf(view, side)}`;
  return (
    <Section title="Matches" note={note} wide>
      <div class="filters">
        {view.tournament && (
          <>
            <Filter {...props} part="bot" /> against <Filter {...props} part="against" />
          </>
        )}
        {group && (
          <button
            class="button"
            title="Show all matches"
            onClick={() => post({ type: 'query', query: { ...query, group: undefined, page: 0 } })}
          >
            {printable(`${view.split!.by} ${group.label}`)} ×
          </button>
        )}
        <span class="muted range" data-testid="range">
          {count === 0 ? 'None yet' : `${figure(from + 1)}–${figure(from + rows.length)} of ${figure(count)}`}
        </span>
        <button class="button" disabled={page === 0} onClick={() => turn(-1)}>
          Previous
        </button>
        <button class="button" disabled={from + rows.length >= count} onClick={() => turn(1)}>
          Next
        </button>
      </div>
      <table class="matches">
        <thead>
          <tr>
            <th>#</th>
            {(view.seats === 2 || side !== undefined) && <th class="name">Result</th>}
            {(view.seats > 2 ? ['Ranking'] : ['First seat', 'Second seat']).map((title) => (
              <th key={title} class="name">
                {title}
              </th>
            ))}
            <th class="name optional">Ending</th>
            <th class="optional">Turns</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <Row key={row.match} {...{ view, row, post }} />
          ))}
        </tbody>
      </table>
      <p class="muted" data-testid="budget">
        {plural(view.keptReplays, 'replay')} kept, within a twentieth of the{' '}
        <button class="link" onClick={() => post({ type: 'openBudget' })}>
          {figure(budgetMiB)} MiB
        </button>{' '}
        for all of this workspace's series and tournaments. Any other match is played again from its seed.
      </p>
    </Section>
  );
}
