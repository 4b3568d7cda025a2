import * as vscode from 'vscode';
import { type ReplayServices, ReplayView } from './view';

/** Opens `.showdown` files. It runs nothing, so it works in an untrusted workspace. */
export class ReplayEditor implements vscode.CustomReadonlyEditorProvider {
  static readonly viewType = 'showdown.replay';

  constructor(private readonly services: ReplayServices) {}

  openCustomDocument(uri: vscode.Uri): vscode.CustomDocument {
    return { uri, dispose: () => undefined };
  }

  async resolveCustomEditor({ uri }: vscode.CustomDocument, panel: vscode.WebviewPanel): Promise<void> {
    const view = new ReplayView(panel, this.services);
    // `showdown run --replay` may write the file again while it is open.
    const watcher = vscode.workspace.createFileSystemWatcher(
      new vscode.RelativePattern(vscode.Uri.joinPath(uri, '..'), '*.showdown'),
    );
    const reload = (changed: vscode.Uri): void => {
      if (changed.toString() === uri.toString()) void view.load(uri);
    };
    watcher.onDidChange(reload);
    watcher.onDidCreate(reload);
    panel.onDidDispose(() => void watcher.dispose());
    await view.load(uri);
  }
}
