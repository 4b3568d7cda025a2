import type { FrameLocator, Page } from 'playwright-core';

export class ReplayPanel {
  readonly frame: FrameLocator;

  constructor(page: Page) {
    this.frame = page.frameLocator('iframe.webview.ready:visible').frameLocator('iframe#active-frame');
  }
}
