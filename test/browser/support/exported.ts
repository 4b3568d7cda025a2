import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Replay } from '../../../src/replay/replay';
import { replayHtml } from '../../../src/storage/html';
import { workspace } from '../../support/workspace';
import type { Panel } from './panel';

/** Takes the panel's browser to the replay's exported page, alone in a folder, and returns its address. */
export async function visitExport(panel: Panel, replay: Replay, edit = (html: string) => html) {
  const file = join(workspace(), 'replay.html');
  writeFileSync(file, edit(replayHtml(replay)));
  await panel.page.goto(pathToFileURL(file).href);
  await panel.page.locator('#root > *').waitFor();
  return panel.page.url();
}
