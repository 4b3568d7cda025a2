// A CodinGame game's statement. The page runs nothing, and loads pictures from the web only when the user asks.
import * as vscode from 'vscode';
import { plural } from '../core/text';
import type { Rules } from '../messages/games';
import { SinglePanel } from './panel';

const LOAD_PICTURES = 'showdown.loadPictures';
const ON_THE_WEB = /<img\b[^>]*\bsrc="https?:[^>]*>/g;

export class StatementPanel implements vscode.Disposable {
  private readonly panel = new SinglePanel('showdown.statement', () => () => undefined);
  private readonly command = vscode.commands.registerCommand(LOAD_PICTURES, () => this.fill(true));
  private html = '';

  constructor(private readonly extensionUri: vscode.Uri) {}

  show({ title, league, html = '' }: Rules): void {
    this.html = html;
    this.panel.show(league === null ? title : `${title}, league ${league}`, vscode.ViewColumn.Beside, {
      preserveFocus: false,
    });
    this.fill(false);
  }

  dispose(): void {
    this.command.dispose();
  }

  private fill(loadsPictures: boolean): void {
    const webview = this.panel.current?.webview;
    if (!webview) return;
    const site = vscode.Uri.joinPath(this.extensionUri, 'media', 'site');
    const remote = loadsPictures ? 0 : (this.html.match(ON_THE_WEB)?.length ?? 0);
    const offer = `<p class="offer">${plural(remote, 'picture')} of this statement ${remote > 1 ? 'are' : 'is'} on the web, and not in the game's folder. <a href="command:${LOAD_PICTURES}">Load Pictures</a></p>`;
    webview.options = { enableCommandUris: [LOAD_PICTURES], localResourceRoots: [site] };
    webview.html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource} 'unsafe-inline'; img-src data:${loadsPictures ? ' https:' : ''}">
<link rel="stylesheet" href="${webview.asWebviewUri(vscode.Uri.joinPath(site, 'statement.css')).toString()}">
</head>
<body>${remote > 0 ? offer + this.html.replace(ON_THE_WEB, '') : this.html}</body>
</html>`;
  }
}
