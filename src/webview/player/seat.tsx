import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import '../../../media/styles/seat.css';
import type { Silence } from '../../core/session';
import { duration, printable, printableLines } from '../../core/text';
import type { Violation } from '../../core/violation';
import { isHuman } from '../../replay/human';
import { askOf, limitOn, type Replay } from '../../replay/replay';
import { Icon, type IconName, SeatBadge } from './icons';

const SILENCES: Record<Silence, string> = {
  late: 'No answer in time.',
  gone: 'No answer: the bot is not running.',
  barred: 'No answer: the bot broke a limit and was stopped.',
};

/** Spans count in the raw line, so it is cut first and made printable afterwards. */
function underline(line: string, violations: readonly Violation[]): ComponentChildren[] {
  const faults = violations
    .flatMap(({ span, severity, output = line }) => (span && output === line ? { ...span, severity } : []))
    .sort((a, b) => a.start - b.start);
  const parts: ComponentChildren[] = [];
  let done = 0;
  for (const { start, end, severity } of faults) {
    if (start < done || end <= start) continue;
    parts.push(
      printable(line.slice(done, start)),
      <u class={severity}>{printable(line.slice(start, end))}</u>,
    );
    done = end;
  }
  return [...parts, printable(line.slice(done))];
}

const SHORT_NAMES = { Input: 'in', Output: 'out', Stderr: 'err' };
export type StreamName = keyof typeof SHORT_NAMES;

interface StreamProps {
  title: StreamName;
  owner: string;
  turn: number;
  children: ComponentChildren;
}

function Stream({ title, owner, turn, children }: StreamProps): VNode {
  const text = useRef<HTMLPreElement>(null);
  // A fault may be far into a long line.
  useLayoutEffect(() => {
    const fault = text.current!.querySelector('u');
    if (fault) text.current!.scrollTop = fault.offsetTop - 2;
  }, [turn]);
  return (
    <div class={`stream ${title.toLowerCase()}`}>
      <span aria-hidden="true" title={title}>
        {SHORT_NAMES[title]}
      </span>
      <pre ref={text} role="group" tabIndex={0} aria-label={`${title} of ${owner}`}>
        {children}
      </pre>
    </div>
  );
}

function streamText(text: string): ComponentChildren {
  return text === '' ? <i>none</i> : printableLines(text).replace(/\n$/, '');
}

interface Props {
  replay: Replay;
  name: string;
  seat: number;
  turn: number;
  streams: readonly StreamName[];
  openTranscript?: () => void;
  debug?: () => void;
  profile?: () => void;
}

interface ToolProps {
  icon: IconName;
  label: string;
  title: string;
  act: () => void;
}

function Tool({ icon, label, title, act }: ToolProps): VNode {
  return (
    <button class="tool" aria-label={label} title={title} onClick={act}>
      <Icon name={icon} />
    </button>
  );
}

/** What passed between the referee and one bot on one turn. */
export function Seat({ replay, name, seat, turn, streams, openTranscript, debug, profile }: Props): VNode {
  const exchange = replay.turns[turn]!.seats[seat]!;
  const { input, output, silence, stderr, ms } = exchange;
  const waits = turn > 0 && !askOf(exchange, seat);
  const violations = replay.violations.filter((found) => found.turn === turn && found.seat === seat);
  const human = isHuman(replay.bots[seat]!);
  const limit = limitOn(replay, seat, turn);
  const texts: Record<StreamName, () => ComponentChildren> = {
    Input: () => streamText(input),
    Output: () => [
      output?.split('\n').map((line, index) => [index > 0 && '\n', ...underline(line, violations)]),
      output && silence && '\n',
      silence && <i>{human ? 'Gave up.' : SILENCES[silence]}</i>,
      !output && !silence && <i>{output === '' ? 'an empty line' : 'none'}</i>,
    ],
    Stderr: () => streamText(stderr),
  };
  return (
    <section class="seat" data-testid={`seat-${seat}`} aria-label={name}>
      <header>
        <h2 title={name}>
          <SeatBadge seat={seat} />
          {name}
        </h2>
        <span
          class={silence === 'late' && !human ? 'time error' : 'time'}
          style={{ '--used': Math.min(1, ms / limit) }}
        >
          {waits
            ? 'not asked'
            : human
              ? 'no clock'
              : replay.site
                ? 'not timed'
                : `${duration(ms)} of ${duration(limit)}`}
        </span>
        {profile && (
          <Tool
            icon="profile"
            label="Profile"
            title="Profile This Turn: where this bot's time went"
            act={profile}
          />
        )}
        {openTranscript && (
          <Tool
            icon="transcript"
            label="Transcript"
            title="Transcript: this bot's whole exchange, as text"
            act={openTranscript}
          />
        )}
        {debug && (
          <Tool
            icon="debug"
            label="Debug"
            title="Debug This Turn: stop this bot as it takes up the turn"
            act={debug}
          />
        )}
      </header>
      {streams.map((title) => (
        <Stream key={title} {...{ title, turn }} owner={name}>
          {texts[title]()}
        </Stream>
      ))}
    </section>
  );
}
