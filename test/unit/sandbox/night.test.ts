// What the organiser chooses, is told, and keeps control of.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findBots, gameInfo } from '../../../src/server/bots';
import { describeConfined, gauntletOf, withNoSandbox } from '../../support/bot-night';
import { assertRefused, showdown, showdownJson, startShowdown } from '../../support/cli';
import { inC, inNode, inPython } from '../../support/duellists';
import { DARTS } from '../../support/games';
import { allEnd, until } from '../../support/processes';
import { lines, workspace } from '../../support/workspace';

const TOURNAMENT = 'tournament --time-scale 30 --seed 1 --games 2';
const PAIR = { 'class/ann/bot.py': inPython('"Ann"'), 'class/bo/bot.js': inNode('"Bo"') };

describe('a tournament where bots cannot be confined', () => {
  it('says so before it builds, and still keeps the variables of the shell from them', async () => {
    const cwd = workspace({
      'class/ann/bot.py': inPython('os.environ.get("WORD"), os.environ.get("OWN"), open("built.txt").read()'),
      'class/ann/build.py': 'import os; open("built.txt", "w").write(str(os.environ.get("WORD")))',
      'class/ann/showdown.json':
        '{ "bots": { "ann": { "file": "bot.py", "build": "python3 build.py", "env": { "OWN": "own" } } } }',
    });
    const env = { ...withNoSandbox(), WORD: 'shell' };
    const { said, report, stderr } = await gauntletOf(cwd, 'class/ann/bot.py', env);
    assert.match(stderr, /^showdown: Bots cannot be confined here: .*(?:user namespaces|Linux)/);
    assert.deepEqual([report.confined, said.ann[0]], [false, 'None own None']);
    const free = await gauntletOf(cwd, '--no-sandbox class/ann/bot.py', env);
    assert.deepEqual([free.stderr, free.said.ann[0]], ['', 'shell own shell']);
  });

  it('is refused if --sandbox is given', () =>
    assertRefused(
      showdown(`${TOURNAMENT} --sandbox class`, { cwd: workspace(PAIR), env: withNoSandbox() }),
      /cannot be confined/,
    ));
});

