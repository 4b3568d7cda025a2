// Which settings a game is played with: the user's, else the bots' own, else the game's.
import { findConfig } from '../bots/find/config';
import { configuredLeague, type Recognition } from '../bots/find/recognise';
import type { Game } from '../core/game';
import { orRefuse, UserError } from '../core/result';
import {
  parseSetting,
  resolveSettings,
  type Setting,
  type Settings,
  type SettingValue,
} from '../core/settings';
import { closestWord, listOf, listOfSome, printable, quote } from '../core/text';
import type { GameChoice } from './choose-game';

export type Known = Recognition & { label: string; builtin: boolean };

/**
 * Where bots ask for different values, the last in the setting's own order, so that their order does not matter.
 * Among many bots, one that asks for a wrong value is not heard.
 */
function askedValue(setting: Setting, known: readonly Known[]): SettingValue | undefined {
  const asked = known.flatMap(({ label, settings }) => {
    const given = settings[setting.key];
    const parsed = given === undefined ? undefined : parseSetting(setting, given);
    return !parsed || (!parsed.ok && known.length > 2) ? [] : orRefuse(parsed, `${label}: `);
  });
  const rank = (value: SettingValue): number =>
    setting.choices && !setting.range
      ? setting.choices.findIndex((one) => one.value === value)
      : Number(value);
  return asked.sort((a, b) => rank(a) - rank(b) || (a < b ? -1 : 1)).at(-1);
}

/** Undefined unless every bot that is a program names the same. */
function agreedValue(
  setting: Setting,
  programs: readonly Known[],
  heard: readonly Known[],
): SettingValue | undefined {
  const values = programs.map((bot) => {
    const parsed =
      heard.includes(bot) &&
      bot.settings[setting.key] !== undefined &&
      parseSetting(setting, bot.settings[setting.key]!);
    return parsed && parsed.ok ? parsed.value : undefined;
  });
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}

function isSlipFor(setting: Setting, word: string, value: SettingValue): boolean {
  return closestWord(word, [setting.flag]) !== undefined && parseSetting(setting, value).ok;
}

/** A game that takes any key would take a slip of the finger too, and play on as if nothing had been said. */
function refuseNearMiss(game: Game, name: string): void {
  if (/^(?:seed|sede|esed)$/i.test(name)) throw new UserError('The seed is no setting. Give it with --seed.');
  const known = ['league', ...game.settings.map(({ key }) => key)];
  const meant = known.includes(name) ? undefined : closestWord(name, known);
  if (meant)
    throw new UserError(
      printable(
        `${quote(name)} is not a setting that ${game.title} is known to have. Did you mean "${meant}"?`,
      ),
    );
}

/** Those of the showdown.json where the user is, which need not be the bots'. */
function ownSettings(game: Game, { cwd = process.cwd(), needsConsent }: GameChoice): Settings {
  if (game.isBuiltin) return needsConsent ? (findConfig(cwd).data as Settings) : {};
  const config = findConfig(cwd);
  return configuredLeague([config.data], config, game);
}

/** A game may have more leagues than it names, so such a one is played. */
function remarkOnLeague({ title, settings: declared }: Game, { league }: Settings): string[] {
  const highest = declared.find(({ key, range }) => key === 'league' && range)?.choices?.at(-1)?.value;
  return Number(league) > Number(highest)
    ? [
        printable(
          `${title} names no league above ${highest!}, but is asked for league ${league!} all the same.`,
        ),
      ]
    : [];
}

export function chooseSettings(
  game: Game,
  known: readonly Known[],
  choice: GameChoice,
  notices: string[],
): Settings {
  const given = { ...choice.settings };
  for (const [name, value] of Object.entries(choice.set ?? {})) {
    const setting = game.settings.find(({ key, flag }) => name === key || name === flag);
    if (!setting && !game.takesAnySetting) {
      const keys = listOf(
        game.settings.map(({ flag }) => flag),
        'and',
      );
      throw new UserError(
        printable(`${game.title} has no setting called ${quote(name)}. It has ${keys || 'none'}.`),
      );
    }
    if (!setting) refuseNearMiss(game, name);
    const flagged = setting && choice.settings?.[setting.key];
    if (flagged !== undefined && String(flagged) !== String(value))
      throw new UserError(printable(`${name} is given twice, as ${flagged} and as ${value}.`));
    given[setting?.key ?? name] =
      !setting && String(Number(value)) === value && Number.isFinite(Number(value)) ? Number(value) : value;
  }
  // What a bot says for a user's game is not meant for a built-in one.
  const heard = known.filter((bot) => !game.isBuiltin || bot.game?.file === undefined);
  const programs = known.filter(({ builtin }) => !builtin);
  const own = ownSettings(game, choice);
  for (const setting of game.settings.filter(({ key }) => given[key] === undefined)) {
    const { key, flag } = setting;
    const value =
      (choice.needsConsent ? agreedValue(setting, programs, heard) : askedValue(setting, heard)) ?? own[key];
    if (value !== undefined) given[key] = value;
    const played = String(value ?? setting.default);
    const others = heard
      .filter(({ settings }) => String(settings[key] ?? played) !== played)
      .map(({ label }) => label);
    if (choice.needsConsent && others.length > 0)
      notices.push(
        printable(
          `${listOfSome(others)} ${others.length > 1 ? 'ask' : 'asks'} for another ${flag} than the rest, so ${played} is played. Choose with --set ${flag}=VALUE.`,
        ),
      );
    const slipped = heard.find(({ words = {} }) =>
      Object.entries(words).some(([word, text]) => isSlipFor(setting, word, text)),
    );
    if (slipped && slipped.settings[key] === undefined)
      notices.push(
        printable(
          `The comment in ${slipped.label} has a word like "${flag}", but not that word, so ${flag} ${played} is played.`,
        ),
      );
  }
  const fallback = (game.isBuiltin && choice.fallbackSettings) || {};
  const declared = orRefuse(resolveSettings(game.settings, [given, fallback]), `${printable(game.title)}: `);
  notices.push(...remarkOnLeague(game, declared));
  return game.takesAnySetting ? { ...given, ...declared } : declared;
}
