import * as vscode from 'vscode';
import { UserError } from '../../core/result';
import type { SourceLocation } from '../../core/violation';
import { isFile } from '../../storage/files';

export function columnBeside(column: vscode.ViewColumn | undefined): vscode.ViewColumn {
  return column === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
}

/** Shows a place in source, without covering the panel in column `beside`. */
export async function openSource(
  location: SourceLocation,
  beside: vscode.ViewColumn | undefined,
): Promise<void> {
  const { file, line, column, endColumn = column } = location;
  // A replay from elsewhere must not make us reach for a network share.
  if (/^[\\/]{2}/.test(file) ? !vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file)) : !isFile(file)) {
    throw new UserError(`This match's source file is not on this machine: ${file}`);
  }
  const uri = vscode.Uri.file(file);
  const open = vscode.window.visibleTextEditors.find(({ document }) => document.uri.fsPath === uri.fsPath);
  const viewColumn = open?.viewColumn ?? columnBeside(beside);
  await vscode.window.showTextDocument(uri, {
    viewColumn,
    selection: new vscode.Range(line - 1, column - 1, line - 1, endColumn - 1),
  });
}
