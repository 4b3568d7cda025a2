import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import '../../../media/styles/batch-presentation.css';
import { byGroup, ratingCells } from '../../core/standings';
import { printable } from '../../core/text';
import type { BatchNews, BatchView, Feature } from '../../messages/batch-panel';
import { SeatBadge } from '../player/icons';
import { Showing } from './showing';
import { figure, nameOf, type Post, tellInterval, tellPoints, tellState } from './words';

/** More could not be read from the back of a room, so a longer table turns its pages. */
const ROWS = 12;
const PAGE_MS = 8000;
const ASK_AGAIN_MS = 2000;

interface Line {
  rank: number;
  bot: string;
  points: number;
  /** What it is ranked by, where points do not decide. */
  basis?: string;
}

function linesOf({ bots, series, tournament }: BatchView): Line[] {
  if (tournament?.isEven) return tournament.standings;
  if (tournament) {
    const hasGroups = byGroup(tournament.standings).length > 1;
    return tournament.standings.map((row) => ({
      ...row,
      basis: `${hasGroups ? `group ${row.group} · ` : ''}Elo ${ratingCells(row.rating)[0]} · ${figure(row.games)} played`,
    }));
  }
  const { wins, draws } = series!;
  return bots
    .map(({ name }, bot) => ({
      rank: wins[bot]! < wins[1 - bot]! ? 2 : 1,
      bot: name,
      points: wins[bot]! + draws / 2,
    }))
    .sort((a, b) => a.rank - b.rank);
}

function Board({ view, playing }: { view: BatchView; playing: string[] }): VNode {
  const lines = linesOf(view);
  const pages = Math.ceil(lines.length / ROWS);
  const [turned, setTurned] = useState(0);
  useLayoutEffect(() => {
    const timer = pages > 1 ? setInterval(() => setTurned((count) => count + 1), PAGE_MS) : undefined;
    return () => clearInterval(timer);
  }, [pages]);
  const from = (turned % pages) * ROWS;
  const most = Math.max(1, ...lines.map(({ points }) => points));
  return (
    <section class="leaders" aria-label="Standings">
      <ol class={lines.length > 8 ? 'crowded' : undefined}>
        {lines.slice(from, from + ROWS).map(({ rank, bot, points, basis }) => (
          <li key={bot} style={{ '--share': `${(100 * points) / most}%` }}>
            <span class={`place place-${rank}`}>{rank}</span>
            <span class="who">{printable(bot)}</span>
            {playing.includes(bot) && <SeatBadge seat={playing.indexOf(bot)} />}
            {basis && <small>{basis}</small>}
            <strong>{tellPoints(points)}</strong>
          </li>
        ))}
      </ol>
      {pages > 1 && (
        <p>
          {from + 1}–{Math.min(lines.length, from + ROWS)} of {figure(lines.length)} bots
        </p>
      )}
      {view.series && (
        <p>
          {printable(view.series.conclusion)} Elo of {nameOf(view, 0)}, with 95% confidence:{' '}
          {tellInterval(view.series)}.
        </p>
      )}
    </section>
  );
}

interface Props {
  news: BatchNews;
  feature: Feature | undefined;
  post: Post;
}

export function Presentation({ news, feature, post }: Props): VNode {
  const next = (): void => post({ type: 'nextFeature' });
  useLayoutEffect(() => {
    const timer = feature && !feature.replay ? setTimeout(next, ASK_AGAIN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [feature]);
  const playing = feature?.replay?.bots.map(({ label }) => label) ?? [];
  return (
    <main class="presentation">
      <header>
        <h1>
          {(news.view?.series ? news.title.split(/(?= against )/) : [news.title]).map((part) => (
            <span key={part}>{printable(part)}</span>
          ))}
        </h1>
        <p>{tellState(news)}</p>
        <button
          class="button"
          title="Space pauses, and → skips a match"
          onClick={() => post({ type: 'leave' })}
        >
          Leave (Esc)
        </button>
      </header>
      {news.view && <Board view={news.view} playing={playing} />}
      {feature?.replay ? (
        <Showing key={feature.replay} {...{ feature, next }} replay={feature.replay} />
      ) : (
        <p class="waiting">{printable(feature?.remark ?? 'Waiting for a match…')}</p>
      )}
    </main>
  );
}
