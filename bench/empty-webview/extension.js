const vscode = require('vscode');

exports.activate = () =>
  vscode.commands.registerCommand('emptyWebview.open', () => {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const { webview } = vscode.window.createWebviewPanel('empty', 'Empty', place, { enableScripts: true });
    webview.html = '<body><p data-testid="scene">Empty</p></body>';
  });
