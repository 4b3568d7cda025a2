import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually } from '../e2e/support/eventually';

const written: vscode.Uri[] = [];

async function check(name: string, source: string): Promise<vscode.Uri> {
  const file = vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, name);
  await vscode.workspace.fs.writeFile(file, Buffer.from(source));
  written.push(file);
  await vscode.window.showTextDocument(file);
  await vscode.commands.executeCommand('showdown.checkBot', file);
  return file;
}

function diagnosticsOf(file: vscode.Uri, count: number): Promise<vscode.Diagnostic[]> {
  return eventually(() => {
    const ours = vscode.languages.getDiagnostics(file).filter(({ source }) => source === 'Showdown');
    assert.equal(ours.length, count);
    return ours;
  });
}

describe('Check Bot, in the extension host', () => {
  const set = (key: string, value: unknown) =>
    vscode.workspace.getConfiguration('showdown').update(key, value);
  before(() => set('timeScale', 20));
  afterEach(async () => {
    await set('memoryLimit', undefined);
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
    // Later tests would be offered them as opponents.
    for (const file of written.splice(0)) await vscode.workspace.fs.delete(file);
  });

  it('gives each finding actions that lead to its own replay, seat and turn', async () => {
    const file = await check(
      'twice.js',
      `// showdown: duel
print('Twice');
let streak = 0;
for (let heard; heard !== null; heard = readline()) {
  streak = heard === 'reload' ? streak + 1 : 0;
  if (heard === 'stand') print('doge');
  else if (streak === 20) print('shot');
  else print('dodge');
}
`,
    );
    const replays = new Set();
    for (const { range, message } of await diagnosticsOf(file, 2)) {
      const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
        'vscode.executeCodeActionProvider',
        file,
        range,
      );
      const { command, arguments: [at] = [] } = actions.find(
        ({ title }) => title === 'Debug This Turn',
      )!.command!;
      assert.equal(command, 'showdown.debugTurn');
      assert.ok(message.startsWith(`Turn ${at.turn}:`));
      replays.add(at.replay);
      await vscode.commands.executeCommand('showdown.openTranscript', at);
      const { document, selection } = vscode.window.activeTextEditor!;
      assert.ok(message.includes(`"${document.getText(document.getWordRangeAtPosition(selection.start))}"`));
    }
    assert.equal(replays.size, 2);
  });

  it('holds a bot to showdown.memoryLimit', async function () {
    // Memory is measured on Linux only.
    if (process.platform !== 'linux') this.skip();
    await set('memoryLimit', 100);
    const file = await check(
      'hungry.js',
      "// showdown: duel\nprint('Hungry');\nconst kept = Buffer.alloc(200 * 2 ** 20, 1);\nsetInterval(() => kept, 100);\n",
    );
    const [{ message }] = await diagnosticsOf(file, 1);
    assert.match(message, /more than 100 MiB/);
  });
});
