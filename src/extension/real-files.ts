// A virtual workspace's files are not on disk, though each has an `fsPath`.
import * as vscode from 'vscode';
import { UserError } from '../core/result';
import { writeAtomically } from '../storage/files';

/** The path of a bot, or of the folder for one. */
export function pathOnDisk(uri: vscode.Uri): string {
  if (uri.scheme === 'file') return uri.fsPath;
  throw new UserError(
    'Bots are programs, so they need real files, and this is not on disk. Replays still open.',
  );
}

/** Atomic on disk. Elsewhere that is up to the file system's provider. */
export async function writeTo(uri: vscode.Uri, data: Uint8Array): Promise<void> {
  if (uri.scheme === 'file') await writeAtomically(uri.fsPath, data);
  else await vscode.workspace.fs.writeFile(uri, data);
}
