import * as vscode from 'vscode';
import type { Game } from '../../core/game';
import type { Settings, SettingValue } from '../../core/settings';
import type { Memory } from '../memory';
import { answered } from '../notify';

/**
 * The game's settings: what `given` says, else what the user chose before, else their answer now, which is
 * remembered. With `again`, every setting that has choices is asked for.
 */
export async function pickSettings(
  game: Game,
  memory: Memory,
  given: Settings,
  again = false,
): Promise<Settings> {
  const settings: Record<string, SettingValue> = {};
  const known = { ...memory.settingsOf(game.id), ...given };
  for (const { key, title, values, default: usual } of game.settings) {
    settings[key] = known[key] ?? usual;
    if ('min' in values || (key in known && !again)) continue;
    const items = values.map((choice) => ({
      ...choice,
      description: key in known && String(choice.value) === String(known[key]) ? 'current' : undefined,
    }));
    const options = {
      title: `${game.title}: ${title}`,
      placeHolder: 'Showdown remembers this for the workspace',
    };
    const { value } = await answered(vscode.window.showQuickPick(items, options));
    settings[key] = value;
    memory.rememberSettings(game.id, { [key]: value });
  }
  return settings;
}
