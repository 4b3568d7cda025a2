type Handler = (event: PointerEvent & { currentTarget: Element }) => void;

/** The handlers that let a click or a drag seek, on a chart as wide as the timeline. */
export function scrubbing(
  lastTurn: number,
  seek: (turn: number) => void,
): { onPointerDown: Handler; onPointerMove: Handler } {
  const scrub: Handler = ({ buttons, clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (buttons === 1) seek(Math.round(((clientX - left) / width) * lastTurn));
  };
  return {
    onPointerDown(event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      scrub(event);
    },
    onPointerMove(event) {
      if (event.currentTarget.hasPointerCapture(event.pointerId)) scrub(event);
    },
  };
}
