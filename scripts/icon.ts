// Draws the extension's icon from its SVG source, as the Marketplace takes no SVG. Run it with `npm run icon`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium } from './editor/chromium';
import { ROOT } from './setup';

async function draw(stem: string): Promise<void> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.setContent(readFileSync(`${stem}.svg`, 'utf8'));
    await page.locator('svg').screenshot({ path: `${stem}.png`, omitBackground: true });
  } finally {
    await browser.close();
  }
}

void draw(join(ROOT, 'media', 'icons', 'icon'));
