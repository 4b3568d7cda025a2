// A library becomes a module of the program, so every path into it or within it has to say so.
import type { Token } from '../../source/source-file';
import { type Edit, edited } from '../../bundle/bundler';
import { closing, endOf, tokensOf, valueOf } from './bundle-tokens';

export interface Crate {
  /** The module that it becomes. The program has none. */
  module?: string;
  text: string;
  features: readonly string[];
  /** The user's libraries, by what it calls them. */
  uses: Map<string, Crate>;
}

const BEFORE_PATH = /^(?:use|as|in|impl|for|dyn|mut|const|return|if|else|match|while|let|where|break)$/;

/** The names of the macros that it defines, by the index of their tokens. */
function macrosIn(tokens: readonly Token[]): { at: number; name: string; isExported: boolean }[] {
  return tokens.flatMap(({ text }, at) => {
    if (text !== 'macro_rules' || tokens[at + 1]?.text !== '!') return [];
    const item = tokens.slice(0, at).findLastIndex((token) => /^[;{}]$/.test(token.text));
    const isExported = tokens.slice(item + 1, at).some((token) => token.text === 'macro_export');
    return { at: at + 2, name: tokens[at + 2]!.text, isExported };
  });
}

function exportsOf({ text, module }: Crate): string[] {
  const macros = module === undefined ? [] : macrosIn(tokensOf(text));
  return [...new Set(macros.filter(({ isExported }) => isExported).map(({ name }) => name))];
}

export function rehomed(crate: Crate): string {
  const { module, text: source, features, uses } = crate;
  const tokens = tokensOf(source);
  const word = (at: number): string => tokens[at]?.text ?? '';
  const edits: Edit[] = [];
  const replace = (first: number, last: number, text: string): number => {
    edits.push({ start: tokens[first]!.start, end: endOf(tokens[last]!), text });
    return last;
  };
  // An exported macro lands in the root, among the program's own names. So it is renamed, and called by its path.
  const own = macrosIn(tokens);
  const homes = new Map<string, string>();
  for (const library of uses.values())
    if (tokens.some(({ text }) => text === 'macro_use'))
      for (const name of exportsOf(library)) homes.set(name, library.module!);
  for (const { name } of own) homes.delete(name);
  for (const name of exportsOf(crate)) homes.set(name, module!);

  let [groupEnd, cfgEnd] = [-1, -1];
  for (let at = 0; at < tokens.length; at++) {
    const [before, text, after] = [word(at - 1), word(at), word(at + 1)];
    const library = uses.get(text === 'extern' && after === 'crate' ? word(at + 2) : text);
    if (text === '{' && before === '::') groupEnd = Math.max(groupEnd, closing(tokens, at));
    if (/^cfg(?:_attr)?$/.test(text) && /^[(!]$/.test(after))
      cfgEnd = closing(tokens, at + (after === '!' ? 2 : 1));

    if (text === 'feature' && after === '=' && at < cfgEnd) {
      at = replace(at, at + 2, features.includes(valueOf(word(at + 2)) ?? '') ? 'all()' : 'any()');
    } else if (
      module &&
      text + after + word(at + 2) === '#![' &&
      /^(?:deny|forbid|no_std)$/.test(word(at + 3))
    ) {
      // What the program does not call is dead code now.
      at = replace(at, closing(tokens, at + 2), '');
    } else if (library && text === 'extern') {
      const alias = word(at + 3) === 'as' ? word(at + 4) : '_';
      at = replace(at, at + (word(at + 3) === 'as' ? 4 : 2), `use crate::${library.module!} as ${alias}`);
    } else if (library && at > groupEnd && before !== '.' && before !== '$') {
      const isGlobal = before === '::' && (BEFORE_PATH.test(word(at - 2)) || !/[\w>]$/.test(word(at - 2)));
      const path = `crate::${library.module!}`;
      if (before === '::' && !isGlobal) continue;
      if (after === '::' && word(at + 2) !== '<') replace(isGlobal ? at - 1 : at, at, path);
      else if (before === 'use') replace(at, at, after === 'as' ? path : `${path} as ${text}`);
      if (after + word(at + 2) + word(at + 3) === '::{self' && word(at + 4) !== 'as')
        replace(at + 3, at + 3, `self as ${text}`);
    } else if (module && text === 'crate' && before !== 'extern' && (after === '::' || before === 'use')) {
      replace(at, at, `crate::${module}`);
    } else if (module && own.some((macro) => macro.at === at && macro.isExported)) {
      replace(at, at, `${module}_${text}`);
    } else if (
      homes.has(text) &&
      after === '!' &&
      /^[([{]$/.test(word(at + 2)) &&
      !/^(?:::|\$)$/.test(before)
    ) {
      replace(at, at, `crate::${homes.get(text)!}::${text}`);
    }
  }
  const text = edited(source, edits).trimEnd();
  if (module === undefined) return `${text}\n`;
  const macros = exportsOf(crate).map((name) => `pub use crate::${module}_${name} as ${name};\n`);
  return `#[allow(unused)]\npub mod ${module} {\n${text}\n${macros.join('')}}\n`;
}
