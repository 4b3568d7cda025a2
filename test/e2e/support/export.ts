import assert from 'node:assert/strict';
import { eventually } from './eventually';
import type { Workbench } from './workbench';

/** Takes the name that the export's dialog offers, and returns the page that is written. */
export async function acceptExport(workbench: Workbench): Promise<string> {
  const dialog = await workbench.quickInput.asks(/Export Replay as HTML/);
  // The dialog fills its box only once it has listed the folder.
  const name = await eventually(async () => {
    const offered = /[\w-]+\.html$/.exec(await dialog.input.inputValue());
    assert.ok(offered);
    return offered[0];
  });
  await dialog.enter();
  await workbench.notification(`Exported ${name}`).waitFor();
  return workbench.read(name);
}
