import { createHash } from 'node:crypto';
import * as vscode from 'vscode';
import { FRAME_SCRIPT } from '../messages/panel';
import { shippedPath } from '../storage/places';
import { inert } from './notify';

/**
 * Loads one of the bundles in dist/ into a webview, which may load nothing else. The frame of a game's own viewer has the
 * page's policy too, so `forGameView` allows what that needs. None of it reaches the network.
 */
export function loadPage(
  webview: vscode.Webview,
  extensionUri: vscode.Uri,
  bundle: string,
  forGameView = false,
): void {
  const dist = vscode.Uri.joinPath(extensionUri, 'dist');
  const address = (extension: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(dist, bundle + extension)).toString();
  const scripts = forGameView
    ? ` 'sha256-${createHash('sha256').update(FRAME_SCRIPT).digest('base64')}' 'unsafe-eval'`
    : '';
  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${webview.cspSource}${scripts}; style-src ${webview.cspSource}; img-src data:${forGameView ? '; connect-src data:' : ''}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Showdown</title>
<link rel="stylesheet" href="${address('.css')}">
</head>
<body><div id="root"></div><script src="${address('.js')}"></script></body>
</html>`;
}

/** With no source in view a report takes the first column, which leaves the second for a replay. */
export function columnForReport(): vscode.ViewColumn {
  return vscode.window.activeTextEditor ? vscode.ViewColumn.Beside : vscode.ViewColumn.One;
}

/** The one panel of its kind: made when it is first shown or restored, and forgotten when it is closed. */
export class SinglePanel {
  current: vscode.WebviewPanel | undefined;
  private onClose: (() => void) | undefined;

  /** `onOpen` fills a new panel, and returns what to do when it is closed. */
  constructor(
    private readonly viewType: string,
    private readonly onOpen: (panel: vscode.WebviewPanel) => () => void,
  ) {}

  /** A new panel opens in `viewColumn`. One that is open stays where it is, unless it must `move`. */
  show(title: string, viewColumn: vscode.ViewColumn, { preserveFocus = true, move = false } = {}): void {
    // Revealed in another column, it would become a preview tab, which the next file that is opened there replaces.
    const old = move ? this.current : undefined;
    if (old) this.forget();
    if (!this.current)
      this.adopt(vscode.window.createWebviewPanel(this.viewType, '', { viewColumn, preserveFocus }));
    this.current!.title = inert(title);
    this.current!.reveal(undefined, preserveFocus);
    old?.dispose();
  }

  /** Also takes the panel that the editor kept over a reload, unless another has been opened meanwhile. */
  adopt(panel: vscode.WebviewPanel): void {
    if (this.current) return void panel.dispose();
    this.current = panel;
    panel.iconPath = vscode.Uri.file(shippedPath('media', 'icons', 'icon.svg'));
    this.onClose = this.onOpen(panel);
    panel.onDidDispose(() => this.current === panel && this.forget());
  }

  private forget(): void {
    this.current = undefined;
    this.onClose?.();
  }

  post(message: object): void {
    void this.current?.webview.postMessage(message);
  }
}
