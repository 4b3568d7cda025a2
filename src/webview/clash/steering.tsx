import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Camera, NO_NUDGE, type Nudge } from './camera';
import { distance, type Point } from './geometry';

const ZOOM_STEP = 1.4;
/** In pixels: a key's pan, the wobble that is still a click, and the wheel's travel to double the zoom. */
const PAN_STEP = 48;
const CLICK_SLOP = 4;
const WHEEL_DOUBLING = 350;
/** Wheel events nearer than this are one gesture. */
const GESTURE_MS = 400;

export interface Steering {
  camera: Camera;
  nudge: (nudge: Nudge) => void;
  hover: (pixel: Point | undefined) => void;
  click: (pixel: Point) => void;
  unpinAll: () => void;
}

const KEYS: Record<string, (camera: Camera) => Nudge> = {
  e: (camera) => camera.zoomed(ZOOM_STEP),
  q: (camera) => camera.zoomed(1 / ZOOM_STEP),
  w: (camera) => camera.dragged(0, PAN_STEP),
  a: (camera) => camera.dragged(PAN_STEP, 0),
  s: (camera) => camera.dragged(0, -PAN_STEP),
  d: (camera) => camera.dragged(-PAN_STEP, 0),
  r: () => NO_NUDGE,
};

function pixelOf({ offsetX, offsetY }: MouseEvent): Point {
  return { x: offsetX, y: offsetY };
}

function listenToPointer(canvas: HTMLElement, latest: { current: Steering }, signal: AbortSignal): void {
  let grip: { at: Point; dragging: boolean } | undefined;
  let lastZoom = -Infinity;
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type], steering: Steering) => void,
  ): void =>
    canvas.addEventListener(type, (event) => listener(event, latest.current), { signal, passive: false });

  on('pointerdown', (event) => {
    if (event.button !== 0) return;
    grip = { at: pixelOf(event), dragging: false };
    canvas.setPointerCapture(event.pointerId);
  });
  on('pointermove', (event, { camera, nudge, hover }) => {
    const at = pixelOf(event);
    if (grip && (grip.dragging || distance(grip.at, at) > CLICK_SLOP)) {
      nudge(camera.dragged(at.x - grip.at.x, at.y - grip.at.y));
      grip = { at, dragging: true };
    }
    hover(grip?.dragging ? undefined : at);
  });
  on('pointerup', (event, { click }) => {
    if (grip && !grip.dragging && !event.altKey) click(pixelOf(event));
  });
  on('lostpointercapture', () => (grip = undefined));
  on('pointerleave', (_, { hover }) => hover(undefined));
  on('wheel', (event, { camera, nudge }) => {
    // With nothing more to show, a fresh turn of the wheel scrolls the page down to the bots' streams.
    if (event.deltaY > 0 && camera.isWidest && event.timeStamp - lastZoom > GESTURE_MS) return;
    event.preventDefault();
    lastZoom = event.timeStamp;
    nudge(camera.zoomed(2 ** (-event.deltaY / WHEEL_DOUBLING), pixelOf(event)));
  });
}

/** The pointer on the canvas; keys and Alt+click anywhere. */
export function useSteering(canvas: RefObject<HTMLElement | null>, steering: Steering): void {
  const latest = useRef(steering);
  latest.current = steering;
  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const onKey = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void => {
      if (ctrlKey || metaKey || altKey) return;
      const { camera, nudge, unpinAll } = latest.current;
      const move = KEYS[key.toLowerCase()];
      if (move) nudge(move(camera));
      if (key === 'Escape') unpinAll();
    };
    listenToPointer(canvas.current!, latest, signal);
    addEventListener('keydown', onKey, { signal });
    addEventListener('click', ({ altKey }) => altKey && latest.current.unpinAll(), { signal });
    return () => listening.abort();
  }, [canvas]);
}

const BUTTONS = [
  { key: 'e', label: 'Zoom in', hint: 'E, or the wheel', path: 'M7 2h2v5h5v2H9v5H7V9H2V7h5z' },
  { key: 'q', label: 'Zoom out', hint: 'Q, or the wheel', path: 'M2 7h12v2H2z' },
  {
    key: 'r',
    label: 'Reset view',
    hint: 'R; move it with W, A, S and D, or by dragging',
    path: 'M2 2h5v2H4v3H2zM9 2h5v5h-2V4H9zM2 9h2v3h3v2H2zM12 9h2v5H9v-2h3z',
  },
];

export function ViewButtons({ camera, nudge }: Pick<Steering, 'camera' | 'nudge'>): VNode {
  return (
    <div class="view-buttons" role="group" aria-label="View">
      {BUTTONS.map(({ key, label, hint, path }) => (
        <button
          key={key}
          aria-label={label}
          title={`${label} (${hint})`}
          onClick={() => nudge(KEYS[key]!(camera))}
        >
          <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
            <path d={path} />
          </svg>
        </button>
      ))}
    </div>
  );
}
