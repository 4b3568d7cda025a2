import { type Connection, type Range, TextDocuments } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { UserError } from '../core/result';
import type { SourceLocation } from '../core/violation';
import { MAX_SOURCE_BYTES } from '../bots/source/source-file';
import { isFile, readText } from '../storage/files';

export function uriOf(file: string): string {
  return URI.file(file).toString();
}

export function rangeOf({ line, column, endColumn = column }: SourceLocation): Range {
  return {
    start: { line: line - 1, character: column - 1 },
    end: { line: line - 1, character: endColumn - 1 },
  };
}

/** The text of files, by URI. */
export interface Documents {
  /** What a bot is built from. Undefined if it cannot be read. */
  saved(uri: string): string | undefined;
  /** What the user sees: with the unsaved edits, if it is open. */
  current(uri: string): string | undefined;
  /** On disk: a deleted file may still be open. */
  exists(uri: string): boolean;
  /** In the editor or outside it. */
  onChange(listener: (uri: string) => void): void;
}

function saved(uri: string): string | undefined {
  try {
    return readText(URI.parse(uri).fsPath, MAX_SOURCE_BYTES);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return undefined;
  }
}

export function syncDocuments(connection: Connection): Documents {
  const open = new TextDocuments(TextDocument);
  open.listen(connection);
  return {
    saved,
    current: (uri) => open.get(uri)?.getText() ?? saved(uri),
    exists: (uri) => isFile(URI.parse(uri).fsPath),
    onChange(listener) {
      connection.onDidChangeWatchedFiles(({ changes }) => changes.forEach(({ uri }) => listener(uri)));
      open.onDidChangeContent(({ document }) => listener(document.uri));
      // Closing throws unsaved edits away.
      open.onDidClose(({ document }) => listener(document.uri));
    },
  };
}
