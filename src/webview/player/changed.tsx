import type { VNode } from 'preact';
import { printable, printableLines } from '../../core/text';
import type { ChangedMove } from '../../messages/panel';
import type { Replay } from '../../replay/replay';
import { SeatBadge } from './icons';

interface Props {
  replay: Replay;
  names: readonly string[];
  changed: ChangedMove;
  debug: () => void;
}

/** The recorded answer, and under it today's. */
export function Changed({ replay, names, changed: { seat, turn, now, remark }, debug }: Props): VNode {
  const { output, silence } = replay.turns[turn]!.seats[seat]!;
  const answers = { was: silence ? null : output, now };
  return (
    <section class="changed" data-testid="changed" aria-label="The changed move" tabIndex={0}>
      <header>
        <b>
          <SeatBadge seat={seat} /> In the seat of {names[seat]}
        </b>{' '}
        <button class="link" onClick={debug}>
          Debug This Turn
        </button>
      </header>
      {Object.entries(answers).map(([when, text]) => (
        <div key={when} class="stream output">
          <span>{when}</span>
          <pre>{text === null ? <i>no answer</i> : printableLines(text)}</pre>
        </div>
      ))}
      {remark && <p>{printable(remark)}</p>}
    </section>
  );
}
