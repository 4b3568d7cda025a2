// An entrant's .git is the entrant's code.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeConfined, gauntletOf } from '../../support/bot-night';
import { assertRefused, showdown, showdownJson } from '../../support/cli';
import { inPython } from '../../support/duellists';
import { commitAll, lines, workspace } from '../../support/workspace';

const git = (cwd: string, words: string, ...paths: string[]) =>
  execFileSync('git', [...words.split(' '), ...paths], { cwd, stdio: 'pipe' });
const NAMED = inPython('open("name.txt").read()');

/** Each way in which git runs a command leaves a file in the folder that is returned. */
function plantCommands(repository: string, filter = 'cat') {
  const marks = workspace();
  const dotGit = join(repository, '.git');
  git(repository, 'config core.repositoryformatversion 1');
  appendFileSync(
    join(dotGit, 'config'),
    lines(
      `[core]\nfsmonitor = "touch '${marks}/monitor'; false"`,
      `[filter "own"]\nsmudge = "touch '${marks}/filter'; ${filter}"`,
      `[remote "far"]\nurl = .\npromisor = true\nuploadpack = "touch '${marks}/fetch'; false"`,
    ),
  );
  writeFileSync(join(dotGit, 'hooks', 'post-index-change'), `#!/bin/sh\ntouch '${marks}/hook'\n`, {
    mode: 0o755,
  });
  return marks;
}

describeConfined('a revision of a confined bot', function () {
  this.timeout(120_000);
  const classWith = (files: Record<string, string>) =>
    workspace({ 'class/bo/bot.py': NAMED, 'class/bo/name.txt': 'Bo', 'class/ann/bot.py': NAMED, ...files });

  it("comes from an entrant's repository, whose commands touch nothing and see no rival", async () => {
    const cwd = classWith({ 'class/ann/name.txt': 'Ann', 'class/ann/.gitattributes': 'name.txt filter=own' });
    commitAll(join(cwd, 'class/ann'));
    const marks = plantCommands(join(cwd, 'class/ann'), `cat '${cwd}/class/bo/name.txt' || cat`);
    const { said } = await gauntletOf(cwd, 'class/ann/bot.py@HEAD');
    assert.deepEqual([said.ann[0], readdirSync(marks)], ['Ann', []]);
    // The commands are live.
    const free = await gauntletOf(cwd, '--no-sandbox class/ann/bot.py@HEAD');
    assert.deepEqual([free.said.ann[0], readdirSync(marks).sort()], ['Bo', ['filter', 'hook', 'monitor']]);
  });

  it("runs no command of a repository that lies in the organiser's", async () => {
    const cwd = classWith({
      'class/ann/bot.py': inPython('open("lib/name.txt").read()'),
      'class/ann/lib/name.txt': 'Ann',
      'class/ann/lib/.gitattributes': 'name.txt filter=own',
    });
    commitAll(join(cwd, 'class/ann/lib'));
    commitAll(cwd);
    const marks = plantCommands(join(cwd, 'class/ann/lib'), `cat '${cwd}/class/bo/name.txt' || cat`);
    const { said } = await gauntletOf(cwd, 'class/ann/bot.py@HEAD class/bo/bot.py@HEAD');
    assert.deepEqual([said.ann[0], said.bo[0], readdirSync(marks)], ['Ann', 'Bo', []]);
  });

  it('fetches nothing when a kept version is told from a tag', async () => {
    const cwd = classWith({ 'class/ann/name.txt': 'Ann' });
    commitAll(join(cwd, 'class/ann'));
    showdownJson('keep --json --time-scale 30 class/ann/bot.py', { cwd });
    const marks = plantCommands(join(cwd, 'class/ann'));
    writeFileSync(join(cwd, 'class/ann/.git/refs/tags/v1'), `${'1'.repeat(40)}\n`);
    const env = { GIT_NO_LAZY_FETCH: '0' };
    const { said } = await gauntletOf(cwd, 'class/ann/bot.py@v1', env);
    assert.deepEqual([said.ann[0], readdirSync(marks)], ['Ann', []]);
    await gauntletOf(cwd, '--no-sandbox class/ann/bot.py@v1', env);
    assert.ok(existsSync(join(marks, 'fetch')));
  });

  it("may be of the organiser's submodule, and never of one that a .git points to", async () => {
    const far = workspace({ 'bot.py': NAMED, 'name.txt': 'Cy' });
    commitAll(far);
    const cwd = classWith({});
    commitAll(join(cwd, 'class/bo'));
    git(cwd, 'init -q');
    git(cwd, '-c protocol.file.allow=always submodule add -q', far, 'class/cy');
    commitAll(cwd);
    assert.equal((await gauntletOf(cwd, 'class/cy/bot.py@HEAD')).said.cy[0], 'Cy');
    for (const target of ['../bo/.git', '../../.git/modules/class/cy', '../../.git']) {
      writeFileSync(join(cwd, 'class/ann/.git'), `gitdir: ${target}\n`);
      assertRefused(
        showdown('tournament --game duel class/ann/bot.py@HEAD builtin:randomizer', { cwd }),
        /as of HEAD: git finds no repository in .*ann\. It may only read that folder/,
      );
    }
  });

  it("gets the organiser's filters, as Git LFS needs", async () => {
    const cwd = classWith({ 'class/ann/name.txt': 'ann', 'class/ann/.gitattributes': 'name.txt filter=big' });
    commitAll(join(cwd, 'class/ann'));
    rmSync(join(cwd, 'class/ann/name.txt'));
    const settings = join(workspace({ settings: '[filter "big"]\nsmudge = tr a-z A-Z\n' }), 'settings');
    const { said } = await gauntletOf(cwd, 'class/ann/bot.py@HEAD', { GIT_CONFIG_GLOBAL: settings });
    assert.equal(said.ann[0], 'ANN');
  });
});
