import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runQuietly } from '../../scripts/setup';
import { BOB } from './support/bots';
import {
  allEnded,
  debugFromPanel,
  output,
  stoppedAt,
  toggleBreakpoint,
  toolbar,
  variable,
} from './support/debugging';
import { eventually } from './support/eventually';
import { shareWorkbench } from './support/session';
import { FIRST_BOT, pickOpponent, runDuel } from './support/showdown';

/** Against BOB it hears "reload" on turn 3, and misspells its answer. */
const ANN = `// showdown: duel
function choose(heard) {
  const move = heard === 'reload' ? 'shot' : 'dodge';
  console.error('thinking about ' + heard);
  return move;
}
console.log('Ann');
console.log('dodge');
for (let turn = 2; ; turn++) {
  const heard = readline();
  console.log(turn === 4 ? 'reload' : choose(heard));
}
`;
const TYPED = `// showdown: duel
import { choose } from './lib/choose';
console.log('Typed');
console.log('dodge');
for (let turn: number = 2; ; turn++) {
  const heard: string = readline();
  const move: string = choose(heard, turn);
  console.log(move);
}
`;
const CHOOSE = `type Move = 'dodge' | 'reload';
export function choose(heard: string, turn: number): Move {
  const late: boolean = turn >= 4;
  return late ? 'reload' : 'dodge';
}
`;
const FILES = {
  'ann.js': ANN,
  'bob.js': BOB,
  'typed.ts': TYPED,
  'lib/choose.ts': CHOOSE,
  'crash.js': ANN.replace("'Ann'", "'Crash'").replace("'shot'", 'null.move'),
  'snake.py': "# showdown: duel\nprint('Snake')\nwhile True:\n    print('reload')\n    input()\n",
  'showdown.json': '{ "bots": { "snake": { "file": "snake.py", "env": { "PYTHONPATH": "hide" } } } }',
  'hide/debugpy.py': 'raise ImportError',
  'shell.sh': '# showdown: duel\necho Shell\nwhile echo reload; do read -r heard; done\n',
};

