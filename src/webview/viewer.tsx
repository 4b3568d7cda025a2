import '../../media/styles/theme.css';
import { render } from 'preact';
import type { Game } from '../core/game';
import { printableLines, quote } from '../core/text';
import type { ToPanel } from '../messages/panel';
import type { Host } from './host';
import type { Painter } from './painter';
import { recall, remember } from './player/memory';
import { Playback } from './player/playback';
import { Player } from './player/player';

/** Shows whatever the host sends, in `root`. */
export function startViewer(
  root: HTMLElement,
  host: Host,
  games: readonly Game[],
  painters: Readonly<Record<string, Painter>>,
): void {
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  let playback: Playback | undefined;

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

  function showReplay({ id, replay, actions, debuggable }: Extract<ToPanel, { type: 'replay' }>): void {
    const game = games.find((candidate) => candidate.id === replay.game);
    const painter = game && painters[game.id];
    if (!painter) {
      showNotice(`This release has no viewer for the game ${quote(replay.game)}.`);
      return;
    }

    playback?.dispose();
    const current = new Playback(replay.turns.length - 1, painter, reducedMotion);
    playback = current;
    current.onPlace(() => remember(host, id, current.place));
    current.start(recall(host, id));
    render(
      <Player key={id} {...{ game, painter, replay, actions, debuggable, host }} playback={current} />,
      root,
    );
  }

  host.onMessage((message) => {
    if (message.type === 'replay') showReplay(message);
    if (message.type === 'seek') playback?.seek(message.turn);
    if (message.type === 'pause' && playback) {
      playback.seek(playback.place.turn);
      host.post({ type: 'paused', turn: playback.place.turn });
    }
    if (message.type === 'failure') showNotice(message.message);
  });
  host.post({ type: 'ready' });
}
