// The pages of a tournament's site. They have no script.
import { basename, dirname } from 'node:path';
import type { ComponentChild, VNode } from 'preact';
import { render } from 'preact-render-to-string';
import type { BatchLineup } from '../batch/entrants/entrants';
import type { MatchRow } from '../batch/results/match-index';
import type { Results } from '../batch/results/results';
import { gamesOf, pointsOf, type Standing } from '../batch/results/standings';
import { printFigure } from '../core/figures';
import { byGroup, ratingCells } from '../core/standings';
import { distinctNames, plural, printable, shorten } from '../core/text';
import { TIME_HEADINGS, timeCells } from '../core/time-use';
import { describeMatch } from '../replay/story';
import { readText } from '../storage/files';
import { allowed, privateFolders } from '../storage/html';
import { argumentCutter, folderCutter } from '../storage/html-paths';
import { shippedPath } from '../storage/places';
import { tellRanking } from './batch';
import { tellConfinement, warningsOf } from './summary';

/** A cell of the cross table links to so many matches, and the bot's page to the rest. */
const IN_CELL = 4;
const MAX_CROSS_TABLE = 60;

export interface Listed extends MatchRow {
  /** From the site's folder. */
  page: string | undefined;
  isAgain: boolean;
}

interface TableProps {
  title: string;
  kind: string;
  headings: ComponentChild[];
  rows: ComponentChild[][];
}

