import { render } from 'preact';
import '../../media/styles/theme.css';
import { printableLines, quote } from '../core/text';
import type { ToPanel } from '../messages/panel';
import type { PlayNews } from '../messages/play-panel';
import type { Replay } from '../replay/replay';
import type { Host } from './host';
import type { Painter } from './painter';
import { offerGameView } from './pictures/game-scene';
import { Play } from './play';
import { recall, remember } from './player/memory';
import { Playback } from './player/playback';
import { ReplayPlayer } from './player/player';

/** Shows whatever the host sends, in `root`. */
export function startViewer(
  root: HTMLElement,
  host: Host,
  painterFor: (replay: Replay) => Painter | undefined,
): void {
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  let playback: Playback | undefined;
  let live: { id: string; playback: Playback } | undefined;

  function showNotice(message: string): void {
    playback?.dispose();
    playback = undefined;
    render(
      <div class="notice" role="alert">
        <h1>This replay cannot be shown</h1>
        <p>{printableLines(message)}</p>
      </div>,
      root,
    );
  }

  function showReplay({
    id,
    replay,
    actions,
    debuggable,
    opensAt,
    changed,
  }: Extract<ToPanel, { type: 'replay' }>): void {
    const painter = painterFor(replay);
    if (!painter) {
      showNotice(`This release has no viewer for the game ${quote(replay.game)}.`);
      return;
    }

    playback?.dispose();
    const current = new Playback(replay.turns.length - 1, painter, reducedMotion);
    playback = current;
    current.onPlace(() => remember(host, id, current.place));
    current.start({ turn: opensAt, ...recall(host, id) });
    render(
      <ReplayPlayer
        key={id}
        {...{ painter, replay, actions, debuggable, changed, host }}
        playback={current}
      />,
      root,
    );
  }

  /** Each turn is played out once, though news comes twice a turn, and again when the page was hidden. */
  function showPlay(news: PlayNews): void {
    const { soFar } = news.question;
    const painter = painterFor(soFar)!;
    const turn = soFar.turns.length - 1;
    const id = `${news.match}:${turn}`;
    if (live?.id !== id || live.playback !== playback) {
      playback?.dispose();
      const current = new Playback(turn, { ...painter, endingMs: 0 }, reducedMotion);
      live = { id, playback: (playback = current) };
      current.onPlace(() => remember(host, id, current.place));
      current.start({ turn, ...recall(host, id) });
    }
    render(<Play key={news.match} {...{ painter, news, host }} playback={live.playback} />, root);
  }

  host.onMessage((message) => {
    if (message.type === 'play') showPlay(message);
    if (message.type === 'replay') showReplay(message);
    if (message.type === 'gameView') offerGameView(message.news, () => host.post({ type: 'retryView' }));
    if (message.type === 'seek') playback?.seek(message.turn);
    if (message.type === 'pause' && playback) {
      playback.seek(playback.place.turn);
      host.post({ type: 'paused', turn: playback.place.turn });
    }
    if (message.type === 'failure') showNotice(message.message);
  });
  host.post({ type: 'ready' });
}
