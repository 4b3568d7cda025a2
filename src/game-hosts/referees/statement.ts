// The statement of a CodinGame game, for one league. It is someone else's HTML, so only its text and pictures are kept.
import { basename, dirname, extname, join, resolve } from 'node:path';
import sanitizeHtml from 'sanitize-html';
import { isFile, isInside, readBytes, realPath, statOf } from '../../storage/files';
import { type ConfigFolder, MAX_CONFIG_FILE_BYTES, TEMPLATE } from './config-folder';

const SITE = 'https://www.codingame.com/';
const PICTURES: Record<string, string> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.svg': 'image/svg+xml',
  '.webp': 'image/webp',
};
/** The site's own tags. */
const MARKS = ['const', 'var', 'action'];
const LENGTH = [/^[\d.]+(?:px|%|em)$/];

/** Lines between BEGIN and END are for the leagues that BEGIN lists. These nest, and the innermost decides. */
export function forLeague(template: string, league: number): string {
  const open: boolean[] = [];
  const kept = template.split(/\r?\n/).filter((line) => {
    const [, word, levels = ''] = /^\s*<!--\s*(BEGIN|END)\b(.*?)-->\s*$/.exec(line) ?? [];
    if (word === 'BEGIN') open.push(levels.split(/\s+/).includes(`level${league}`));
    if (word === 'END') open.pop();
    return word === undefined && open.at(-1) !== false;
  });
  return kept.join('\n');
}

/** The picture itself if the game's folder has it, and else its address. */
function sourceOf(given: string, folder: string, home: string): string {
  if (given.startsWith('data:image/')) return given;
  const address = URL.canParse(given, SITE) ? new URL(given, SITE) : undefined;
  // Some statements link to the game's own repository.
  const parts = address?.pathname.split('/') ?? [];
  const paths = [
    resolve(folder, given),
    join(folder, basename(given)),
    ...parts.map((_, from) => join(home, ...parts.slice(from))),
  ];
  const isOwn = (path: string): boolean =>
    isFile(path) &&
    extname(path).toLowerCase() in PICTURES &&
    isInside(realPath(home), realPath(path)) &&
    statOf(path)!.size <= MAX_CONFIG_FILE_BYTES;
  const path = paths.find(isOwn);
  if (path === undefined) return address?.href ?? '';
  return `data:${PICTURES[extname(path).toLowerCase()]!};base64,${readBytes(path, MAX_CONFIG_FILE_BYTES).toString('base64')}`;
}

/** Colours go, as they were chosen for one background. */
function cleaned(html: string, folder: string, home: string): string {
  return sanitizeHtml(html, {
    allowedTags: [...sanitizeHtml.defaults.allowedTags, ...MARKS, 'img', 'center', 'details', 'summary'],
    allowedAttributes: {
      '*': ['class', 'style'],
      a: ['href'],
      img: ['src', 'alt'],
      td: ['colspan', 'rowspan'],
      th: ['colspan', 'rowspan'],
    },
    allowedStyles: {
      '*': { 'text-align': [/^\w+$/], 'font-weight': [/^\w+$/] },
      img: { width: LENGTH, height: LENGTH },
    },
    allowedSchemes: ['https', 'http'],
    allowedSchemesByTag: { img: ['https', 'http', 'data'] },
    transformTags: {
      img: (tagName, { src = '', ...attribs }) => ({
        tagName,
        attribs: { ...attribs, src: sourceOf(src, folder, home) },
      }),
    },
  });
}

/** With what is new in the league first. Undefined if the game has published none. */
export function statementOf(config: ConfigFolder, league: number): string | undefined {
  const named = Math.min(league, config.highest);
  const page = config.fileOf(league, 'statement_en.html');
  const html =
    page === undefined ? forLeague(config.read(join(config.path, TEMPLATE)), named) : config.read(page);
  if (html.trim() === '') return undefined;
  const home = dirname(config.path);
  const news = cleaned(
    config.read(join(config.levelOf(league), 'welcome_en.html')),
    config.levelOf(league),
    home,
  );
  const statement = cleaned(html, page === undefined ? config.path : dirname(page), home);
  return news.trim() === ''
    ? statement
    : `<div class="news"><h2>New in league ${league}</h2>${news}</div>${statement}`;
}
