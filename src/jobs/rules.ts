// What a newcomer to a game needs: its rules, a bot to start from, and a name for it. None needs a referee to be built.
import { isAbsolute, relative, resolve } from 'node:path';
import { convert } from 'html-to-text';
import { findConfig } from '../bots/find/config';
import { configuredGames, gameOfFolder } from '../bots/find/games';
import { configuredLeague } from '../bots/find/recognise';
import { languageCalled } from '../bots/languages';
import { PRINTERS } from '../bots/languages/starters';
import { printStarter } from '../bots/starters/print';
import { parseStub } from '../bots/starters/stub';
import { BUILTIN_PREFIX, type GameInfo, type GameRef, inLeague, leagueSettingOf } from '../core/game';
import { orRefuse, UserError } from '../core/result';
import { parseSetting, type Settings } from '../core/settings';
import { printable } from '../core/text';
import { describeGame } from '../game-hosts/load';
import { ConfigFolder } from '../game-hosts/referees/config-folder';
import { isRefereed, stubOf, whereaboutsOf } from '../game-hosts/referees/describe';
import { statementOf } from '../game-hosts/referees/statement';
import type { RulesReport } from '../report/documents';
import { addGameEntry } from '../storage/config-file';
import { isFile, readText, slashed } from '../storage/files';
import { GAME_EXTENSION } from '../storage/game-files';
import { shippedPath } from '../storage/places';
import { type Starter, startersOf } from '../storage/starters';

const MAX_PAGE_BYTES = 4 * 2 ** 20;

export interface Rules extends RulesReport {
  /** Of a CodinGame game, its statement. It has no script, and a picture that is not in the game's folder is its address. */
  html?: string;
  /** Of any other, the path of its page, or else of its code. */
  page?: string;
}

/** The league that is given, else that of showdown.json, else the game's usual one. */
function settingsFor(game: GameInfo, given: number | undefined, cwd: string): Settings {
  const setting = leagueSettingOf(game);
  if (!setting && given !== undefined && given > 1)
    throw new UserError(printable(`${game.title} has no leagues.`));
  if (!setting) return {};
  const config = findConfig(cwd);
  const league = given ?? configuredLeague([config.data], config, game).league ?? setting.default;
  return { league: orRefuse(parseSetting(setting, league), `${printable(game.title)}: `) };
}

function textOf(html: string): string {
  return convert(html, {
    wordwrap: 100,
    selectors: [
      { selector: 'img', format: 'skip' },
      { selector: 'table', format: 'dataTable' },
      { selector: 'a', options: { hideLinkHrefIfSameAsText: true } },
      { selector: 'div.title', format: 'heading', options: { uppercase: false, trailingLineBreaks: 1 } },
    ],
  });
}

function pageOf({ id, file, rules }: GameInfo): string | undefined {
  if (file === undefined) return shippedPath('docs', `${id}.md`);
  if (isRefereed({ id, file })) return rules;
  return [file.replace(GAME_EXTENSION, '.md'), file].find(isFile);
}

export async function rulesOf(ref: GameRef, given: number | undefined, cwd: string): Promise<Rules> {
  const usual = await describeGame(ref);
  const settings = settingsFor(usual, given, cwd);
  const game = inLeague(usual, settings);
  const league = settings.league === undefined ? null : Number(settings.league);
  const where = isRefereed(ref) ? whereaboutsOf(ref as Required<GameRef>) : undefined;
  const html = where && 'path' in where ? statementOf(new ConfigFolder(where.home), league ?? 1) : undefined;
  const page = html === undefined ? pageOf(game) : undefined;
  const { title, seats, programs = [], ladder } = game;
  const bosses = ladder?.bosses.map((name, index) => ({
    label: BUILTIN_PREFIX + name,
    leagues: [index + 1],
  }));
  return {
    title,
    seats: [...seats],
    leagues: leagueSettingOf(game)?.choices?.map(({ value }) => Number(value)) ?? [],
    league,
    bosses:
      bosses ??
      programs.flatMap(({ label, file, leagues }) => (leagues ? { label, file, leagues: [...leagues] } : [])),
    starters: programs.filter(({ leagues }) => !leagues).map(({ label, file }) => ({ label, file })),
    text:
      html === undefined
        ? page === undefined
          ? ''
          : readText(page, MAX_PAGE_BYTES)
        : textOf(html)
            .replace(/\s*\n\s*\n/g, '\n\n')
            .trim(),
    html,
    page,
  };
}

/** Without what only the editor shows. */
export function rulesJson(rules: Rules): RulesReport {
  const report: Rules = { ...rules, html: undefined, page: undefined };
  return report;
}

/** One for each language. A league that is `given` goes into each one's comment. */
export async function startersFor(ref: GameRef, given: number | undefined, cwd: string): Promise<Starter[]> {
  const game = await describeGame(ref);
  const { league = 1 } = settingsFor(game, given, cwd);
  const marker = `showdown: ${ref.id}${given === undefined || game.settings.length === 0 ? '' : ` league ${given}`}`;
  if (ref.file === undefined)
    return startersOf(ref.id).map((starter) => ({
      ...starter,
      text: starter.text.replace(`showdown: ${ref.id}`, marker),
    }));
  const path = isRefereed(ref) ? stubOf(whereaboutsOf(ref as Required<GameRef>), Number(league)) : undefined;
  const text = path === undefined ? game.stub : readText(path, MAX_PAGE_BYTES);
  if (text === undefined)
    throw new UserError(
      printable(`${game.title} has no stub, which describes a bot's input, so there is no starter for it.`),
    );
  const stub = orRefuse(parseStub(text), printable(`${path ?? `The stub of ${game.title}`}, `));
  return [...PRINTERS].map(([language, printer]) => ({
    language,
    extension: languageCalled(language)!.extensions[0]!,
    text: printStarter(stub, printer, marker),
  }));
}

/** Names a CodinGame game's folder or JAR in the showdown.json for `folder`, unless it is there. */
export async function addToConfig(path: string, folder: string): Promise<Required<GameRef>> {
  const config = findConfig(folder);
  const [known] =
    Object.entries(config.data.games ?? {}).find(
      ([, { codingame }]) => codingame && resolve(config.folder, codingame) === path,
    ) ?? [];
  const name = known ?? gameOfFolder(path).id;
  const way = relative(config.folder, path);
  if (known === undefined)
    await addGameEntry(config.folder, name, { codingame: isAbsolute(way) ? path : slashed(way) || '.' });
  return configuredGames(findConfig(folder)).find(({ id }) => id === name)!;
}
