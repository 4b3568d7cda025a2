import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Viewport } from './camera';

/** Custom properties of theme.css and clash.css. */
const TOKENS = [
  'seat-0',
  'seat-1',
  'text',
  'floor',
  'tile',
  'seam',
  'wall',
  'shadow',
  'chassis',
  'edge',
  'gun',
  'trough',
  'shield',
  'bubble',
  'health',
  'spark',
  'flame',
  'flash',
  'smoke',
] as const;
export type Palette = Record<(typeof TOKENS)[number], string>;

export interface Surface extends Viewport {
  /** Device pixels a CSS pixel. */
  density: number;
  palette: Palette;
}

export function teamColour(palette: Palette, seat: number): string {
  return palette[seat === 0 ? 'seat-0' : 'seat-1'];
}

/** A canvas cannot read `var()` or `light-dark()`, so each token is resolved as the element's own colour. */
function paletteOf(canvas: HTMLCanvasElement): Palette {
  const entries = TOKENS.map((token) => {
    canvas.style.color = `var(--${token})`;
    return [token, getComputedStyle(canvas).color];
  });
  return Object.fromEntries(entries) as Palette;
}

/** The canvas's size, density and colours, read again whenever one may have changed. */
export function useSurface(ref: RefObject<HTMLCanvasElement | null>): Surface | undefined {
  const [surface, setSurface] = useState<Surface>();
  useLayoutEffect(() => {
    const canvas = ref.current!;
    const read = (): void => {
      const { clientWidth: width, clientHeight: height } = canvas;
      setSurface({ width, height, density: devicePixelRatio, palette: paletteOf(canvas) });
    };
    const resizes = new ResizeObserver(read);
    resizes.observe(canvas);
    // The editor sets a theme's variables on the root, and its kind on the body.
    const themes = new MutationObserver(read);
    for (const element of [document.documentElement, document.body]) {
      themes.observe(element, { attributeFilter: ['class', 'style'] });
    }
    const queries = ['(prefers-color-scheme: dark)', `(resolution: ${devicePixelRatio}dppx)`].map((query) =>
      matchMedia(query),
    );
    for (const query of queries) query.addEventListener('change', read);
    read();
    return () => {
      resizes.disconnect();
      themes.disconnect();
      for (const query of queries) query.removeEventListener('change', read);
    };
  }, [ref, surface?.density]);
  return surface;
}
