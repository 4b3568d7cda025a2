import { basename, extname } from 'node:path';
import { BASH } from './bash/language';
import { C, CPP } from './c/language';
import { CSHARP } from './csharp/language';
import { GO } from './go/language';
import { JAVA } from './java/language';
import { JAVASCRIPT, TYPESCRIPT } from './javascript/language';
import { KOTLIN } from './kotlin/language';
import type { Language } from './language';
import { PYTHON } from './python/language';
import { RUBY } from './ruby/language';
import { RUST } from './rust/language';

/** Where two could be meant, the earlier is. */
export const LANGUAGES: readonly Language[] = [
  JAVASCRIPT,
  TYPESCRIPT,
  PYTHON,
  BASH,
  RUBY,
  C,
  CPP,
  RUST,
  GO,
  JAVA,
  KOTLIN,
  CSHARP,
];

export function languageOfPath(languages: readonly Language[], path: string): Language | undefined {
  const extension = extname(path).toLowerCase();
  return languages.find(({ extensions }) => extensions.includes(extension));
}

/** The language that someone means by this name, in any case. */
export function languageCalled(name: string): Language | undefined {
  const wanted = name.toLowerCase();
  return LANGUAGES.find(({ id, title, aliases = [] }) =>
    [id, title.toLowerCase(), ...aliases].includes(wanted),
  );
}

export function isManifestOf({ manifest }: Language, path: string): boolean {
  return manifest !== undefined && new RegExp(`^(?:${manifest})$`).test(basename(path));
}

export function interprets({ interpreter }: Language, program: string): boolean {
  return (
    interpreter !== undefined && new RegExp(`^(?:${interpreter})(?:\\.exe)?$`, 'i').test(basename(program))
  );
}

/** Fills in a word list. A word that is only a placeholder may become any number of words. */
export function expand(
  words: readonly string[],
  values: Readonly<Record<string, readonly string[]>>,
): string[] {
  const lookUp = (name: string): readonly string[] | undefined =>
    Object.hasOwn(values, name) ? values[name] : undefined;
  return words.flatMap(
    (word) =>
      lookUp(/^\{(\w+)\}$/.exec(word)?.[1] ?? '') ??
      word.replace(/\{(\w+)\}/g, (whole, name: string) => lookUp(name)?.join(' ') ?? whole),
  );
}
