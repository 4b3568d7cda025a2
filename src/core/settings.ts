import * as z from 'zod/mini';
import { fail, ok, type Result } from './result';
import { listOf, quote } from './text';

export type SettingValue = string | number;

/** A game's options for one match, by key. */
export type Settings = Readonly<Record<string, SettingValue>>;

export const settingsSchema = z.record(z.string(), z.union([z.string(), z.number()]));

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
  /** The editor asks for a setting with choices; one with a range keeps its default. */
  readonly values: readonly Choice[] | { readonly min: number; readonly max: number };
  /** As reports name it, such as "league 2". */
  describe(value: SettingValue): string;
  /** Why the value cannot go with the other settings, if so. */
  conflict?(settings: Settings): string | undefined;
}

export function parseSetting(setting: Setting, given: SettingValue): Result<SettingValue> {
  const text = String(given);
  const { values } = setting;
  if ('min' in values) {
    const value = Number(text);
    return /^\d+$/.test(text) && value >= values.min && value <= values.max
      ? ok(value)
      : fail(
          `${setting.flag} must be a whole number from ${values.min} to ${values.max}, not ${quote(text)}.`,
        );
  }
  const choice = values.find(({ value }) => String(value) === text.toLowerCase());
  if (choice) return ok(choice.value);
  const allowed = values.map(({ value }) => String(value));
  return fail(`${setting.flag} must be ${listOf(allowed, 'or')}, not ${quote(text)}.`);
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
  return settings.map((setting) => setting.describe(values[setting.key] ?? setting.default));
}
