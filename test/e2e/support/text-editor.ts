import type { Locator, Page } from 'playwright-core';
import { eventually } from './eventually';

export interface Squiggle {
  line: number;
  /** The source text that it underlines. */
  text: string;
}

/** A file's editor, while it is in view. */
export class TextEditor {
  readonly root: Locator;

  constructor(
    private readonly page: Page,
    path: string,
  ) {
    const ending = `/${path.split('/').map(encodeURIComponent).join('/')}`;
    this.root = page.locator(`.editor-instance .monaco-editor[data-uri$="${ending}"]`).first();
  }

  /** Clicks at the very start, but beside the cursor, which would be in the way. */
  async focus(): Promise<void> {
    await this.root
      .locator('.view-line')
      .first()
      .click({ position: { x: 3, y: 5 } });
  }

  /** Shown once the editor has found actions for the cursor's place. */
  get lightBulb(): Locator {
    return this.root
      .locator('.lightBulbWidget, [class*="codicon-gutter-lightbulb"]')
      .filter({ visible: true });
  }

  /** The editor asks for actions a moment after the cursor moves, which would cancel an earlier request of ours. */
  async quickFix(title: string): Promise<void> {
    await eventually(() =>
      this.lightBulb.waitFor({ timeout: 5000 }).catch(async (error) => {
        // VS Code loses the gutter's bulb if the file was switched while it showed. It makes a new one only once the
        // cursor has rested on a line with no actions.
        await this.page.keyboard.press('ArrowDown');
        await this.page.waitForTimeout(1500);
        await this.page.keyboard.press('ArrowUp');
        throw error;
      }),
    );
    await this.page.keyboard.press('ControlOrMeta+.');
    // The menu takes no click until the mouse has moved over it.
    await this.page.locator('.action-widget .monaco-list-row', { hasText: title }).hover({ force: true });
    await this.page.mouse.down();
    await this.page.mouse.up();
  }

  /** Types at the cursor, and does not save. */
  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text);
  }

  /** Types over the whole file, and does not save. */
  async replaceAll(text: string): Promise<void> {
    await this.focus();
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.type(text);
  }

  async cursorLine(): Promise<number> {
    return Number(await this.root.locator('.active-line-number').textContent());
  }

  /** Rests the mouse on the first error's squiggle, and reads what appears. */
  async hoverSquiggle(): Promise<string> {
    await this.root.locator('.squiggly-error').first().hover({ force: true });
    return this.root.locator('.monaco-hover .marker:visible').innerText();
  }

  /** The squiggles in view. They are drawn on a layer of their own, so their text is found by position. */
  squiggles(severity: 'error' | 'warning' | 'info' = 'error'): Promise<Squiggle[]> {
    return this.root.evaluate((editor, severity) => {
      const found = [...editor.querySelectorAll(`.squiggly-${severity}`)].map((squiggle) => {
        const box = squiggle.getBoundingClientRect();
        const [number, line] = ['.line-numbers', '.view-line'].map((selector) =>
          [...editor.querySelectorAll(selector)].find(
            (row) => Math.abs(row.getBoundingClientRect().top - box.top) < box.height / 2,
          ),
        );
        let text = '';
        const walker = document.createTreeWalker(line!, NodeFilter.SHOW_TEXT);
        while (walker.nextNode()) {
          const node = walker.currentNode as Text;
          for (let at = 0; at < node.length; at++) {
            const range = new Range();
            range.setStart(node, at);
            range.setEnd(node, at + 1);
            const { left, width } = range.getBoundingClientRect();
            if (left + width / 2 > box.left && left + width / 2 < box.right) text += node.data[at];
          }
        }
        return { line: Number(number!.textContent), text: text.replaceAll('\u00a0', ' ') };
      });
      return found.sort((a, b) => a.line - b.line);
    }, severity);
  }
}