describe('Debugging in the editor', () => {
  const shared = shareWorkbench({ files: FILES });

  it('stops on the faulty turn, from its diagnostic, and ends the bot with the session', async () => {
    const workbench = await shared();
    await toggleBreakpoint(workbench, 'ann.js', 4);
    await runDuel(workbench, 'ann.js', 'bob.js');
    await workbench.panel.shows('Ann', 'Bob');
    await workbench.editor('ann.js').root.locator('.squiggly-error').first().click({ force: true });
    await workbench.editor('ann.js').quickFix('Debug This Turn');

    await stoppedAt(workbench, 'ann.js', 11);
    await variable(workbench, /heard.*'reload'/);
    await output(workbench, /in\s+│\sreload/);
    await toolbar(workbench, /^Continue/);
    await stoppedAt(workbench, 'ann.js', 4);
    await variable(workbench, /move.*'shot'/);
    assert.equal(workbench.processes(/ann\.js/).length, 1);
    await toolbar(workbench, /^Disconnect/);
    await allEnded(workbench);
    assert.equal(await workbench.notification(/./).count(), 0);
    await workbench.command('Remove All Breakpoints');
  });

  it('steps and breaks in TypeScript source, from the palette, and tells of a differing answer', async () => {
    const workbench = await shared();
    await toggleBreakpoint(workbench, 'lib/choose.ts', 4);
    await runDuel(workbench, 'typed.ts', 'bob.js');
    await workbench.panel.shows('Typed', 'Bob');
    await workbench.panel.goTo(3);
    writeFileSync(join(workbench.folder, 'typed.ts'), TYPED.replace('heard, turn', 'heard, turn + 1'));
    await workbench.command('Showdown: Debug This Turn');
    await (await workbench.quickInput.asks(/turn 3/)).pick('Typed');

    await stoppedAt(workbench, 'typed.ts', 7);
    assert.equal(await workbench.panel.turn(), 3);
    await variable(workbench, /heard.*'reload'/);
    await toolbar(workbench, /^Step Into/);
    await stoppedAt(workbench, 'lib/choose.ts', 3);
    await toolbar(workbench, /^Continue/);
    await stoppedAt(workbench, 'lib/choose.ts', 4);
    await variable(workbench, /late.*true/);
    await toolbar(workbench, /^Continue/);
    await workbench
      .notification('On turn 3, typed.ts answered "reload", but the recording has "dodge".')
      .waitFor();
    await workbench.command('Remove All Breakpoints');
    await toolbar(workbench, /^Continue/);
    await allEnded(workbench);
  });

  it('ends the session when the bot crashes, and shows why', async () => {
    const workbench = await shared();
    await runDuel(workbench, 'crash.js', 'bob.js');
    await workbench.panel.shows('Crash', 'Bob');
    await debugFromPanel(workbench, 0);
    await stoppedAt(workbench, 'crash.js', 7);
    await toolbar(workbench, /^Continue/);
    await allEnded(workbench);
    await output(workbench, /Node\.js\sv/);
    assert.equal(await workbench.notification(/./).count(), 0);
  });

  it('plays a match with a breakpoint, on past a crash, and then shows it', async () => {
    const workbench = await shared();
    await toggleBreakpoint(workbench, 'crash.js', 4);
    await workbench.command('Showdown: Debug Match');
    await (await workbench.quickInput.asks(FIRST_BOT)).pick('crash.js');
    await pickOpponent(workbench, 'bob.js');
    await stoppedAt(workbench, 'crash.js', 4);
    await variable(workbench, /heard.*'dodge'/);
    await toolbar(workbench, /^Continue/);
    await workbench.panel.shows('Crash', 'Bob');
    assert.equal(await workbench.panel.outcome(), 'Bob wins: Crash was shot.');
    await eventually(async () => {
      assert.deepEqual(
        (await workbench.editor('crash.js').squiggles()).map(({ line }) => line),
        [3],
      );
    });
    await allEnded(workbench);
  });

  it('ends both bots when a match’s session is ended, and shows no ending', async () => {
    const workbench = await shared();
    await workbench.command('Remove All Breakpoints');
    await toggleBreakpoint(workbench, 'ann.js', 4);
    await workbench.command('Showdown: Debug Match');
    await (await workbench.quickInput.asks(FIRST_BOT)).pick('ann.js');
    await pickOpponent(workbench, 'bob.js');
    await stoppedAt(workbench, 'ann.js', 4);
    await eventually(async () => assert.equal(await workbench.panel.outcome(), 'Turn 2 is in the debugger.'));
    await toolbar(workbench, /^Disconnect/);
    await allEnded(workbench);
    assert.equal(await workbench.panel.turn(), 1);
    await workbench.command('Remove All Breakpoints');
  });

  it('offers the Python extension', async () => {
    const workbench = await shared();
    await runDuel(workbench, 'snake', 'bob.js');
    await workbench.panel.shows('Snake', 'Bob');
    await debugFromPanel(workbench, 2);
    await workbench.answer('Debugging snake needs the extension Python Debugger', 'Install Python Debugger');
    await workbench.page.locator('.extensions-viewlet', { hasText: '@id:ms-python.debugpy' }).waitFor();
    await workbench.command('File: Focus on Files Explorer');
  });

  it('offers to save the input of a bot in another language', async () => {
    const workbench = await shared();
    await runDuel(workbench, 'shell.sh', 'bob.js');
    await workbench.panel.shows('Shell', 'Bob');
    await debugFromPanel(workbench, 3);
    await workbench.answer('shell.sh, which is written in Bash', 'Save Input up to This Turn');
    await (await workbench.quickInput.asks(/Save Input/)).enter();
    await workbench.notification(/standard input.*SHOWDOWN_SEED=-?\d+/).waitFor();
    assert.equal(workbench.read('duel-input-turn-3.txt'), 'dodge\nreload\n');
  });

  it('shows the command of a replay from elsewhere, and asks first', async () => {
    const workbench = await shared();
    const cli = [process.execPath, join(ROOT, 'dist/cli.js'), '--replay', 'duel.showdown'];
    runQuietly('Recording', [...cli, '--time-scale', '100', 'node', 'ann.js', '-vs-', 'bob.js'], {
      cwd: workbench.folder,
    });
    await workbench.open('duel.showdown');
    await debugFromPanel(workbench, 1);
    const dialog = workbench.page.locator('.monaco-dialog-box', { hasText: 'node ann.js' });
    await dialog.waitFor();
    assert.deepEqual(workbench.processes(/ann\.js/), []);
    await dialog.getByRole('button', { name: 'Run' }).click();
    await stoppedAt(workbench, 'ann.js', 8);
    await toolbar(workbench, /^Disconnect/);
    await allEnded(workbench);
  });
});
