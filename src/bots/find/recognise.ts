import { dirname } from 'node:path';
import type { GameRef } from '../../core/game';
import type { Settings, SettingValue } from '../../core/settings';
import { BUILTIN_GAMES } from '../../games';
import { SURE_SHARE } from '../../games/builtin';
import type { SourceFile } from '../source/source-file';
import type { Config } from './config';
import type { GameFields } from './config-schema';
import { findGame } from './games';

/** What is known of the game that a bot plays. */
export interface Recognition {
  game: GameRef | undefined;
  /** What its comment calls a game that cannot be found. */
  missing?: string;
  /** Whether it was said outright, or the clues leave no doubt. */
  basis: 'declared' | 'clear' | 'doubtful';
  /** As they were given, and not yet checked. */
  settings: Settings;
  /** Each word of its comment, with the next. */
  words?: Settings;
}

const MOST_NAME_WORDS = 4;

type Marker = Partial<Omit<Recognition, 'basis'>>;

/** What a comment such as `showdown: clash league 3` says. Each word is taken as the name of the next. */
export function readMarker(file: SourceFile, config: Config, played?: GameRef): Marker {
  let missing: string | undefined;
  for (const { text } of file.comments) {
    const said = /\bshowdown:(.*)/i.exec(text)?.[1]?.match(/\d+\.\d+|[\p{L}\p{N}_-]+/gu) ?? [];
    // `Last Stone` is the game in "Last Stone.ts", even if another is called `last`.
    for (let length = Math.min(said.length, MOST_NAME_WORDS); length > 0; length--) {
      const [name, words] = [said.slice(0, length).join('-'), said.slice(length)];
      const game =
        name.toLowerCase() === played?.id.toLowerCase() ? played : findGame(name, dirname(file.path), config);
      const pairs = words.slice(1).map((value, index) => [words[index]!, value] as const);
      if (game) return { game, settings: Object.fromEntries(pairs.toReversed()) };
    }
    // Any longer comment is more likely prose.
    if (said.length === 1 && text.includes('showdown:')) missing ??= said[0];
  }
  return { missing };
}

/** Of a game that is not built in. Fields that name another game are not meant for it. */
export function configuredLeague(configured: readonly GameFields[], config: Config, game: GameRef): Settings {
  const isMeant = ({ game: name }: GameFields): boolean =>
    name === undefined || findGame(name, config.folder, config)?.id === game.id;
  const levels = configured.flatMap((fields): GameFields[] =>
    fields === config.data ? [config.data.games?.[game.id] ?? {}, fields] : [fields],
  );
  const league = levels.find((fields) => fields.league !== undefined && isMeant(fields))?.league;
  return typeof league === 'number' ? { league } : {};
}

/** But for `league`, the fields of `showdown.json` are the built-in games' settings alone. */
function builtinSettings(configured: readonly GameFields[], marked: Settings = {}): Settings {
  const settings: Record<string, SettingValue> = {};
  for (const { key, flag } of BUILTIN_GAMES.flatMap((game) => game.settings)) {
    const word = Object.entries(marked).find(([name]) => name.toLowerCase() === flag)?.[1];
    const value =
      configured.map((fields) => fields[key]).find((given) => given !== undefined) ??
      word?.toString().toLowerCase();
    if (typeof value === 'string' || typeof value === 'number') settings[key] = value;
  }
  return settings;
}

/** By the protocol's own words in the code. */
export function guessGame(files: readonly SourceFile[]): Omit<Recognition, 'settings'> {
  const code = files.map((file) => file.code).join('\n');
  const [best, next] = BUILTIN_GAMES.map((game) => ({ game, share: game.recognise(code) })).sort(
    (a, b) => b.share - a.share,
  );
  if (!best || best.share === 0) return { game: undefined, basis: 'doubtful' };
  const clear = best.share >= SURE_SHARE && best.share > (next?.share ?? 0);
  return { game: { id: best.game.id }, basis: clear ? 'clear' : 'doubtful' };
}

/**
 * By `showdown.json`, then by a comment in the first file, then by the words in all of them. `played` is a game that is
 * not built in, if the bot is known to play that.
 */
export function recognise(
  configured: readonly GameFields[],
  files: readonly SourceFile[],
  config: Config,
  played?: GameRef,
): Recognition {
  const marker = files[0] ? readMarker(files[0], config, played) : {};
  const name = configured.find((fields) => fields.game !== undefined)?.game;
  const game = played ?? (name === undefined ? marker.game : findGame(name, config.folder, config));
  const isBuiltin = (one: GameRef | undefined): boolean =>
    one === undefined || (one !== played && one.file === undefined);
  const marked = isBuiltin(marker.game) === isBuiltin(game) ? marker.settings : {};
  const settings = isBuiltin(game)
    ? builtinSettings(configured, marked)
    : { ...marked, ...configuredLeague(configured, config, game!) };
  return game
    ? { game, basis: 'declared', settings, words: marked }
    : { ...guessGame(files), missing: marker.missing, settings };
}
