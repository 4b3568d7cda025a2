import type { VNode } from 'preact';
import '../../media/styles/play.css';
import '../../media/styles/player.css';
import { printable } from '../core/text';
import type { PlayNews } from '../messages/play-panel';
import { displayNames } from '../replay/replay';
import { tellTurn } from '../replay/story';
import type { Host } from './host';
import type { Painter } from './painter';
import { Moves } from './play-choices';
import { Header } from './player/header';
import type { Playback } from './player/playback';
import { Stage } from './player/player';

interface Props {
  painter: Painter;
  news: PlayNews;
  host: Host;
  /** Of the latest turn alone. */
  playback: Playback;
}

/** A match that a human is playing: the latest turn, the moves on offer, and the story so far. */
export function Play({ painter, news, host, playback }: Props): VNode {
  const { question, waiting, halted } = news;
  const { soFar: replay, choices, goal } = question;
  const turn = replay.turns.length;
  const told = replay.turns.map((_, at) => tellTurn(replay, at));
  const open = !waiting && halted === undefined;
  const move = (line: string | null): void => {
    if (open) host.post({ type: 'move', turn, line });
  };
  const prompt = `Turn ${turn}: ${waiting ? 'waiting…' : 'your move'}`;
  return (
    <main class="player by-hand">
      <Header {...{ replay, host }} names={displayNames(replay)} actions={halted ? ['rerun'] : []} />
      <div class="theatre">
        <Stage {...{ painter, playback, replay }} names={displayNames(replay)} />
        <p class="caption" tabIndex={0} data-testid="caption" aria-live="polite" aria-atomic="true">
          {told.at(-1) || goal}
        </p>
        <div class="prompt">
          <strong data-testid="prompt" role="status">
            {halted ? printable(halted) : prompt}
          </strong>
          <button class="link" aria-disabled={!open} onClick={() => move(null)}>
            Give Up
          </button>
        </div>
        <Moves {...{ choices, open, move }} />
      </div>
      <section class="story" aria-label="The match so far" tabIndex={0}>
        <h2>So far</h2>
        {replay.about && told.at(-1) && <p>{goal}</p>}
        {turn === 1 && <p>Click a move, or press its key. You are on no clock.</p>}
        <ol reversed>
          {told
            .slice(1)
            .map((text, index) => <li key={index}>{text}</li>)
            .reverse()}
        </ol>
      </section>
    </main>
  );
}
