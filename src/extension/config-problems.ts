import * as vscode from 'vscode';
import type { HandleDiagnosticsSignature } from 'vscode-languageclient/node';

/**
 * While a showdown.json is open, the editor checks it against our schema. The server's diagnostics, which a closed
 * file needs, then give way wherever the two would say the same.
 */
export class ConfigProblems implements vscode.Disposable {
  private readonly refreshers = new Map<string, () => void>();
  private readonly listener = vscode.languages.onDidChangeDiagnostics(({ uris }) => {
    for (const uri of uris) this.refreshers.get(uri.toString())?.();
  });

  /** The language client's middleware. */
  handle(uri: vscode.Uri, diagnostics: vscode.Diagnostic[], publish: HandleDiagnosticsSignature): void {
    if (!uri.path.endsWith('/showdown.json')) {
      publish(uri, diagnostics);
      return;
    }
    let shown: string | undefined;
    const refresh = (): void => {
      const theirs = vscode.languages
        .getDiagnostics(uri)
        .filter(({ source }) => source === undefined || /^jsonc?$/.test(source));
      const kept = diagnostics.filter(
        ({ range }) => !theirs.some((other) => other.range.intersection(range)),
      );
      // Publishing is itself a change of diagnostics.
      if (shown === JSON.stringify(kept)) return;
      shown = JSON.stringify(kept);
      publish(uri, kept);
    };
    this.refreshers.set(uri.toString(), refresh);
    refresh();
  }

  dispose(): void {
    this.listener.dispose();
  }
}
