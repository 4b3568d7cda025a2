import type { VNode } from 'preact';
import { byGroup } from '../../core/standings';
import { printable, signedElo } from '../../core/text';
import type { BatchView, MatchQuery, Standing, TournamentView } from '../../messages/batch-panel';
import { Section } from '../report/page';
import { Plot } from '../report/plot';
import { showMatches } from './matches';
import { figure, nameOf, type Post, tellInterval, tellPoints } from './words';

interface Props {
  view: BatchView;
  tournament: TournamentView;
  query: MatchQuery;
  post: Post;
}

function Standings({
  tournament: { isEven },
  standings,
  query,
  post,
}: Props & { standings: Standing[] }): VNode {
  const ratings = standings.flatMap(({ rating }) => rating ?? []);
  const low = Math.min(...ratings.map(({ eloLow }) => eloLow));
  const span = Math.max(...ratings.map(({ eloHigh }) => eloHigh)) - low || 1;
  const percent = (elo: number): string => `${(100 * elo) / span}%`;
  return (
    <table class="standings">
      <thead>
        <tr>
          <th>#</th>
          <th class="name">Bot</th>
          <th>Points</th>
          {!isEven && <th>Played</th>}
          <th class="optional" title="Wins, draws and losses">
            W–D–L
          </th>
          <th>Elo</th>
          <th>95% interval</th>
          <td class="stretch optional" />
        </tr>
      </thead>
      <tbody>
        {standings.map((row) => (
          <tr key={row.index} class={row.index === query.bot ? 'own' : undefined}>
            <td class="muted">{row.rank}</td>
            <th scope="row" class="name">
              <button
                title={`The matches of ${printable(row.bot)}`}
                onClick={() => showMatches(post, { bot: row.index })}
              >
                {printable(row.bot)}
              </button>
              {row.broken !== undefined && <small class="flag error">broken</small>}
            </th>
            <td>
              <strong>{tellPoints(row.points)}</strong>
            </td>
            {!isEven && <td>{figure(row.games)}</td>}
            <td class="muted optional">{[row.wins, row.draws, row.losses].map(figure).join('–')}</td>
            <td>{row.rating ? signedElo(row.rating.elo) : '–'}</td>
            <td class="muted">{row.rating ? tellInterval(row.rating) : 'not rated'}</td>
            <td class="optional">
              {row.rating && (
                <div class="bar" aria-hidden="true">
                  <span
                    class="whisker"
                    style={{
                      left: percent(row.rating.eloLow - low),
                      width: percent(row.rating.eloHigh - row.rating.eloLow),
                    }}
                  />
                  <span class="dot" style={{ left: percent(row.rating.elo - low) }} />
                </div>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Cell({
  row,
  other,
  place,
  query,
  post,
}: Props & { row: Standing; other: Standing; place: number }): VNode {
  const { wins, draws, losses } = row.against[place]!;
  const games = wins + draws + losses;
  if (games === 0) return <td class="muted">{row === other ? '' : '·'}</td>;
  const points = tellPoints(wins + draws / 2);
  const told = printable(`${row.bot} against ${other.bot}: ${wins}–${draws}–${losses}`);
  return (
    <td>
      <button
        class={wins >= losses ? 'won' : 'lost'}
        style={{ '--lead': `${(32 * Math.abs(wins - losses)) / games}%` }}
        title={told}
        aria-label={`${points} for ${told}`}
        aria-pressed={query.bot === row.index && query.against === other.index}
        onClick={() => showMatches(post, { bot: row.index, against: other.index })}
      >
        {points}
      </button>
    </td>
  );
}

function CrossTable(props: Props): VNode {
  const { standings } = props.tournament;
  const leaders = standings.filter(({ against }) => against.length > 0);
  const note =
    leaders.length < standings.length
      ? `the first ${leaders.length}; the CSV has all ${standings.length}`
      : 'points of the row against the column';
  return (
    <Section title="Cross table" note={note} wide={leaders.length > 10}>
      <div class="scroller">
        <table class="cross">
          <thead>
            <tr>
              <td />
              {leaders.map(({ bot }, place) => (
                <th key={place} title={printable(bot)}>
                  {place + 1}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {leaders.map((row, number) => (
              <tr key={row.index}>
                <th scope="row">
                  <span class="muted">{number + 1}</span> {printable(row.bot)}
                </th>
                {leaders.map((other, place) => (
                  <Cell key={other.index} {...props} {...{ row, other, place }} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}

function Race({ view, tournament: { race } }: Props): VNode {
  const { played, lines } = race;
  // By the bots' own order, so that a line keeps its colour when it overtakes another.
  const classOf = (bot: number): string => `line-${lines.filter((line) => line.bot < bot).length}`;
  const most = Math.max(1, ...lines.map(({ points }) => points.at(-1)!));
  const note = lines.length < view.bots.length ? `of the first ${lines.length}` : undefined;
  return (
    <Section title="Points over the matches" note={note}>
      <Plot
        label="The leaders' points over the matches"
        end={view.played}
        range={[0, most * 1.05]}
        tell={figure}
      >
        {(trace) =>
          lines.map(({ bot, points }) => (
            <polyline
              key={bot}
              class={classOf(bot)}
              points={trace(points.map((value, moment) => [played[moment]!, value]))}
            />
          ))
        }
      </Plot>
      <p class="legend">
        {lines.map(({ bot }) => (
          <span key={bot} class={classOf(bot)}>
            {nameOf(view, bot)}
          </span>
        ))}
      </p>
    </Section>
  );
}

export function Tournament(props: Props): VNode {
  const groups = byGroup(props.tournament.standings);
  return (
    <>
      <Section
        title="Standings"
        note={
          props.view.seats > 2
            ? 'by Elo; a point is for each bot outranked in a match'
            : `${props.tournament.isEven ? '' : 'by Elo; '}the average bot has Elo 0`
        }
        wide
      >
        {groups.map((standings, index) => (
          <div key={index} class="scroller">
            {groups.length > 1 && <p class="muted">Group {index + 1}</p>}
            <Standings {...props} standings={standings} />
          </div>
        ))}
      </Section>
      <CrossTable {...props} />
      <Race {...props} />
    </>
  );
}
