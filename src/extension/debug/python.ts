import { join } from 'node:path';
import * as vscode from 'vscode';
import type { Debuggers } from '../../messages/debug';
import { isFolder } from '../../storage/files';

const EXTENSION = 'ms-python.debugpy';

/** The extension brings the editor's side of debugpy, and usually the bot's side too. */
export function findDebuggers(): Debuggers {
  const extension = vscode.extensions.getExtension(EXTENSION);
  if (!extension) return {};
  const library = join(extension.extensionPath, 'bundled', 'libs');
  return { debugpy: isFolder(join(library, 'debugpy')) ? { library } : {} };
}

/** The Extensions view shows the progress. */
export async function installPythonDebugger(): Promise<void> {
  await vscode.commands.executeCommand('workbench.extensions.search', `@id:${EXTENSION}`);
  await vscode.commands.executeCommand('workbench.extensions.installExtension', EXTENSION, { enable: true });
  void vscode.window.showInformationMessage('The Python Debugger is installed. Start debugging again.');
}
