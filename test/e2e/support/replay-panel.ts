import type { FrameLocator, Locator, Page } from 'playwright-core';

/** The replay in view, whether a match's panel or the editor of a .showdown file. */
export class ReplayPanel {
  readonly frame: FrameLocator;
  readonly heading: Locator;
  readonly scene: Locator;
  /** The violations on the timeline. */
  readonly marks: Locator;
  /** Why a replay cannot be shown. */
  readonly failure: Locator;

  constructor(page: Page) {
    this.frame = page.frameLocator('iframe.webview.ready:visible').frameLocator('iframe#active-frame');
    this.heading = this.frame.locator('.header h1');
    this.scene = this.frame.getByTestId('scene');
    this.marks = this.frame.getByTestId('mark');
    this.failure = this.frame.getByRole('alert');
  }

  /** Waits for a match between bots of these names, in seat order. */
  async shows(...names: string[]): Promise<void> {
    await this.heading.filter({ hasText: new RegExp(names.join('.* vs .*')) }).waitFor();
    await this.scene.waitFor();
  }

  async press(button: string): Promise<void> {
    await this.frame.getByRole('button', { name: button, exact: true }).click();
  }

  /** Steps to a turn, which pauses. */
  async goTo(turn: number): Promise<void> {
    await this.press('Go to start');
    for (let step = 0; step < turn; step++) await this.press('Next turn');
  }

  async turn(): Promise<number> {
    return Number(await this.frame.getByTestId('turn').textContent());
  }

  /** Goes to the end, and reads how the match ended. */
  async outcome(): Promise<string> {
    await this.press('Go to end');
    return this.frame.getByTestId('outcome').innerText();
  }

  /** What passed between a bot and the referee on the turn in view. */
  stream(seat: number, name: 'Input' | 'Output' | 'Stderr'): Promise<string> {
    return this.frame
      .getByTestId(`seat-${seat}`)
      .getByRole('group', { name: `${name} of` })
      .innerText();
  }
}