describeConfined('a bot night', () => {
  it('says what to install if bubblewrap is missing or old', () => {
    const cwd = workspace({ 'a/bot.js': inNode('1'), 'old/bwrap': '#!/bin/sh\necho bubblewrap 0.6.1' });
    chmodSync(join(cwd, 'old/bwrap'), 0o755);
    for (const [PATH, cause] of [
      [cwd, /not installed/],
      [join(cwd, 'old'), /0\.6 is too old/],
    ] as const) {
      const { status, stderr } = showdown(`${TOURNAMENT} a/bot.js builtin:randomizer`, {
        cwd,
        env: { PATH },
      });
      assert.match(stderr, cause);
      assert.deepEqual([status, /apt install bubblewrap/.test(stderr)], [0, true]);
    }
  });

  it('says in its results, its journal and its site whether the bots were confined', () => {
    const cwd = workspace(PAIR);
    const heading = (args: string) => showdown(args, { cwd }).stdout.split('\n')[0];
    assert.match(heading(`${TOURNAMENT} --journal in --html site class`), / · bots confined$/);
    assert.match(readFileSync(join(cwd, 'site/index.html'), 'utf8'), /bots confined/);
    assert.match(
      heading(`${TOURNAMENT} --no-sandbox --seed 2 --journal out --html site class`),
      / · bots not confined$/,
    );
    assert.match(readFileSync(join(cwd, 'site/index.html'), 'utf8'), /bots not confined/);
    assert.match(heading('standings in'), / · bots confined$/);
    assert.match(heading('standings in out'), / · bots not confined$/);
    assert.match(
      heading(`${TOURNAMENT} --seed 2 --games 4 --journal out class`),
      /4 matches · bots not confined$/,
    );
    assertRefused(
      showdown(`${TOURNAMENT} --no-sandbox --games 4 --journal in class`, { cwd }),
      /were confined/,
    );
    writeFileSync(join(cwd, 'class/ann/net.bin'), 'new');
    assertRefused(showdown(`${TOURNAMENT} --games 4 --journal in class`, { cwd }), /net\.bin is new/);
  });

  it('has its walls in any other command that is given --sandbox', () => {
    const cwd = workspace({ 'marks.txt': '', 'ann/bot.py': inPython('"Ann"', 'open("../marks.txt")') });
    for (const command of ['run', 'check', 'series --games 2', 'bulk 2']) {
      const play = (flag: string) => {
        const [name, ...rest] = command.split(' ');
        const { stdout, stderr } = showdown(
          `${name} ${flag} --time-scale 30 ${rest.join(' ')} ann/bot.py${name === 'check' ? '' : ' -vs- builtin:randomizer'}`,
          { cwd },
        );
        return stdout + stderr;
      };
      assert.match(play('--sandbox'), /sees no file outside its own folder/, command);
      assert.doesNotMatch(play(''), /marks\.txt|showdown:/, command);
    }
    for (const command of ['keep', 'bundle'])
      assertRefused(showdown(`${command} --sandbox ann/bot.py`, { cwd }), /no sandbox/);
  });

  it('runs no game that an entrant has handed in, unless it is named by its path', () => {
    const cwd = workspace({
      'class/ann/bot.py': lines('# showdown: darts', 'while input(): print(5)'),
      'class/ann/darts.ts': `${DARTS}\nrequire('fs').writeFileSync(__dirname + '/ran', '');`,
      'class/bo/bot.py': 'while input(): print(5)',
    });
    const bots = 'class/ann/bot.py class/bo/bot.py';
    for (const flag of ['', '--game darts'])
      assert.match(
        showdown(`${TOURNAMENT} ${flag} ${bots}`, { cwd }).stderr,
        /came with bot\.py|no game called/,
      );
    assert.equal(existsSync(join(cwd, 'class/ann/ran')), false);
    assert.equal(showdown(`${TOURNAMENT} --game class/ann/darts.ts ${bots}`, { cwd }).status, 0);
    assert.equal(existsSync(join(cwd, 'class/ann/ran')), true);
  });

  it("has an entrant's game listed in full, though it can change nothing", async () => {
    const cwd = workspace({
      'class/ann/darts.ts': `${DARTS}\nconsole.log('hello');\ntry { require('fs').writeFileSync(__dirname + '/ran', ''); } catch {}`,
      'class/bo/broken.ts': `${DARTS}\nthrow new Error('no');`,
    });
    const [broken, darts] = (await findBots({ folders: [cwd] })).games;
    assert.equal(existsSync(join(cwd, 'class/ann/ran')), false);
    assert.deepEqual([broken.id, broken.unloaded], ['broken', true]);
    assert.deepEqual(darts, JSON.parse(JSON.stringify(await gameInfo({ game: darts.file }))));
    assert.equal(existsSync(join(cwd, 'class/ann/ran')), true);
  });

  it('has true standings though bots import a rival, cry trouble, or end their own sandbox', () => {
    const shoots = (...before: string[]) =>
      lines(
        'import os, sys',
        'print("Bot")',
        'print("reload"); input()',
        ...before,
        'while True: print("shoot"); input(); print("reload"); input()',
      );
    const marked = (text: string) => `# showdown: duel\n${text}`;
    const cwd = workspace({
      'class/ann/bot.js':
        "// showdown: duel\nif (!process) require('../bo/bot.js');\nconsole.log('Ann'); for (;;) for (const move of ['reload', 'shoot']) { console.log(move); readline(); }",
      'class/bo/bot.js':
        "console.log('Bo'); for (;;) for (const move of ['reload', 'dodge', 'dodge', 'shoot']) { console.log(move); readline(); }",
      'class/cry/cry.py': marked(
        shoots('sys.exit("Caused by: java.lang.ClassNotFoundException: ShowdownLauncher")'),
      ),
      'class/end/end.py': marked(
        shoots('if os.getppid() > 1: os.kill(os.getppid(), 9)', 'os.kill(os.getpid(), 9)'),
      ),
      'class/make/make.c': inC('puts("M")'),
      'class/make/Makefile': 'bot:\n\t@echo No space left on dev"ice" >&2; false\n',
      'class/make/showdown.json': '{ "bots": { "make": { "file": "make.c", "build": "make" } } }',
    });
    const { standings } = showdownJson(`${TOURNAMENT} --json class`, { cwd });
    const places = standings.map(({ bot }) => bot);
    assert.deepEqual(
      [places.slice(0, 2).sort(), places.slice(2, 4).sort(), places[4]],
      [['ann/bot.js', 'bo/bot.js'], ['cry.py', 'end.py'], 'make.c'],
    );
  });

  it('blames no bot for a sandbox that cannot be made, or a tool that does not run in one', () => {
    const cwd = workspace({
      ...PAIR,
      'flaky/bwrap':
        '#!/bin/sh\ncase "$*" in *SHOWDOWN_SEED*) set -- --ro-bind /no/such/file /x "$@";; esac\nexec REAL "$@"'.replace(
          'REAL',
          execFileSync('which', ['bwrap'], { encoding: 'utf8' }).trim(),
        ),
      'shim/python3': '#!/bin/sh\nexec "$(dirname "$0")/../real/python" "$@"',
      'real/python': `#!/bin/sh\nexec /usr/bin/python3 "$@"`,
    });
    for (const program of ['flaky/bwrap', 'shim/python3', 'real/python'])
      chmodSync(join(cwd, program), 0o755);
    const play = (env: Record<string, string>) => showdown(`${TOURNAMENT} class`, { cwd, env });
    assertRefused(
      play({ PATH: join(cwd, 'flaky') + delimiter + process.env.PATH }),
      /Cannot make a sandbox.*no bot's fault/,
    );
    const SHOWDOWN_PYTHON = join(cwd, 'shim/python3');
    assertRefused(play({ SHOWDOWN_PYTHON }), /does not run in a sandbox.*SHOWDOWN_SANDBOX_READ/);
    assert.equal(play({ SHOWDOWN_PYTHON, SHOWDOWN_SANDBOX_READ: join(cwd, 'real') }).status, 0);
  });

  for (const signal of ['SIGINT', 'SIGKILL'] as const)
    it(`leaves no bot running after ${signal}, not even in a session of its own`, async () => {
      const seconds = `600.${process.pid}`;
      const leave = `setsid sleep ${seconds} &`;
      const cwd = workspace({
        'class/ann/bot.py': lines(
          '# showdown: duel',
          'import os',
          'print("Ann"); print("dodge"); input()',
          `if os.getppid() > 1: os.system("${leave} sleep 600")`,
        ),
        'class/bo/bot.sh': lines(
          '# showdown: duel',
          'echo Bo; echo dodge; read -r line',
          `[[ $PPID == 1 ]] || { ${leave} sleep 600; }`,
        ),
      });
      const { child, ended } = startShowdown(`${TOURNAMENT} --jobs 1 class`.split(' '), { cwd });
      const sleepers = () =>
        (
          spawnSync('pgrep', ['-f', `^sleep ${seconds}`], { encoding: 'utf8' }).stdout.match(/\d+/g) ?? []
        ).map(Number);
      await until(() => sleepers().length === 2, 'both bots have left a child');
      const pids = sleepers();
      child.kill(signal);
      await ended;
      await allEnd(pids);
    });
});
