import { fail, ok, type Result } from './result';
import { listOf, quote } from './text';

export type SettingValue = string | number;

/** A game's options for one match, by key. */
export type Settings = Readonly<Record<string, SettingValue>>;

export interface Choice {
  readonly value: SettingValue;
  readonly label: string;
  readonly detail: string;
}

/** One option of a game. Flags, pickers and `showdown:` comments are all derived from it. */
export interface Setting {
  /** In JSON. */
  readonly key: string;
  /** After `--`, and in a `showdown:` comment. */
  readonly flag: string;
  readonly title: string;
  readonly default: SettingValue;
  /** The editor asks for a setting with choices; any other keeps its default. */
  readonly choices?: readonly Choice[];
  /** Of whole numbers. Beside it, choices are only the usual ones. With neither this nor choices, any value of the default's type will do. */
  readonly range?: { readonly min: number; readonly max: number };
  /** As reports name it, with `{}` for the value. */
  readonly shown: string;
  /** Why the value cannot go with the other settings, if so. */
  conflict?(settings: Settings): string | undefined;
}

/** A setting of which nothing is known but its name and one value. */
export function plainSetting(key: string, value: SettingValue): Setting {
  return { key, flag: key, title: key, default: value, shown: `${key} {}` };
}

export function parseSetting(
  { flag, choices, range, default: usual }: Setting,
  given: SettingValue,
): Result<SettingValue> {
  const text = String(given);
  const refuse = (wanted: string): Result<never> => fail(`${flag} must be ${wanted}, not ${quote(text)}.`);
  if (choices && !range) {
    const choice = choices.find(({ value }) => String(value).toLowerCase() === text.toLowerCase());
    return choice
      ? ok(choice.value)
      : refuse(
          listOf(
            choices.map(({ value }) => String(value)),
            'or',
          ),
        );
  }
  if (typeof usual === 'string') return ok(text);
  const value = text.trim() === '' ? NaN : Number(text);
  if (!range) return Number.isFinite(value) ? ok(value) : refuse('a number');
  return /^-?\d+$/.test(text) && value >= range.min && value <= range.max
    ? ok(value)
    : refuse(`a whole number from ${range.min} to ${range.max}`);
}

/** Each setting from the first source that has it, else its default. */
export function resolveSettings(
  settings: readonly Setting[],
  sources: readonly Settings[],
): Result<Settings> {
  const resolved: Record<string, SettingValue> = {};
  for (const setting of settings) {
    const given = sources.map((source) => source[setting.key]).find((value) => value !== undefined);
    const parsed = parseSetting(setting, given ?? setting.default);
    if (!parsed.ok) return parsed;
    resolved[setting.key] = parsed.value;
  }
  const conflict = settings.map((setting) => setting.conflict?.(resolved)).find(Boolean);
  return conflict ? fail(conflict) : ok(resolved);
}

export function describeSettings(settings: readonly Setting[], values: Settings): string[] {
  return settings.map((setting) =>
    setting.shown.replace('{}', () => String(values[setting.key] ?? setting.default)),
  );
}
