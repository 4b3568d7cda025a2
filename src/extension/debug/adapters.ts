// The debuggers that the editor has, and the debug type through which it drives one that no extension brings.
import { join } from 'node:path';
import * as vscode from 'vscode';
import type { Adapter, Debuggers, Extension } from '../../messages/debug';
import { isFolder } from '../../storage/files';

interface Manifest {
  contributes?: { debuggers?: { type: string }[] };
}

export function findDebuggers(): Debuggers {
  const types = vscode.extensions.all.flatMap(
    ({ packageJSON }) => (packageJSON as Manifest).contributes?.debuggers?.map(({ type }) => type) ?? [],
  );
  // Python's extension usually brings the bot's side of debugpy too.
  const python = vscode.extensions.getExtension('ms-python.debugpy');
  const library = python && join(python.extensionPath, 'bundled', 'libs');
  const chosen = vscode.workspace.getConfiguration('showdown').get<string>('debuggerPath');
  return {
    types,
    chosen,
    debugpyLibrary: library && isFolder(join(library, 'debugpy')) ? library : undefined,
  };
}

/** The Extensions view shows the progress. */
export async function installDebugger({ id, title }: Extension): Promise<void> {
  await vscode.commands.executeCommand('workbench.extensions.search', `@id:${id}`);
  await vscode.commands.executeCommand('workbench.extensions.installExtension', id, { enable: true });
  void vscode.window.showInformationMessage(`${title} is installed. Start debugging again.`);
}

export function registerOwnDebugType(): vscode.Disposable {
  return vscode.debug.registerDebugAdapterDescriptorFactory('showdown', {
    createDebugAdapterDescriptor(session) {
      const adapter = session.configuration.showdownAdapter as Adapter | undefined;
      if (!adapter) throw new Error('Start it with Debug This Turn or Debug Match.');
      if ('port' in adapter) return new vscode.DebugAdapterServer(adapter.port, '127.0.0.1');
      return new vscode.DebugAdapterExecutable(adapter.program, adapter.args);
    },
  });
}
