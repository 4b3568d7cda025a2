import type { Locator, Page } from 'playwright-core';

/** The box at the top of the window: the palette, a quick pick or an input box. */
export class QuickInput {
  readonly widget: Locator;
  readonly input: Locator;
  readonly rows: Locator;

  constructor(private readonly page: Page) {
    this.widget = page.locator('.quick-input-widget');
    this.input = this.widget.locator('.quick-input-box input');
    this.rows = this.widget.locator('.quick-input-list .monaco-list-row');
  }

  /** Waits for a step by its title, prompt or placeholder, so that an answer cannot land in the step before. */
  async asks(question: RegExp): Promise<this> {
    const byText = this.widget
      .locator('.quick-input-title, .quick-input-message')
      .filter({ hasText: question });
    await byText.or(this.widget.getByPlaceholder(question)).filter({ visible: true }).first().waitFor();
    return this;
  }

  row(label: string | RegExp): Locator {
    return this.rows.filter({ has: this.page.locator('.label-name', { hasText: label }) }).first();
  }

  /** The labels of the rows in view. */
  async labels(): Promise<string[]> {
    await this.rows.first().waitFor();
    const labels = await this.rows.evaluateAll((rows) =>
      rows
        .sort((a, b) => Number(a.dataset.index) - Number(b.dataset.index))
        .map((row) => row.querySelector('.label-name')?.textContent ?? ''),
    );
    return labels.map((label) => label.trim());
  }

  /** Only the rows in view exist, so a label given as text is typed first. */
  async pick(label: string | RegExp): Promise<void> {
    if (typeof label === 'string') await this.input.fill(label);
    await this.row(label).locator('.label-name').first().click();
  }

  /** Answers an input box. With no text, accepts what it offers. */
  async enter(text?: string): Promise<void> {
    if (text !== undefined) await this.input.fill(text);
    await this.input.press('Enter');
  }

  async dismiss(): Promise<void> {
    await this.input.press('Escape');
    await this.widget.waitFor({ state: 'hidden' });
  }
}