function Table({ title, kind, headings, rows }: TableProps): VNode | null {
  if (rows.length === 0) return null;
  return (
    <>
      <h2>{title}</h2>
      <div role="region" aria-label={title} tabIndex={0}>
        <table class={kind}>
          <thead>
            <tr>
              {headings.map((heading) => (
                <th>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells) => (
              <tr>
                {cells.map((cell) => (
                  <td>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function page(title: string, style: string, body: VNode): string {
  const policy = `default-src 'none'; style-src ${allowed(style)}; img-src data:`;
  const html = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={policy} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · Showdown Arena`}</title>
        <link rel="icon" href="data:," />
        <style dangerouslySetInnerHTML={{ __html: style }} />
      </head>
      <body>
        <main>{body}</main>
      </body>
    </html>
  );
  return `<!doctype html>\n${render(html)}\n`;
}

/** A match as one bot saw it against another. `up` leads to the site's folder. */
function badge(
  { match, bots, ranks, page: href, isAgain, reason, turns }: Listed,
  own: number,
  other: number,
  up: string,
): VNode {
  const best = (bot: number): number => Math.min(...ranks.filter((_, seat) => bots[seat] === bot));
  const result = ['Won', 'Drew', 'Lost'][1 + Math.sign(best(own) - best(other))]!;
  const facts = [
    `${result} match ${match + 1}`,
    reason,
    plural(turns, 'turn'),
    !href ? 'no replay' : isAgain && 'played again from its seed',
  ];
  const attributes = {
    class: `match ${result.toLowerCase()}`,
    title: printable(facts.filter(Boolean).join(', ')),
  };
  return href ? (
    <a {...attributes} href={up + href}>
      {result[0]}
      {isAgain && '*'}
    </a>
  ) : (
    <span {...attributes}>{result[0]}</span>
  );
}

const pathOf = ({ index }: Standing): string => `bots/${index + 1}.html`;

class Pages {
  readonly title: string;
  private readonly cutFolders: (text: string) => string;
  private readonly cutArguments: (text: string) => string;
  /** By bot. */
  private readonly names: string[];
  private readonly byBot: Listed[][];

  constructor(
    private readonly results: Results,
    private readonly standings: readonly Standing[],
    private readonly matches: readonly Listed[],
    lineup: BatchLineup,
  ) {
    this.title = printable(`${lineup.game.title} tournament`);
    const folders = lineup.bots.flatMap(({ ref, source }) => [
      ref.cwd,
      ...(source ? [dirname(source.file)] : []),
    ]);
    this.cutFolders = folderCutter([...privateFolders(), ...folders]);
    this.cutArguments = argumentCutter(
      lineup.bots.map(({ name, ref }) => ({ label: name, words: ref.words })),
    );
    this.names = distinctNames(lineup.bots.map(({ name }) => shorten(this.shown(name), 60)));
    this.byBot = results.plan.bots.map((_, bot) => matches.filter(({ bots }) => bots.includes(bot)));
  }

  nameOf({ index }: Standing): string {
    return this.names[index]!;
  }

  home(): VNode {
    const { results, standings } = this;
    const { plan, games, schedule } = results;
    const groups = byGroup(standings);
    const leaders = standings.slice(0, MAX_CROSS_TABLE);
    const played = `${plural(games, 'match', 'matches')}${games < schedule.total ? ` of ${schedule.total}` : ''}`;
    return (
      <>
        <h1>{this.title}</h1>
        <p class="note">{printable([describeMatch(plan), played, ...tellConfinement(plan)].join(' · '))}</p>
        {warningsOf(results).map((warning) => (
          <p class="warning">{this.shown(warning)}</p>
        ))}
        {groups.map((group, index) => (
          <Table
            title={groups.length > 1 ? `Standings of group ${index + 1}` : 'Standings'}
            kind="standings"
            headings={['#', 'Bot', 'Points', 'Games', 'Wins', 'Draws', 'Losses', 'Elo', '95% interval']}
            rows={group.map((row) => [
              row.rank,
              this.link(row),
              row.points,
              row.games,
              row.wins,
              row.draws,
              row.losses,
              ...ratingCells(row.rating),
            ])}
          />
        ))}
        {!results.isEven && <p class="note">{tellRanking(results)}</p>}
        <Table
          title="Points against"
          kind="cross"
          headings={[
            'Bot',
            ...leaders.map((row, place) => <abbr title={this.nameOf(row)}>{place + 1}</abbr>),
          ]}
          rows={leaders.map((own, place) => [
            <>
              {place + 1} {this.link(own)}
            </>,
            ...leaders.map((other, column) => this.cell(own, other, column)),
          ])}
        />
        {this.key()}
      </>
    );
  }

  ofBot(own: Standing): VNode {
    const { results, standings } = this;
    const { time, figures } = results.measures[own.index]!;
    const [elo, interval] = ratingCells(own.rating);
    const record = `${plural(own.wins, 'win')}, ${plural(own.draws, 'draw')} and ${plural(own.losses, 'loss', 'losses')}`;
    const rivals = standings.flatMap((other, column) => {
      const { wins, draws, losses } = own.against[column]!;
      return wins + draws + losses === 0
        ? []
        : [[this.link(other, '../'), wins, draws, losses, this.badges(own, other, '../')]];
    });
    return (
      <>
        <p>
          <a href="../index.html">← {this.title}</a>
        </p>
        <h1>{this.nameOf(own)}</h1>
        <p class="note">{`Rank ${own.rank} of ${standings.length} · ${record} · Elo ${elo} (${interval})`}</p>
        {own.broken !== undefined && (
          <p class="warning">It is broken, and forfeits every match. {this.shown(own.broken)}</p>
        )}
        <Table
          title="Record"
          kind="record"
          headings={['Against', 'Wins', 'Draws', 'Losses', 'Matches']}
          rows={rivals}
        />
        {this.key()}
        {this.violations(own)}
        <Table title="Time" kind="time" headings={TIME_HEADINGS} rows={time ? [timeCells(time)] : []} />
        <Table
          title="Figures"
          kind="figures"
          headings={['Mean at the end', 'In wins', 'In losses']}
          rows={figures.map(({ name, wins, losses }) => [
            this.shown(name),
            ...[wins, losses].map((means) => (means ? printFigure(means.mean) : '–')),
          ])}
        />
      </>
    );
  }

  /** Text from a bot or a game, without the organiser's folders and the bots' arguments. */
  private shown(text: string): string {
    return printable(this.cutFolders(this.cutArguments(text)));
  }

  private link(row: Standing, up = ''): VNode {
    return <a href={up + pathOf(row)}>{this.nameOf(row)}</a>;
  }

  private badges(own: Standing, other: Standing, up = ''): VNode[] {
    return this.byBot[own.index]!.filter(({ bots }) => bots.includes(other.index)).map((match) =>
      badge(match, own.index, other.index, up),
    );
  }

  private cell(own: Standing, other: Standing, column: number): ComponentChild {
    const score = own.against[column]!;
    if (own === other) return '·';
    if (gamesOf(score) === 0) return '–';
    const badges = this.badges(own, other).slice(0, IN_CELL);
    const more = gamesOf(score) - badges.length;
    return (
      <>
        <b>{pointsOf(score)}</b>
        {badges}
        {more > 0 && (
          <a class="more" href={pathOf(own)} title={plural(more, 'more match', 'more matches')}>
            +{more}
          </a>
        )}
      </>
    );
  }

  private key(): VNode {
    const { matches, results } = this;
    return (
      <p class="note">
        W, D and L are a win, a draw and a loss. Click one that is filled to watch it.
        {matches.some(({ page: href, isAgain }) => href && isAgain) &&
          ' One with * was played again from its seed, with the same result.'}
        {matches.length < results.games && ' Later rounds are counted, but not listed.'}
      </p>
    );
  }

  private violations(own: Standing): VNode {
    const found = this.results.violations.filter(
      ({ bot, match }) => bot === own.bot && (own.broken === undefined || match === undefined),
    );
    if (found.length === 0)
      return (
        <>
          <h2>Violations</h2>
          <p>None.</p>
        </>
      );
    const rows = found.map(({ violation: { code, location, message, turn }, count, match }) => {
      const href = this.matches.find((row) => row.match === match)?.page;
      const place = location && printable(`${basename(location.file)}:${location.line}`);
      return [
        code,
        place,
        count,
        <>
          {this.shown(message)} {href && <a href={`../${href}#turn=${turn}`}>Watch</a>}
        </>,
      ];
    });
    return (
      <Table
        title="Violations"
        kind="violations"
        headings={['Kind', 'Where', 'Times', 'The first time']}
        rows={rows}
      />
    );
  }
}

/** By path from the site's folder. */
export function sitePages(
  results: Results,
  standings: readonly Standing[],
  matches: readonly Listed[],
  lineup: BatchLineup,
): Map<string, string> {
  const style = readText(shippedPath('media', 'site', 'site.css'), 2 ** 20).replaceAll('\r\n', '\n');
  const pages = new Pages(results, standings, matches, lineup);
  return new Map([
    ...standings.map((row): [string, string] => [
      pathOf(row),
      page(pages.nameOf(row), style, pages.ofBot(row)),
    ]),
    ['index.html', page(pages.title, style, pages.home())],
  ]);
}
