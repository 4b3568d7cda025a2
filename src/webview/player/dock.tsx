import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import '../../../media/styles/dock.css';
import type { ChangedMove } from '../../messages/panel';
import { plotsIn } from '../../replay/measures';
import type { Replay } from '../../replay/replay';
import type { Host } from '../host';
import { type Painter, switchedOn } from '../painter';
import { Changed } from './changed';
import { Figures } from './figures';
import { useMedia } from './hooks';
import type { Playback, Tab } from './playback';
import { Problems } from './problems';
import { Seat, type StreamName } from './seat';

/** An input that is never more than this needs no tab of its own. */
const BRIEF_INPUT = /^.{0,24}\n?$/;

/** With more seats than this, each has only one row. */
const MAX_IN_TWO_ROWS = 4;

interface Props {
  painter: Painter;
  replay: Replay;
  names: readonly string[];
  debuggable?: readonly number[];
  changed?: ChangedMove;
  host: Host;
  playback: Playback;
}

/** The details of the turn in view: its violations, and under them one tab at a time. */
export function Dock({ painter, replay, names, debuggable, changed, host, playback }: Props): VNode {
  const { turn, tab: chosen, look, toggled } = playback.place;
  const { inspector, toggles = [] } = painter;
  const brief = useMemo(
    () => replay.turns.every(({ seats }) => seats.every(({ input }) => BRIEF_INPUT.test(input))),
    [replay],
  );
  const isThrong = names.length > MAX_IN_TWO_ROWS;
  const roomy = useMedia('(width >= 900px)');
  const tabs = new Map<Tab, string>([['output', 'Output']]);
  if (!brief || isThrong) tabs.set('input', 'Input');
  if (inspector) tabs.set('inspector', inspector.title);
  const plots = useMemo(() => plotsIn(replay), [replay]);
  if (plots.length > 0) tabs.set('figures', 'Figures');
  const settled = tabs.has(chosen) ? chosen : 'output';
  const tab = inspector && look.pointed !== undefined ? 'inspector' : settled;
  const said: StreamName[] =
    (brief && !isThrong) || roomy ? ['Input', 'Output', 'Stderr'] : ['Output', 'Stderr'];
  const isVeryFaulty = useMemo(
    () =>
      changed !== undefined ||
      new Set(replay.violations.map((one) => one.turn)).size < replay.violations.length,
    [replay, changed],
  );
  const on = switchedOn(painter, toggled);

  const inEditor = <Act,>(act: Act): Act | undefined => (host.standalone ? undefined : act);
  const lookInto = (type: 'debug' | 'profile', seat: number): void => {
    playback.seek(turn);
    host.post({ type, seat, turn });
  };
  // Its size follows the match and the chosen tab, never the turn or the pointer.
  const classes = [
    'dock',
    `for-${settled}`,
    (replay.violations.length > 0 || changed) && 'faulty',
    isVeryFaulty && 'very-faulty',
    isThrong && 'throng',
  ];
  return (
    <div
      class={classes.filter(Boolean).join(' ')}
      style={{
        '--seats': names.length,
        '--streams-shown': said.length,
        '--inspector': `${inspector?.height(replay) ?? 0}px`,
      }}
    >
      {tabs.size + toggles.length > 1 && (
        <div class="dock-bar">
          <div role="tablist" aria-label="Details">
            {[...tabs].map(([id, title]) => (
              <button key={id} role="tab" aria-selected={id === tab} onClick={() => playback.showTab(id)}>
                {title}
              </button>
            ))}
          </div>
          <div>
            {toggles.map(({ id, label }) => (
              <button
                key={id}
                class="toggle"
                aria-pressed={on.includes(id)}
                onClick={() => playback.toggle(id)}
              >
                {label}
              </button>
            ))}
          </div>
        </div>
      )}
      {changed?.turn === turn && (
        <Changed {...{ replay, names, changed }} debug={() => lookInto('debug', changed.seat)} />
      )}
      <Problems
        {...{ replay, names, turn }}
        openSource={inEditor((violation: number) => host.post({ type: 'openSource', violation }))}
      />
      {inspector && tab === 'inspector' ? (
        <div class="inspector" role="region" aria-label={inspector.title} tabIndex={0}>
          <inspector.Details {...{ replay, names, turn, look }} />
        </div>
      ) : tab === 'figures' ? (
        <Figures {...{ replay, plots, names, turn }} />
      ) : (
        <div class={`seats of-${tab}`}>
          {names.map((name, seat) => (
            <Seat
              key={seat}
              {...{ replay, name, seat, turn }}
              streams={tab === 'input' ? ['Input'] : said}
              openTranscript={inEditor(() => host.post({ type: 'transcript', seat, turn }))}
              {...(debuggable?.includes(seat) && {
                debug: () => lookInto('debug', seat),
                profile: () => lookInto('profile', seat),
              })}
            />
          ))}
        </div>
      )}
    </div>
  );
}
