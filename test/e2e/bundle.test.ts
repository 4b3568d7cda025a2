import assert from 'node:assert/strict';
import { eventually } from './support/eventually';
import { openWorkbench } from './support/session';

describe('Bundle on save', () => {
  it('writes the one file again, and at a failure leaves it and shows where', async () => {
    const workbench = await openWorkbench({
      files: {
        'bot.js':
          "// showdown: duel\nprint('Ann');\ndo print(require('./move'));\nwhile (readline() !== null);\n",
        'node_modules/fancy/index.js': '',
        'move.js': "module.exports = 'dodge';\n",
      },
      settings: { 'showdown.bundleOnSave': { 'bot.js': 'one.js' } },
    });
    const editor = await workbench.openText('move.js');
    const save = async (text: string, status: string) => {
      await editor.replaceAll(text);
      await workbench.page.keyboard.press('ControlOrMeta+S');
      await workbench.page.locator('.statusbar-item', { hasText: `one.js is ${status}` }).waitFor();
    };
    const marked = async () => (await editor.squiggles()).map(({ line }) => line);

    await save("module.exports = 'reload';\n", 'up to date');
    const good = workbench.read('one.js');
    assert.match(good, /^\/\/ Bundled by Showdown[^]*'reload'/);

    await save("module.exports = 'stand';\nglobalThis.late = () => require('fancy');\n", 'out of date');
    await eventually(async () => assert.deepEqual(await marked(), [2]));
    await workbench.showProblems();
    await eventually(async () =>
      assert.match(
        (await workbench.problems()).join('\n'),
        /one\.js was not written.*needs the package fancy/,
      ),
    );
    assert.equal(workbench.read('one.js'), good);

    await editor.focus();
    await save("module.exports = 'stand';\n", 'up to date');
    assert.match(workbench.read('one.js'), /'stand'/);
    await eventually(async () => assert.deepEqual(await marked(), []));
    assert.equal(await workbench.notification(/./).count(), 0);
  });
});
