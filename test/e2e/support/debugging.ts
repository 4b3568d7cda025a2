import assert from 'node:assert/strict';
import { eventually } from './eventually';
import type { Workbench } from './workbench';

/** Waits until the editor shows the bot stopped on this line of the file itself. */
export async function stoppedAt(workbench: Workbench, path: string, line: number) {
  const { root } = workbench.editor(path);
  await eventually(async () => {
    const row = root.locator('.view-overlays > div', {
      has: workbench.page.locator('.debug-top-stack-frame-line'),
    });
    const number = root.locator('.line-numbers', { hasText: new RegExp(`^${line}$`) });
    const [marked, wanted] = await Promise.all(
      [row, number].map((each) => each.boundingBox({ timeout: 1000 })),
    );
    assert.equal(marked.y, wanted.y);
  });
}

export function variable({ page }: Workbench, text: RegExp) {
  return page.locator('.debug-variables .monaco-list-row', { hasText: text }).first().waitFor();
}

export function toolbar({ page }: Workbench, button: RegExp) {
  return page.locator('.debug-toolbar').getByRole('button', { name: button }).first().click();
}

export async function allEnded(workbench: Workbench, bots = /launchers.node\.cjs/) {
  await workbench.page.locator('.debug-toolbar').waitFor({ state: 'hidden' });
  await eventually(() => assert.deepEqual(workbench.processes(bots), []));
  await workbench.command('File: Focus on Files Explorer');
}

export async function debugFromPanel(workbench: Workbench, turn: number) {
  await workbench.panel.goTo(turn);
  await workbench.panel.frame.getByTestId('seat-0').getByRole('button', { name: 'Debug' }).click();
}

export async function toggleBreakpoint(workbench: Workbench, path: string, line: number) {
  const editor = await workbench.openText(path);
  await editor.focus();
  await workbench.page.keyboard.press('ControlOrMeta+Home');
  for (let at = 1; at < line; at++) await workbench.page.keyboard.press('ArrowDown');
  await workbench.page.keyboard.press('F9');
  await editor.root.locator('.codicon-debug-breakpoint').waitFor();
}

export function output({ page }: Workbench, text: RegExp) {
  return page.locator('.output-view .view-line', { hasText: text }).first().waitFor();
}
