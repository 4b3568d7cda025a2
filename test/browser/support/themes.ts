import type { Page } from 'playwright-core';
import captured from '../../fixtures/themes.json';

/** What VS Code gives a webview under its own themes, for the variables that we use. Null is unset. */
export const THEMES: Record<string, { classes: string; variables: Record<string, string | null> }> = captured;

/** As the editor does it: variables on the root, and the theme's kind on the body. */
export async function applyTheme(page: Page, name: string): Promise<void> {
  await page.evaluate(({ classes, variables }) => {
    for (const [key, value] of Object.entries(variables))
      document.documentElement.style.setProperty(key, value);
    document.body.className = classes;
  }, THEMES[name]);
}
