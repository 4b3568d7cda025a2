import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { sampleDuel } from './support/duels';
import { usePanels } from './support/panel';

describe('another painter in the player', () => {
  const open = usePanels();
  let folder: string;
  before(() => (folder = mkdtempSync(join(tmpdir(), 'showdown-painter-'))));
  after(() => rmSync(folder, { recursive: true }));

  it('has its own pace, toggles, marks and chart', async () => {
    const bundle = join(folder, 'viewer');
    await build({
      entryPoints: [join(__dirname, 'support/other-painter.tsx')],
      bundle: true,
      outfile: `${bundle}.js`,
    });
    const panel = await open({ bundle });
    const replay = await sampleDuel();
    await panel.show(replay);
    await panel.run(800);
    assert.equal(await panel.part('scene').textContent(), '6 1');
    await panel.button('A fine move').click();
    await panel.button('Debug').click();
    await panel.page.reload();
    await panel.show(replay);
    assert.equal(await panel.part('scene').textContent(), '4 1 debug');
    await panel.button('Skip two').click();
    assert.equal(await panel.turn(), 6);
  });
});
