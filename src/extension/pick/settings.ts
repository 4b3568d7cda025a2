import * as vscode from 'vscode';
import { type GameInfo, leagueSettingOf, nameOfGame } from '../../core/game';
import { orRefuse } from '../../core/result';
import { parseSetting, type Setting, type Settings, type SettingValue } from '../../core/settings';
import { listOf } from '../../core/text';
import type { Memory } from '../memory';
import { answered, inert } from '../notify';

/** A built-in game's numbers are for experiments, on the command line. */
const isAsked = (game: GameInfo, { choices }: Setting): boolean =>
  choices !== undefined || game.file !== undefined;

/** The row that leads to `pickSettings`, if the game has any to ask for. */
export function changeItem(game: GameInfo): vscode.QuickPickItem | undefined {
  const titles = game.settings.filter((setting) => isAsked(game, setting)).map(({ title }) => title);
  return titles.length > 0 ? { label: `$(gear) Change ${inert(listOf(titles, 'or'))}…` } : undefined;
}

async function askSetting(
  game: GameInfo,
  setting: Setting,
  current: SettingValue | undefined,
): Promise<SettingValue> {
  const title = inert(`${game.title}: ${setting.title}`);
  const placeHolder = 'Showdown remembers this for the workspace';
  if (setting.choices) {
    const items = setting.choices.map((choice) => ({
      ...choice,
      label: inert(choice.label),
      description: String(choice.value) === String(current) ? 'current' : undefined,
    }));
    // Its choices may be only those that it names.
    const other = setting.range ? [{ label: `Another ${setting.title}…`, value: undefined }] : [];
    const { value } = await answered(
      vscode.window.showQuickPick([...items, ...other], { title, placeHolder }),
    );
    if (value !== undefined) return value;
  }
  const validateInput = (text: string): string | undefined => {
    const parsed = parseSetting(setting, text.trim());
    return parsed.ok ? undefined : inert(parsed.error);
  };
  const options = { title, prompt: placeHolder, value: String(current), validateInput };
  return orRefuse(parseSetting(setting, (await answered(vscode.window.showInputBox(options))).trim()));
}

/**
 * The game's settings: what `given` says, else what the user chose before, else their answer now, which is
 * remembered. A user's game starts with its defaults, unasked. With `again`, every setting is asked for.
 */
export async function pickSettings(
  game: GameInfo,
  memory: Memory,
  given: Settings,
  again = false,
): Promise<Settings> {
  const settings: Record<string, SettingValue> = {};
  const name = nameOfGame(game);
  const remembered = memory.settingsOf(name);
  for (const setting of game.settings) {
    const { key } = setting;
    // The game may have been edited since.
    const still =
      key in remembered && parseSetting(setting, remembered[key]!).ok ? remembered[key] : undefined;
    const known = given[key] ?? still ?? (game.file === undefined ? undefined : setting.default);
    settings[key] = known ?? setting.default;
    if (!isAsked(game, setting) || (known !== undefined && !again)) continue;
    settings[key] = await askSetting(game, setting, known);
    // A default that was only confirmed is left to the game, where an edit may change it.
    if (game.file === undefined || settings[key] !== known)
      memory.rememberSettings(name, { [key]: settings[key] });
  }
  return settings;
}

/** For a game that is not built in. The one that is in use comes first. Undefined if the game has no leagues. */
export async function askLeague(game: GameInfo, memory: Memory, title: string): Promise<number | undefined> {
  const setting = leagueSettingOf(game);
  if (game.file === undefined || !setting?.choices) return undefined;
  const current = Number(memory.settingsOf(nameOfGame(game)).league ?? setting.default);
  const items = [...new Set([current, ...setting.choices.map(({ value }) => Number(value))])].map(
    (league) => ({
      label: `League ${league}`,
      description: [
        league === current && 'current',
        setting.choices!.find(({ value }) => value === league)?.detail,
      ]
        .filter(Boolean)
        .join(' · '),
      league,
    }),
  );
  const options = { title: inert(`${title}: ${game.title}`), placeHolder: 'Choose the league' };
  return (await answered(vscode.window.showQuickPick(items, options))).league;
}
