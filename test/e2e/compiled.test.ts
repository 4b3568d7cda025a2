import assert from 'node:assert/strict';
import which from 'which';
import { PYTHON_WITH_DEBUGPY } from '../support/debugpy';
import { describeWithTool } from '../support/tools';
import { BOB } from './support/bots';
import {
  allEnded,
  debugFromPanel,
  stoppedAt,
  toggleBreakpoint,
  toolbar,
  variable,
} from './support/debugging';
import { eventually } from './support/eventually';
import { openWorkbench } from './support/session';
import { FIRST_BOT, pickOpponent, runDuel } from './support/showdown';

/** Each reads on line 9, and hears "reload" from BOB on turn 3. */
const BOTS = {
  'ann.cpp': `// showdown: duel
#include <iostream>
#include <string>
int main() {
  std::cout << "Ann" << std::endl;
  std::string heard;
  for (int turn = 2;; turn++) {
    std::cout << (turn > 4 ? "reload" : "dodge") << std::endl;
    std::cin >> heard;
    std::cerr << heard << turn;
  }
}
`,
  'ann.rs': `// showdown: duel
fn say(turn: i32) { println!("{}", if turn > 4 { "reload" } else { "dodge" }); }

fn main() {
    println!("Ann");
    for turn in 2.. {
        let mut heard = String::new();
        say(turn);
        std::io::stdin().read_line(&mut heard).unwrap();
        std::hint::black_box(turn);
    }
}
`,
  'ann.go': `// showdown: duel
package main
import "fmt"
func main() {
	fmt.Println("Ann")
	var heard string
	for turn := 2; ; turn++ {
		say(turn)
		fmt.Scan(&heard)
		println(heard, turn)
	}
}
func say(turn int) { fmt.Println(map[bool]string{true: "reload", false: "dodge"}[turn > 4]) }
`,
  'ann.py': `# showdown: duel



print("Ann")
heard = ""
for turn in range(2, 99):
    print("reload" if turn > 4 else "dodge")
    heard = input()
    heard.strip()
`,
};

for (const [tool, file] of [
  ['gdb-dap', 'ann.cpp'],
  ['lldb-dap', 'ann.cpp'],
  ['gdb-dap', 'ann.rs'],
  ['lldb-dap', 'ann.rs'],
  ['dlv', 'ann.go'],
  [PYTHON_WITH_DEBUGPY, 'ann.py'],
])
  describeWithTool(tool, `${file} under ${tool}`, function () {
    this.timeout(240_000);
    it(`stops ${file} on a turn, at the start and in a match, and the replay follows`, async () => {
      const setting = file === 'ann.py' ? 'showdown.pythonPath' : 'showdown.debuggerPath';
      const workbench = await openWorkbench({
        files: {
          [file]: BOTS[file],
          'bob.js': BOB,
          '.vscode/settings.json': JSON.stringify({ [setting]: which.sync(tool) }),
        },
      });
      const quit = async () => {
        await toolbar(workbench, /^Disconnect/);
        await allEnded(workbench, /[/\\]bot$|ann\.py|dlv dap|lldb-dap|-i dap/);
      };
      await runDuel(workbench, file, 'bob.js');
      await workbench.panel.shows('Ann', 'Bob');
      await debugFromPanel(workbench, 0);
      await stoppedAt(workbench, file, file === 'ann.go' ? 4 : 5);
      await quit();

      await toggleBreakpoint(workbench, file, 8);
      await debugFromPanel(workbench, 3);
      await stoppedAt(workbench, file, 10);
      await variable(workbench, /heard.*reload/);
      await variable(workbench, /turn.*3/);
      assert.equal(await workbench.panel.turn(), 3);
      for (const turn of [4, 5]) {
        await toolbar(workbench, /^Continue/);
        await variable(workbench, new RegExp(`turn.*${turn}`));
        await stoppedAt(workbench, file, 8);
        await eventually(async () => assert.equal(await workbench.panel.turn(), turn - 1));
      }
      await quit();

      await workbench.command('Showdown: Debug Match');
      await (await workbench.quickInput.asks(FIRST_BOT)).pick(file);
      await pickOpponent(workbench, 'bob.js');
      await stoppedAt(workbench, file, 8);
      await eventually(async () =>
        assert.equal(await workbench.panel.outcome(), 'Turn 1 is in the debugger.'),
      );
      await workbench.command('Remove All Breakpoints');
      await toolbar(workbench, /^Continue/);
      await eventually(async () => assert.match(await workbench.panel.outcome(), /wins/));
      await allEnded(workbench, /[/\\]bot$|ann\.py/);
      assert.deepEqual(await workbench.notification(/Showdown Arena/).allTextContents(), []);
    });
  });

describeWithTool('g++', 'A profile in the editor', function () {
  this.timeout(240_000);
  it('is offered on a timeout, stands beside the lines until they are edited, and has a list', async () => {
    const workbench = await openWorkbench({
      files: {
        'ann.cpp': BOTS['ann.cpp']
          .replace('<string>', '"think.h"')
          .replace('std::cerr << heard << turn', 'think(turn)'),
        'think.h': 'volatile long sum;\nvoid think(int turn) {\n  while (turn == 3) sum += sum / 7 + 1;\n}\n',
        'bob.js': BOB,
      },
      settings: { 'showdown.timeScale': 10 },
    });
    await runDuel(workbench, 'ann.cpp', 'bob.js');
    await workbench.panel.shows('Ann', 'Bob');
    const editor = await workbench.openText('think.h');
    await eventually(async () =>
      assert.deepEqual(
        (await editor.squiggles()).map(({ line }) => line),
        [3],
      ),
    );
    await editor.root.locator('.squiggly-error').first().click({ force: true });
    await editor.quickFix('Profile This Turn');
    const row = workbench.page.getByRole('treeitem', { name: /^100% +think/ });
    await row.waitFor();
    const shares = () =>
      editor.root
        .locator('.view-line')
        .evaluateAll((lines) =>
          lines.flatMap((line) =>
            [...line.querySelectorAll('span')].flatMap(
              (span) => /\d+%/.exec(getComputedStyle(span, '::before').content) ?? [],
            ),
          ),
        );
    await eventually(async () => assert.deepEqual(await shares(), ['100%']));
    await editor.focus();
    await workbench.page.keyboard.press('ControlOrMeta+Home');
    await workbench.page.keyboard.press('Enter');
    await row.click();
    await workbench.page.locator('.statusbar-item', { hasText: 'Ln 4, Col 1' }).waitFor();
    assert.deepEqual(await shares(), ['100%']);
    await workbench.page.keyboard.type(';');
    await eventually(async () => assert.deepEqual(await shares(), []));
  });
});
