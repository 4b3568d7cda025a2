import { createHash } from 'node:crypto';
import { homedir, tmpdir } from 'node:os';
import { gzipSync } from 'node:zlib';
import { printReplay } from '../replay/parse';
import { displayNames, type Replay, versus } from '../replay/replay';
import { readText } from './files';
import { withoutPaths } from './html-paths';
import { cacheFolder, shippedPath } from './places';

const MAX_BUNDLE_BYTES = 16 * 2 ** 20;

export function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Those that a shared page must not name. */
export function privateFolders(): string[] {
  return [homedir(), tmpdir(), cacheFolder(), shippedPath()];
}

/** A development build ends by naming its source map, which the page does not have. */
export function bundled(extension: string): string {
  const text = readText(shippedPath('dist', `standalone.${extension}`), MAX_BUNDLE_BYTES);
  return text.replace(/^\/[/*]# sourceMappingURL=.*$/m, '').replaceAll('\r\n', '\n');
}

export function allowed(source: string): string {
  return `'sha256-${createHash('sha256').update(source).digest('base64')}'`;
}

/**
 * A page that plays a replay, and needs nothing else. The replay is in base64, which has no character that
 * HTML reads; the title is the only other text from a bot. With `viewer`, the script and the style are the files of that
 * name, which the pages of a site share.
 */
export function replayHtml(original: Replay, viewer?: string): string {
  const replay = withoutPaths(original, privateFolders());
  const [script = '', style = ''] = viewer ? [] : ['js', 'css'].map(bundled);
  const source = (text: string): string => (viewer ? "'self' file:" : allowed(text));
  const policy = [
    "default-src 'none'",
    `script-src ${source(script)}`,
    `style-src ${source(style)}`,
    // For a game's pictures, and the empty icon, without which a browser asks the server for one.
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(versus(displayNames(replay)))} · Showdown Arena</title>
<link rel="icon" href="data:,">
${viewer ? `<link rel="stylesheet" href="${viewer}.css">` : `<style>${style}</style>`}
</head>
<body>
<div id="root"${viewer ? ' data-home="../index.html"' : ''}></div>
<noscript><p class="notice">This replay needs JavaScript to play.</p></noscript>
<script id="replay" type="application/gzip">${gzipSync(printReplay(replay), { level: 9 }).toString('base64')}</script>
${viewer ? `<script src="${viewer}.js"></script>` : `<script>${script}</script>\n<!--\n${escaped(bundled('notices.txt'))}\n-->`}
</body>
</html>
`;
}
