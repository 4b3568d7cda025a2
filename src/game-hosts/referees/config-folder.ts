// The `config` folder of a CodinGame game. What `config/levelN` has replaces, for league N, what `config` itself has.
import { basename, join } from 'node:path';
import { languageOfPath, LANGUAGES } from '../../bots/languages';
import { type GameInfo, MAX_LEAGUE, MAX_SEATS } from '../../core/game';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { filesIn, isFile, isFolder, namesIn, readText, statOf } from '../../storage/files';

export const MAX_CONFIG_FILE_BYTES = 4 * 2 ** 20;
export const TEMPLATE = 'statement_en.html.tpl';

/** Some games publish a boss's file with only a word such as "redacted" in it. */
function isPlayable(path: string): boolean {
  const isBlank = statOf(path)!.size < 100 && /redacted|^\s*$/i.test(readText(path, MAX_CONFIG_FILE_BYTES));
  return !isBlank && languageOfPath(LANGUAGES, path) !== undefined;
}

export class ConfigFolder {
  readonly path: string;
  /** The highest league that it has a folder for, or that the template of its statement lists. */
  readonly highest: number;

  constructor(private readonly home: string) {
    this.path = join(home, 'config');
    const listed =
      /<!--\s*LEAGUES\b([^>]*)-->/.exec(this.read(join(this.path, TEMPLATE)))?.[1]?.split(/\s+/) ?? [];
    const folders = namesIn(this.path).filter((name) => isFolder(join(this.path, name)));
    const numbers = [...folders, ...listed].map((name) => Number(/^level(\d+)$/.exec(name)?.[1]));
    this.highest = Math.max(1, ...numbers.filter((number) => number <= MAX_LEAGUE));
  }

  read(path: string | undefined): string {
    return path !== undefined && isFile(path) ? readText(path, MAX_CONFIG_FILE_BYTES) : '';
  }

  levelOf(league: number): string {
    return join(this.path, `level${league}`);
  }

  /** Where a league's files are looked for, in order. One that is not named makes do with the highest's at last. */
  private foldersOf(league: number): string[] {
    return [this.levelOf(league), this.path, ...(league > this.highest ? [this.levelOf(this.highest)] : [])];
  }

  fileOf(league: number, name: string): string | undefined {
    return this.foldersOf(league)
      .map((folder) => join(folder, name))
      .find(isFile);
  }

  iniOf(league: number): Map<string, string> {
    const texts = this.foldersOf(league)
      .toReversed()
      .map((folder) => this.read(join(folder, 'config.ini')));
    const pairs = texts.flatMap((text) => [...text.matchAll(/^[ \t]*(\w+)[ \t]*[=:](.*)/gm)]);
    return new Map(pairs.map(([, key, value]) => [key!.toLowerCase(), value!.trim()]));
  }

  seatsOf(league: number): GameInfo['seats'] {
    const ini = this.iniOf(league);
    const least = Number(ini.get('min_players') ?? 2);
    const most = Number(ini.get('max_players') ?? ini.get('min_players') ?? MAX_SEATS);
    if ([least, most].every(Number.isInteger) && least >= 1 && least <= most && most <= MAX_SEATS)
      return [least, most];
    throw new UserError(
      printable(
        `${this.fileOf(league, 'config.ini')!} must have min_players and max_players from 1 to ${MAX_SEATS}, in that order.`,
      ),
    );
  }

  bossOf(league: number): string | undefined {
    const bosses = this.foldersOf(league).map((folder) =>
      filesIn(folder).filter((file) => /^boss\./i.test(basename(file))),
    );
    return bosses.find(({ length }) => length > 0)?.find(isPlayable);
  }

  get starters(): string[] {
    return [join(this.home, 'starterAIs'), join(this.path, 'starterAI')].flatMap(filesIn).filter(isPlayable);
  }
}
