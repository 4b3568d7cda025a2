// A profile's shares, beside their lines. Each follows its line, and goes when that is edited.
import * as vscode from 'vscode';
import { followLines, linesOf } from '../../core/edits';
import { tellShare } from '../../core/profile';
import type { ProfileReport } from '../../messages/profile';

/** Lines with less are only in the list. */
const LEAST_SHARE = 0.005;

export class Marks implements vscode.Disposable {
  private readonly type = vscode.window.createTextEditorDecorationType({ isWholeLine: true });
  /** By file, its lines as they were profiled. */
  private texts = new Map<string, string[]>();
  private lines: ProfileReport['lines'] = [];
  private readonly listeners = vscode.Disposable.from(
    vscode.window.onDidChangeVisibleTextEditors(() => this.draw()),
    vscode.workspace.onDidChangeTextDocument(
      ({ document }) => this.texts.has(document.uri.fsPath) && this.draw(),
    ),
  );

  async show(lines: ProfileReport['lines']): Promise<void> {
    const files = [...new Set(lines.map(({ file }) => file))];
    const documents = await Promise.all(files.map(async (file) => vscode.workspace.openTextDocument(file)));
    this.texts = new Map(documents.map((document) => [document.uri.fsPath, linesOf(document.getText())]));
    this.lines = lines;
    this.draw();
  }

  textOf(file: string, line: number): string {
    return this.texts.get(vscode.Uri.file(file).fsPath)?.[line - 1]?.trim() ?? '';
  }

  /** For each line as it was profiled, its index now. */
  placesIn(document: vscode.TextDocument): (number | undefined)[] {
    const before = this.texts.get(document.uri.fsPath);
    return before ? followLines(before, linesOf(document.getText())) : [];
  }

  dispose(): void {
    this.listeners.dispose();
    this.type.dispose();
  }

  /** The shares stand before the code: beside the replay, the end of a line is often out of sight. */
  private draw(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const { document } = editor;
      const places = this.placesIn(document);
      const shares = new Map(
        this.lines
          .filter(
            ({ file, share }) => share >= LEAST_SHARE && vscode.Uri.file(file).fsPath === document.uri.fsPath,
          )
          .map(({ line, share }) => [places[line - 1], share]),
      );
      shares.delete(undefined);
      const marks = Array.from({ length: shares.size > 0 ? document.lineCount : 0 }, (_, line) =>
        markOf(line, shares.get(line)),
      );
      editor.setDecorations(this.type, marks);
    }
  }
}

/** A line with no share gets the same room, so that the code stays in its columns. */
function markOf(line: number, share?: number): vscode.DecorationOptions {
  const before = {
    contentText: (share === undefined ? '' : tellShare(share)).padStart(4, '\u00a0'),
    margin: '0 1ch 0 0',
    fontStyle: 'normal',
    color: new vscode.ThemeColor('editor.foreground'),
    ...(share !== undefined && { backgroundColor: `rgba(255, 128, 0, ${(0.15 + 0.45 * share).toFixed(2)})` }),
  };
  return { range: new vscode.Range(line, 0, line, 0), renderOptions: { before } };
}
