import * as vscode from 'vscode';
import { UserError } from '../../core/result';
import type { SourceLocation, Violation } from '../../core/violation';
import { FollowPlace } from '../../messages/diagnostics';
import { isFile } from '../../storage/files';
import type { Engine } from '../engine';

export function columnBeside(column: vscode.ViewColumn | undefined): vscode.ViewColumn {
  return column === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
}

export function rangeOf({ line, column, endColumn = column }: SourceLocation): vscode.Range {
  return new vscode.Range(line - 1, column - 1, line - 1, endColumn - 1);
}

export interface Opening {
  /** The column of the panel, which is not covered. */
  beside: vscode.ViewColumn | undefined;
  /** The path of the violation's match. */
  replay?: string;
  preserveFocus?: boolean;
}

/** Shows a violation's place in source, wherever edits have moved it. */
export async function openSource(
  engine: Engine,
  { location, code }: Violation,
  { beside, replay, preserveFocus }: Opening,
): Promise<void> {
  if (!location) return;
  const { file } = location;
  // A replay from elsewhere must not make us reach for a network share.
  if (/^[\\/]{2}/.test(file) ? !vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file)) : !isFile(file)) {
    throw new UserError(`This match's source file is not on this machine: ${file}`);
  }
  // A server that is not running has seen no edit.
  const place = engine.isRunning ? await engine.request(FollowPlace, { location, code, replay }) : location;
  await showSource({ ...place, file }, { beside, preserveFocus });
}

/** In the editor that shows the file already, else beside the panel. */
export async function showSource(place: SourceLocation, { beside, preserveFocus }: Opening): Promise<void> {
  const uri = vscode.Uri.file(place.file);
  const open = vscode.window.visibleTextEditors.find(({ document }) => document.uri.fsPath === uri.fsPath);
  const viewColumn = open?.viewColumn ?? columnBeside(beside);
  await vscode.window.showTextDocument(uri, { viewColumn, preserveFocus, selection: rangeOf(place) });
}
