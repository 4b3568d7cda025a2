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
}

type Marker = Partial<Omit<Recognition, 'basis'>>;

/** What a comment such as `showdown: clash league 3` says. Each word is taken as the name of the next. */
export function readMarker(file: SourceFile, config: Config): Marker {
  let missing: string | undefined;
  for (const { text } of file.comments) {
    const [name, ...words] = /\bshowdown:(.*)/i.exec(text)?.[1]?.match(/\d+\.\d+|[\p{L}\p{N}_-]+/gu) ?? [];
    const game = name === undefined ? undefined : findGame(name, dirname(file.path), config);
    const pairs = words.slice(1).map((value, index) => [words[index]!, value] as const);
    if (game) return { game, settings: Object.fromEntries(pairs.toReversed()) };
    // Any longer comment is more likely prose.
    if (words.length === 0 && text.includes('showdown:')) missing ??= name;
  }
  return { missing };
}

/** The fields of `showdown.json` are the built-in games' settings alone. */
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

/** By `showdown.json`, then by a comment in the first file, then by the words in all of them. */
export function recognise(
  configured: readonly GameFields[],
  files: readonly SourceFile[],
  config: Config,
): Recognition {
  const marker = files[0] ? readMarker(files[0], config) : {};
  const name = configured.find((fields) => fields.game !== undefined)?.game;
  const game = name === undefined ? marker.game : findGame(name, config.folder, config);
  const marked = (marker.game?.file === undefined) === (game?.file === undefined) ? marker.settings : {};
  const settings = game?.file === undefined ? builtinSettings(configured, marked) : (marked ?? {});
  return game
    ? { game, basis: 'declared', settings }
    : { ...guessGame(files), missing: marker.missing, settings };
}
