import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { showdown } from '../support/cli';
import { workspace } from '../support/workspace';
import { usePanels } from './support/panel';

const SLY = '<img src=x onerror=alert(1)>&.sh';
const bot = (move) => `# showdown: duel\necho Bot\nwhile echo ${move}; do read -r heard; done\n`;

describe("a tournament's site", () => {
  const open = usePanels();
  const cwd = workspace({
    [`class/${SLY}`]: bot('reload'),
    'class/typo.sh': bot('shot'),
    'class/dud.sh': '# showdown: duel\necho $PWD/x >&2; exit 1\n',
  });
  const run = (rest) =>
    assert.equal(
      showdown(`tournament --seed 1 --time-scale 30 --games 2 --journal t.jsonl ${rest}`, { cwd }).status,
      0,
    );
  const pages = (folder) => readdirSync(join(cwd, folder, 'replays'));

  it('leads offline from the standings to a bot, its violations and its replays', async () => {
    run('--html site class');
    const first = pages('site');
    run('--html site class builtin:randomizer');
    assert.deepEqual([pages('site').length, first.filter((name) => !pages('site').includes(name))], [12, []]);

    const { page } = await open({ realClock: true });
    const problems = [];
    page.on('request', (request) => /^(file|data):/.test(request.url()) || problems.push(request.url()));
    await page.goto(pathToFileURL(join(cwd, 'site/index.html')).href);
    const standings = page.getByRole('region', { name: 'Standings' });
    assert.deepEqual((await standings.getByRole('link').allInnerTexts()).sort(), [
      SLY,
      'builtin:randomizer',
      'dud.sh',
      'typo.sh',
    ]);
    await page
      .getByRole('region', { name: 'Points against' })
      .getByTitle(/^Won match/)
      .first()
      .click();
    await page.getByTestId('caption').waitFor();
    await page.getByRole('link', { name: 'Standings' }).click();
    await standings.getByRole('link', { name: 'typo.sh' }).click();
    assert.match(
      await page.getByRole('region', { name: 'Violations' }).innerText(),
      /invalid-command\s+typo\.sh:3\s+\d+\s+Turn 1/,
    );
    await page.getByRole('link', { name: 'Watch' }).click();
    await page.locator('.problems', { hasText: 'invalid-command' }).waitFor();
    await page.getByRole('button', { name: /^Play/ }).waitFor();
    assert.deepEqual(problems, []);
    for (const name of readdirSync(join(cwd, 'site/bots')))
      assert.ok(!readFileSync(join(cwd, 'site/bots', name), 'utf8').includes(cwd));
  });

  it('keeps the points in view on a phone beside a long name, and counts the matches that a cell leaves out', async () => {
    const folder = workspace({
      [`${'a_very_long_name_'.repeat(3)}.sh`]: bot('reload'),
      'b.sh': bot('shoot'),
    });
    assert.equal(showdown('tournament --time-scale 30 --games 6 --html site .', { cwd: folder }).status, 0);
    const { page } = await open({ realClock: true, viewport: { width: 360, height: 700 } });
    await page.goto(pathToFileURL(join(folder, 'site/index.html')).href);
    const { x, width } = await page.getByRole('columnheader', { name: 'Points', exact: true }).boundingBox();
    assert.ok(x + width <= 360);
    assert.deepEqual(await page.getByTitle('2 more matches').allInnerTexts(), ['+2', '+2']);
    if (process.env.SHOWDOWN_SHOTS)
      await page.screenshot({ path: join(process.env.SHOWDOWN_SHOTS, 'site-phone.png') });
  });

  it('marks the replays that it had to play again, after a finished journal', () => {
    run('class builtin:randomizer');
    run('--html later class builtin:randomizer');
    assert.deepEqual(
      pages('later').map((name) => name.endsWith('-again.html')),
      Array(6).fill(true),
    );
  });
});
