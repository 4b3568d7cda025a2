import * as vscode from 'vscode';

/** Loads one of the bundles in dist/ into a webview, which may load nothing else. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri, bundle: string): void {
  const dist = vscode.Uri.joinPath(extensionUri, 'dist');
  const address = (extension: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(dist, bundle + extension)).toString();
  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Showdown</title>
<link rel="stylesheet" href="${address('.css')}">
</head>
<body><div id="root"></div><script src="${address('.js')}"></script></body>
</html>`;
}
