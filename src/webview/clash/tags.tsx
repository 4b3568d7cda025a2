import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { printable, shorten } from '../../core/text';
import { ASSAULT } from '../../games/clash/numbers';
import type { Exchange } from '../../replay/replay';
import type { Camera } from './camera';
import type { Figure } from './moment';

const NOTE = /^@(\d{1,2})[ \t]+(\S.*)/gm;
const NOTE_LENGTH = 24;

/** By robot. A bot may label any robot, and its last line about one counts. */
function notesIn(stderr: string): Map<number, string> {
  const notes = new Map<number, string>();
  for (const [, id, text] of stderr.matchAll(NOTE)) {
    notes.set(Number(id), shorten(printable(text!.trimEnd()), NOTE_LENGTH));
  }
  return notes;
}

interface Props {
  figures: readonly Figure[];
  seats: readonly Exchange[];
  camera: Camera;
  debug: boolean;
}

/** The text under robots. Each tag is a point on its robot's centre. */
export function Tags({ figures, seats, camera, debug }: Props): VNode {
  const notes = useMemo(() => seats.map(({ stderr }) => notesIn(stderr)), [seats]);
  const below = `${ASSAULT.radius * camera.scale + 3}px`;
  return (
    <div class="tags">
      {figures.map((figure) => {
        const { id, action } = figure;
        if (!debug && !notes.some((own) => own.has(id))) return null;
        const { x, y } = camera.toScreen(figure);
        return (
          <div key={id} class="tag" data-testid={`tag-${id}`} style={{ translate: `${x}px ${y}px` }}>
            <div style={{ translate: `-50% ${below}` }}>
              {debug && (
                <span class="debug">
                  <b>{id}</b> {action}
                </span>
              )}
              {notes.map(
                (own, seat) =>
                  own.has(id) && (
                    <span key={seat} class={`note team-${seat}`} data-testid="note">
                      {own.get(id)}
                    </span>
                  ),
              )}
            </div>
          </div>
        );
      })}
    </div>
  );
}
