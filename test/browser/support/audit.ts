import axe from 'axe-core';
import type { Page } from 'playwright-core';

/** Marks on the timeline are left out: the keyboard has N and P for them. */
const CONTROLS = ':is(button, input, select, a[href], [tabindex]):not(:disabled, .mark)';

/** The serious and critical faults that axe-core finds. */
export async function axeFaults(page: Page): Promise<string[]> {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  // Preloading would fetch the stylesheet, which the content policy forbids.
  const { violations } = await page.evaluate<axe.AxeResults>(
    'axe.run({ preload: false, resultTypes: ["violations"] }).then(({ violations }) => ({ violations }))',
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ target, any }) => `${id} at ${target}: ${any[0]?.message ?? ''}`),
    );
}

/** Sideways scrolling of the page, and controls that are cut off where no scrolling would show them. */
export function layoutFaults(page: Page): Promise<string[]> {
  return page.evaluate((selector) => {
    const { scrollWidth, clientWidth } = document.documentElement;
    const faults = scrollWidth > clientWidth ? [`the page is ${scrollWidth} px wide`] : [];
    for (const control of document.querySelectorAll(selector)) {
      if (!control.checkVisibility()) continue;
      const own = control.getBoundingClientRect();
      let cut = own.left < -1;
      for (let box = control.parentElement; box; box = box.parentElement) {
        const { overflowX } = getComputedStyle(box);
        if (overflowX === 'auto' || overflowX === 'scroll') break;
        if (overflowX === 'visible') continue;
        const { left, right, top, bottom } = box.getBoundingClientRect();
        cut ||= Math.max(left - own.left, own.right - right, top - own.top, own.bottom - bottom) > 1;
      }
      if (cut) faults.push(`cut off: ${control.outerHTML.slice(0, 120)}`);
    }
    return faults;
  }, CONTROLS);
}

/** Presses Tab round the page. Gives the controls that it never reached, or reached with no focus ring. */
export async function keyboardFaults(page: Page): Promise<string[]> {
  const unreached = await page.evaluateHandle((selector) => {
    const left = new Set([...document.querySelectorAll(selector)].filter((each) => each.checkVisibility()));
    addEventListener('keyup', () => {
      const focused = document.activeElement!;
      if (getComputedStyle(focused).outlineStyle !== 'none') left.delete(focused);
    });
    return left;
  }, CONTROLS);
  const count = await unreached.evaluate((left) => left.size);
  if (count === 0) return ['there are no controls'];
  // Boxes that scroll are stops too.
  for (let presses = 0; presses < count + 12; presses++) await page.keyboard.press('Tab');
  return unreached.evaluate((left) => [...left].map(({ outerHTML }) => outerHTML.slice(0, 120)));
}
