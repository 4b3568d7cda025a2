import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Painter } from '../painter';

/** Half of a frame at 60 Hz, which leaves the other half for drawing. */
const SLICE_MS = 8;

/** Runs a painter's slow work between frames, and tells whether it is over. After that, no timer is left. */
export function usePrepared(painter: Painter): boolean {
  const steps = useMemo(() => painter.prepare?.(), [painter]);
  // Work that was done for an earlier replay ends at its first step, so nothing flickers.
  const idle = useMemo(() => !steps || steps.next().done === true, [steps]);
  const [finished, setFinished] = useState<typeof steps>();
  useLayoutEffect(() => {
    if (idle) return undefined;
    let timer = setTimeout(function slice(): void {
      const end = performance.now() + SLICE_MS;
      do {
        if (steps!.next().done) return setFinished(steps);
      } while (performance.now() < end);
      timer = setTimeout(slice);
    });
    return () => clearTimeout(timer);
  }, [steps, idle]);
  return idle || finished === steps;
}
