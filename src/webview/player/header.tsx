import { Fragment, type VNode } from 'preact';
import { printable } from '../../core/text';
import type { PanelAction } from '../../messages/panel';
import type { Replay } from '../../replay/replay';
import { describeMatch, tellParting } from '../../replay/story';
import type { Host } from '../host';
import { Icon, SeatBadge } from './icons';

const ACTIONS: Record<PanelAction, readonly [label: string, hint: string]> = {
  rerun: ['Run Again', 'the same bots and seed, with your edits'],
  newSeed: ['New Seed', 'the same bots, on a random seed'],
  typeSeed: ['Type a Seed…', 'the same bots, on a seed of your choice'],
  opponent: ['Change Opponent…', 'the same seed, against another bot'],
  swapSeats: ['Swap Seats', 'the same seed, from other seats'],
  save: ['Save As…', 'keep this replay as a file'],
  export: ['Export HTML…', 'one page that plays offline'],
};

interface Props {
  replay: Replay;
  names: readonly string[];
  actions: readonly PanelAction[];
  host: Host;
}

export function Header({ replay, names, actions, host }: Props): VNode {
  const parting = tellParting(replay);
  return (
    <header class="header">
      <h1>
        {replay.bots.map(({ label }, seat) => (
          <Fragment key={seat}>
            {seat > 0 && <span class="versus"> vs </span>}
            <span class="contender" title={printable(label)}>
              <SeatBadge seat={seat} />
              {names[seat]} {!names[seat]!.includes(label) && <small>{printable(label)}</small>}
            </span>
          </Fragment>
        ))}
      </h1>
      <div class="actions">
        {host.home && (
          <a class="tool home" href={host.home}>
            ← Standings
          </a>
        )}
        {actions.map((action) => {
          const [usual, hint] = ACTIONS[action];
          const label = action === 'swapSeats' && names.length > 2 ? 'Rotate Seats' : usual;
          return (
            <button
              key={action}
              class={action === 'rerun' ? 'tool primary' : 'tool'}
              aria-label={label}
              title={`${label.replace('…', '')}: ${hint}`}
              onClick={() => host.post({ type: 'action', action })}
            >
              <Icon name={action} />
              <span>{label}</span>
            </button>
          );
        })}
      </div>
      <p>
        {describeMatch(replay)}
        {parting && <strong data-testid="parting"> · {parting}</strong>}
      </p>
    </header>
  );
}
