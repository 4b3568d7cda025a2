// The pages of a tournament's site. They have no script.
import { basename, dirname } from 'node:path';
import type { BatchLineup } from '../batch/entrants/entrants';
import type { MatchRow } from '../batch/results/match-index';
import { gamesOf, pointsOf, type Results, type Standing } from '../batch/results/results';
import { warningsOf } from './summary';
import { printFigure } from '../core/figures';
import { plural, printable, shorten, signedElo } from '../core/text';
import { TIME_HEADINGS, timeCells } from '../core/time-use';
import { describeMatch } from '../replay/story';
import { readText } from '../storage/files';
import { allowed, escaped, privateFolders } from '../storage/html';
import { folderCutter } from '../storage/html-paths';
import { shippedPath } from '../storage/places';
import { tellRanking } from './batch';

/** A cell of the cross table links to so many matches, and the bot's page to the rest. */
const IN_CELL = 4;
const MAX_CROSS_TABLE = 60;

export interface Listed extends MatchRow {
  /** From the site's folder. */
  page: string | undefined;
  isAgain: boolean;
}

/** Markup. Any other value that goes into a page is text. */
class Html {
  constructor(readonly source: string) {}
}
type Content = Html | string | number | false | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Html) return content.source;
  if (typeof content === 'object') return content.map(sourceOf).join('');
  return content === false || content === undefined ? '' : escaped(printable(String(content)));
}

function tag(name: string, attributes: Record<string, string>, ...children: Content[]): Html {
  const listed = Object.entries(attributes).map(([key, value]) => ` ${key}="${sourceOf(value)}"`);
  return new Html(`<${name}${listed.join('')}>${sourceOf(children)}</${name}>`);
}

function table(title: string, kind: string, headings: Content[], rows: Content[][]): Content {
  const row = (cell: string, cells: Content[]): Html =>
    tag(
      'tr',
      {},
      cells.map((one) => tag(cell, {}, one)),
    );
  const whole = tag(
    'table',
    { class: kind },
    tag('thead', {}, row('th', headings)),
    tag(
      'tbody',
      {},
      rows.map((cells) => row('td', cells)),
    ),
  );
  return (
    rows.length > 0 && [
      tag('h2', {}, title),
      tag('div', { role: 'region', 'aria-label': title, tabindex: '0' }, whole),
    ]
  );
}

