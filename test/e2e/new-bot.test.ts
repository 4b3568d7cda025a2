import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { eventually } from './support/eventually';
import { shareWorkbench } from './support/session';
import { NEW_BOT, RUN, SHOW_RULES, pickGame, pickOpponent, runDuel } from './support/showdown';
import type { Workbench } from './support/workbench';

/** Answers New Bot's questions, and returns the name of the file that it wrote. */
async function writeStarter(workbench: Workbench, language: string): Promise<string> {
  const before = readdirSync(workbench.folder);
  await pickGame(workbench);
  const languages = await workbench.quickInput.asks(/language/i);
  assert.equal((await languages.labels())[0], 'JavaScript');
  await languages.pick(language);
  await (await workbench.quickInput.asks(/name/i)).enter();
  return eventually(() => {
    const files = readdirSync(workbench.folder).filter(
      (name) => !name.startsWith('.') && !before.includes(name),
    );
    assert.equal(files.length, 1);
    return files[0];
  });
}

async function assertPlayed(workbench: Workbench, file: string): Promise<void> {
  await workbench.editor(file).root.waitFor();
  assert.match(await workbench.panel.outcome(), / wins|draw/i);
  assert.equal(await workbench.panel.marks.and(workbench.panel.frame.locator('.error')).count(), 0);
}

describe('New Bot', () => {
  const window = shareWorkbench();

  it('is offered when a workspace has no bots', async () => {
    const workbench = await window();
    await workbench.command(RUN);
    const bots = await workbench.quickInput.asks(/no bots/);
    assert.equal((await bots.labels())[0], 'New Bot…');
    await bots.enter();
    const file = await writeStarter(workbench, 'JavaScript');
    assert.match(file, /\.js$/);
    await pickOpponent(workbench, 'copycat');
    await assertPlayed(workbench, file);
  });

  for (const [language, ending] of [
    ['TypeScript', /\.ts$/],
    ['Python', /\.py$/],
  ] as const) {
    it(`writes a ${language} starter that plays without a fault`, async () => {
      const workbench = await window();
      await workbench.command(NEW_BOT);
      const file = await writeStarter(workbench, language);
      assert.match(file, ending);
      await workbench.editor(file).root.waitFor();
      await runDuel(workbench, file, 'copycat');
      await assertPlayed(workbench, file);
    });
  }

  it('has the rules of its game at hand', async () => {
    const workbench = await window();
    await workbench.command(SHOW_RULES);
    await pickGame(workbench);
    await workbench.panel.frame.getByRole('heading', { level: 1, name: /duel/i }).waitFor();
  });
});
