import '../../../media/styles/timeline.css';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { printable } from '../../core/text';
import type { Severity } from '../../core/violation';
import type { Replay } from '../../replay/replay';
import type { Host } from '../host';
import type { Painter } from '../painter';
import { SeatBadge } from './icons';
import type { Playback } from './playback';

interface Props {
  painter: Painter;
  prepared: boolean;
  replay: Replay;
  names: readonly string[];
  playback: Playback;
  host: Host;
}

interface Mark {
  turn: number;
  seat: number;
  label: string;
  kind: Severity | 'highlight';
  /** The violation whose source a click opens. */
  opens?: number;
}

function marksOf(replay: Replay, painter: Painter, prepared: boolean): Mark[] {
  const highlights = prepared ? (painter.highlights?.(replay) ?? []) : [];
  return [
    ...replay.violations.map(({ turn, seat, message, severity, location }, index): Mark => ({
      turn,
      seat,
      label: message,
      kind: severity,
      ...(location && { opens: index }),
    })),
    // These come late, so they go last: a mark under the pointer must stay the same element.
    ...highlights.map((highlight): Mark => ({ ...highlight, kind: 'highlight' })),
  ];
}

/** Marks are not tab stops, as there may be hundreds: the keyboard has N and P, and the seats' links. */
function Lanes({ painter, prepared, replay, names, playback, host }: Props): VNode[] {
  const marks = marksOf(replay, painter, prepared);
  const share = (turns: number): string => `${(100 * turns) / Math.max(1, playback.lastTurn)}%`;
  return names.flatMap((name, seat) => {
    const own = marks.filter((mark) => mark.seat === seat);
    // Marks that come late have their lanes kept for them, so that the controls do not move.
    if (own.length === 0 && !painter.prepare) return [];
    const turns = new Set(own.map(({ turn }) => turn));
    const crowded = own.some(({ turn }) => turns.has(turn + 1));
    return (
      <div key={seat} class="lane" role="group" aria-label={`Marks for ${name}`}>
        <SeatBadge seat={seat} />
        {own.map(({ turn, label, kind, opens }, index) => (
          <button
            key={index}
            class={`mark ${kind}`}
            data-testid={kind === 'highlight' ? 'highlight' : 'mark'}
            style={{ left: share(turn), '--room': crowded ? share(1) : '100%' }}
            tabIndex={-1}
            title={printable(label)}
            aria-label={printable(label)}
            onClick={() => {
              playback.seek(turn);
              if (opens !== undefined) host.post({ type: 'openSource', violation: opens, stay: true });
            }}
          />
        ))}
      </div>
    );
  });
}

export function Timeline(props: Props): VNode {
  const { playback, prepared } = props;
  const { turn } = playback.place;
  // A playback belongs to one replay, and the lanes do not change with the turn.
  const lanes = useMemo(() => <Lanes {...props} />, [playback, prepared]);
  return (
    <div class="timeline">
      <input
        type="range"
        style={{ '--played': turn / Math.max(1, playback.lastTurn) }}
        aria-label="Turn"
        aria-valuetext={`Turn ${turn} of ${playback.lastTurn}`}
        min={0}
        max={playback.lastTurn}
        value={turn}
        onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
      />
      {lanes}
    </div>
  );
}
