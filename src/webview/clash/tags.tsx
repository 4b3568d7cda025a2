import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Camera } from './camera';
import { type Label, LABEL_FONT } from './labels';
import { byId, type Figure } from './moment';

interface Props {
  labels: readonly Label[];
  figures: readonly Figure[];
  camera: Camera;
}

function textOf({ lines, width, offset }: Label): VNode | undefined {
  return (
    offset && (
      <div class="label" style={{ width: `${width}px`, left: `${offset.x}px`, top: `${offset.y}px` }}>
        {lines.map(({ text, seat, kind }) => (
          <span key={kind + String(seat)} class={`${kind} team-${seat}`} data-testid={kind}>
            {text}
          </span>
        ))}
      </div>
    )
  );
}

/** Each tag is a point on its robot's centre, which carries the label along within a turn. */
export function Tags({ labels, figures, camera }: Props): VNode {
  const texts = useMemo(() => labels.map(textOf), [labels]);
  return (
    <div class="tags" style={{ font: LABEL_FONT }}>
      {labels.map(({ id }, index) => {
        const { x, y } = camera.toScreen(byId(figures, id)!);
        return (
          <div key={id} class="tag" data-testid={`tag-${id}`} style={{ translate: `${x}px ${y}px` }}>
            {texts[index]}
          </div>
        );
      })}
    </div>
  );
}
