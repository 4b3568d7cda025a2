import type { VNode } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import '../../../media/styles/player.css';
import type { ChangedMove, PanelAction } from '../../messages/panel';
import { displayNames, type Replay } from '../../replay/replay';
import type { Host } from '../host';
import { type Painter, switchedOn } from '../painter';
import { Caption } from './caption';
import { Controls } from './controls';
import { Dock } from './dock';
import { Header } from './header';
import { useUpdates } from './hooks';
import { useKeyboard } from './keyboard';
import type { Playback } from './playback';
import { usePrepared } from './preparation';
import { Timeline } from './timeline';

interface Props {
  painter: Painter;
  replay: Replay;
  actions: readonly PanelAction[];
  debuggable?: readonly number[];
  changed?: ChangedMove;
  host: Host;
  playback: Playback;
}

type StageProps = Pick<Props, 'painter' | 'replay' | 'playback'> & {
  names: readonly string[];
};

/** The only part of the player that is rendered on every frame. */
export function Stage({ painter, replay, playback, names }: StageProps): VNode {
  useUpdates(playback, 'onFrame');
  const { turn, toggled, look } = playback.place;
  const before = replay.turns[Math.max(0, turn - 1)]!.frame;
  const after = replay.turns[turn]!.frame;
  return (
    <div class="stage" data-testid="scene">
      <painter.Scene
        {...{ replay, names, turn, before, after, look }}
        toggled={switchedOn(painter, toggled)}
        setLook={playback.setLook}
        {...playback.progress}
        {...(replay.cut !== undefined && { ending: 0 })}
      />
    </div>
  );
}

export function ReplayPlayer({
  painter,
  replay,
  actions,
  debuggable,
  changed,
  host,
  playback,
}: Props): VNode {
  useUpdates(playback, 'onPlace');
  useKeyboard(playback, replay);
  const prepared = usePrepared(painter);
  const names = useMemo(() => displayNames(replay), [replay]);
  const { turn } = playback.place;
  // Each match has a player of its own, which starts at the top.
  useLayoutEffect(() => scrollTo(0, 0), []);

  return (
    <main class={['player', painter.tall && 'tall', names.length > 2 && 'crowd'].filter(Boolean).join(' ')}>
      <Header {...{ replay, names, actions, host }} />
      <div class="theatre">
        <Stage {...{ painter, replay, playback, names }} />
        <Caption {...{ replay, playback }} />
        <Timeline {...{ painter, prepared, replay, names, playback, host }} />
        {painter.Chart && (
          <div class="chart">
            <painter.Chart {...{ prepared, replay, names, turn }} seek={(to) => playback.seek(to)} />
          </div>
        )}
        <Controls {...{ replay, playback }} />
      </div>
      <Dock {...{ painter, replay, names, debuggable, changed, host, playback }} />
    </main>
  );
}
