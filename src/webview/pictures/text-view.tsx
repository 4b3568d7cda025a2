// A position as text, beside the latest turns.
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { printable, printableLines } from '../../core/text';
import type { PictureFrame } from '../../replay/replay';
import type { SceneProps } from '../painter';
import { SeatBadge } from '../player/icons';

const RECENT_TURNS = 16;

export type Props = SceneProps<PictureFrame>;

function widestIn({ turns }: Props['replay']): number {
  const lines = turns.flatMap(({ frame }) => (frame.text ?? frame.state ?? '').split('\n'));
  return lines.reduce((most, { length }) => Math.max(most, length), 0);
}

export function TextView({
  replay,
  turn,
  after,
  note,
  retry,
}: Props & { note?: string; retry?: () => void }): VNode {
  const position = after.text ?? after.state ?? '';
  // Both columns keep their places through the match.
  const columns = useMemo(() => widestIn(replay), [replay]);
  const from = Math.max(1, turn + 1 - RECENT_TURNS);
  const recent = replay.turns.slice(from, turn + 1).map(({ frame, seats }, index) => {
    const movers = [...seats.keys()].filter((seat) => seats[seat]!.output !== null || seats[seat]!.silence);
    return (
      <li key={from + index}>
        <b>{from + index}</b>
        <span>
          {movers.length === 1 && <SeatBadge seat={movers[0]!} />}
          {printable(frame.caption)}
        </span>
      </li>
    );
  });
  return (
    <div class="text-view" style={{ '--columns': columns, '--digits': String(replay.turns.length).length }}>
      {note && (
        <p role="status">
          {note} {retry && <button onClick={retry}>Try Again</button>}
        </p>
      )}
      {columns > 0 && (
        <pre role="group" tabIndex={0} aria-label="The position">
          {printableLines(position).trimEnd()}
        </pre>
      )}
      <ol aria-label="The latest turns">
        {recent.length > 0 ? recent.reverse() : <li>No turn has been played yet.</li>}
      </ol>
    </div>
  );
}