function page(title: string, style: string, ...body: Content[]): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${allowed(style)}; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${sourceOf(title)} · Showdown Arena</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>${tag('main', {}, body).source}</body>
</html>
`;
}

/** A match as one bot saw it, against another or against all. */
function badge(
  { match, bots, ranks, page: href, isAgain, reason, turns }: Listed,
  own: number,
  other: number,
  up: string,
): Html {
  const best = (bot: number): number => Math.min(...ranks.filter((_, seat) => bots[seat] === bot));
  const result = ['Won', 'Drew', 'Lost'][1 + Math.sign(best(own) - best(other))]!;
  const facts = [
    `${result} match ${match + 1}`,
    reason,
    plural(turns, 'turn'),
    !href ? 'no replay' : isAgain && 'played again from its seed',
  ];
  const attributes = { class: `match ${result.toLowerCase()}`, title: facts.filter(Boolean).join(', ') };
  return href
    ? tag('a', { ...attributes, href: up + href }, result[0], isAgain && '*')
    : tag('span', attributes, result[0]);
}

/** By path from the site's folder. */
export function sitePages(
  results: Results,
  standings: readonly Standing[],
  matches: readonly Listed[],
  lineup: BatchLineup,
): Map<string, string> {
  const { plan, measures, violations, games, schedule } = results;
  const style = readText(shippedPath('media', 'site', 'site.css'), 2 ** 20).replaceAll('\r\n', '\n');
  const cut = folderCutter([
    ...privateFolders(),
    ...lineup.bots.flatMap(({ ref, source }) => [ref.cwd, ...(source ? [dirname(source.file)] : [])]),
  ]);
  const nameOf = ({ bot }: Standing): string => shorten(cut(bot), 60);
  const pathOf = ({ index }: Standing): string => `bots/${index + 1}.html`;
  const link = (row: Standing, up = ''): Html => tag('a', { href: up + pathOf(row) }, nameOf(row));
  const rating = ({ elo, eloLow, eloHigh, broken }: Standing): string[] =>
    broken === undefined
      ? [signedElo(elo), `${signedElo(eloLow)} to ${signedElo(eloHigh)}`]
      : ['–', 'not rated'];
  const byBot = plan.bots.map((_, bot) => matches.filter(({ bots }) => bots.includes(bot)));
  const badges = (own: Standing, other: Standing, up = ''): Html[] =>
    byBot[own.index]!.filter(({ bots }) => bots.includes(other.index)).map((match) =>
      badge(match, own.index, other.index, up),
    );
  const note = (text: string): Html => tag('p', { class: 'note' }, text);
  const key = note(
    [
      'W, D and L are a win, a draw and a loss. Click one that is filled to watch it.',
      matches.some(({ page: href, isAgain }) => href && isAgain) &&
        'One with * was played again from its seed, with the same result.',
      matches.length < games && 'Later rounds are counted, but not listed.',
    ]
      .filter(Boolean)
      .join(' '),
  );

  const leaders = standings.slice(0, MAX_CROSS_TABLE);
  const cell = (own: Standing, other: Standing, column: number): Content =>
    own === other
      ? '·'
      : gamesOf(own.against[column]!) === 0
        ? '–'
        : [tag('b', {}, pointsOf(own.against[column]!)), badges(own, other).slice(0, IN_CELL)];
  const title = `${lineup.game.title} tournament`;
  const home = page(
    title,
    style,
    tag('h1', {}, title),
    note(
      `${describeMatch(plan)} · ${plural(games, 'match', 'matches')}${games < schedule.total ? ` of ${schedule.total}` : ''}`,
    ),
    warningsOf(results).map((warning) => tag('p', { class: 'warning' }, cut(warning))),
    table(
      'Standings',
      'standings',
      ['#', 'Bot', 'Points', 'Games', 'Wins', 'Draws', 'Losses', 'Elo', '95% interval'],
      standings.map((row) => [
        row.rank,
        link(row),
        row.points,
        row.games,
        row.wins,
        row.draws,
        row.losses,
        ...rating(row),
      ]),
    ),
    !schedule.isEven && note(tellRanking(results)),
    table(
      'Points against',
      'cross',
      ['Bot', ...leaders.map((row, place) => tag('abbr', { title: nameOf(row) }, place + 1))],
      leaders.map((own, place) => [
        [`${place + 1} `, link(own)],
        ...leaders.map((other, column) => cell(own, other, column)),
      ]),
    ),
    key,
  );

  const botPage = (own: Standing): string => {
    const { time, figures } = measures[own.index]!;
    const [elo, interval] = rating(own);
    const found = violations.filter(
      ({ bot, match }) => bot === own.bot && (own.broken === undefined || match === undefined),
    );
    return page(
      nameOf(own),
      style,
      tag('p', {}, tag('a', { href: '../index.html' }, `← ${title}`)),
      tag('h1', {}, nameOf(own)),
      note(
        `Rank ${own.rank} of ${standings.length} · ${plural(own.wins, 'win')}, ${plural(own.draws, 'draw')} and ${plural(own.losses, 'loss', 'losses')} · Elo ${elo} (${interval})`,
      ),
      own.broken !== undefined &&
        tag('p', { class: 'warning' }, `It is broken, and forfeits every match. ${cut(own.broken)}`),
      table(
        'Record',
        'record',
        ['Against', 'Wins', 'Draws', 'Losses', 'Matches'],
        standings.flatMap((other, column) => {
          const { wins, draws, losses } = own.against[column]!;
          return wins + draws + losses === 0
            ? []
            : [[link(other, '../'), wins, draws, losses, badges(own, other, '../')]];
        }),
      ),
      key,
      table(
        'Violations',
        'violations',
        ['Kind', 'Where', 'Times', 'The first time'],
        found.map(({ violation: { code, location, message }, count, match }) => {
          const href = matches.find((row) => row.match === match)?.page;
          return [
            code,
            location && `${basename(location.file)}:${location.line}`,
            count,
            [cut(message), ' ', href && tag('a', { href: `../${href}` }, 'Watch')],
          ];
        }),
      ) || [tag('h2', {}, 'Violations'), tag('p', {}, 'None.')],
      table('Time', 'time', TIME_HEADINGS, time ? [timeCells(time)] : []),
      table(
        'Figures',
        'figures',
        ['Mean at the end', 'In wins', 'In losses'],
        figures.map(({ name, wins, losses }) => [
          cut(name),
          ...[wins, losses].map((means) => (means ? printFigure(means.mean) : '–')),
        ]),
      ),
    );
  };
  return new Map([
    ...standings.map((row): [string, string] => [pathOf(row), botPage(row)]),
    ['index.html', home],
  ]);
}
