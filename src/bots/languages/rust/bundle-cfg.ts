// A bundle is built with no features and no tests. So what depends on those is settled here, and what depends on the
// machine is left to the site.
import { type Edit, edited } from '../../bundle/bundler';
import { endOf } from '../../bundle/squeeze';
import type { Token } from '../../source/source-file';
import { closing, tokensOf, valueOf } from './bundle-tokens';

const NEVER = /^(?:test|doc|doctest|clippy|miri)$/;
const ITEM =
  /^(?:mod|fn|use|impl|struct|enum|union|trait|const|static|type|macro_rules|extern|unsafe|async)$/;

/** Of the condition that starts at `at`. Undefined if only the compiler can tell. */
function truthOf(tokens: readonly Token[], at: number, features: readonly string[]): boolean | undefined {
  const word = tokens[at]?.text ?? '';
  if (word === 'feature') return features.includes(valueOf(tokens[at + 2]?.text) ?? '');
  if (tokens[at + 1]?.text !== '(') return NEVER.test(word) ? false : undefined;
  const parts: (boolean | undefined)[] = [];
  for (let [part, end] = [at + 2, closing(tokens, at + 1)]; part < end; part++) {
    parts.push(truthOf(tokens, part, features));
    while (part < end && tokens[part]!.text !== ',')
      part = tokens[part]!.text === '(' ? closing(tokens, part) : part + 1;
  }
  if (word === 'not') return parts[0] === undefined ? undefined : !parts[0];
  const decisive = word === 'any';
  return parts.includes(decisive) ? decisive : parts.includes(undefined) ? undefined : !decisive;
}

/** The index of the last token of the item whose attributes start at `at`. Undefined if they are not an item's. */
function itemEnd(tokens: readonly Token[], at: number): number | undefined {
  const word = (index: number): string => tokens[index]?.text ?? '';
  while (word(at) === '#') at = closing(tokens, at + 1) + 1;
  if (word(at) === 'pub') at = word(at + 1) === '(' ? closing(tokens, at + 1) + 1 : at + 1;
  if (!ITEM.test(word(at)) || /^[{:,]$/.test(word(at + 1)) || word(at + 1) === '|') return undefined;
  const hasValue =
    /^(?:use|const|static|type)$/.test(word(at)) && !/^(?:fn|unsafe|async|extern)$/.test(word(at + 1));
  for (; at < tokens.length; at++) {
    const isBody = word(at) === '{' && !hasValue && !/^[<,]$/.test(word(closing(tokens, at) + 1));
    if (/^[([{]$/.test(word(at))) at = closing(tokens, at);
    if (isBody || word(at) === ';') return at;
  }
  return undefined;
}

/** The index of the first of the attributes that stand before `at`, or `at` itself. */
export function attributesBefore(tokens: readonly Token[], at: number): number {
  let first = at;
  for (let [index, depth] = [at - 1, 0]; index > 0 && (depth > 0 || tokens[index]!.text === ']'); index--) {
    depth += tokens[index]!.text === ']' ? 1 : tokens[index]!.text === '[' ? -1 : 0;
    if (depth > 0) continue;
    if (tokens[--index]!.text !== '#') break;
    first = index;
  }
  return first;
}

/** Without the items that are never compiled, and with `all()` or `any()` for each feature. */
export function settled(source: string, features: readonly string[]): string {
  const tokens = tokensOf(source);
  const word = (at: number): string => tokens[at]?.text ?? '';
  const edits: Edit[] = [];
  let cfgEnd = -1;
  for (let at = 0; at < tokens.length; at++) {
    const isOff =
      word(at) + word(at + 1) + word(at + 2) === '#[cfg' && truthOf(tokens, at + 4, features) === false;
    const last = isOff ? itemEnd(tokens, at) : undefined;
    if (last !== undefined) {
      const first = attributesBefore(tokens, at);
      // Its documentation goes with it, as that would have nothing to describe.
      const before = source.slice(first > 0 ? endOf(tokens[first - 1]!) : 0, tokens[first]!.start);
      const documented = before.search(/\/\/\/(?!\/)|\/\*\*(?![*/])/);
      const start = tokens[first]!.start - (documented < 0 ? 0 : before.length - documented);
      while (edits.length > 0 && edits.at(-1)!.start >= start) edits.pop();
      edits.push({ start, end: endOf(tokens[(at = last)]!), text: '' });
    } else if (/^cfg(?:_attr)?$/.test(word(at)) && /^[(!]$/.test(word(at + 1))) {
      cfgEnd = closing(tokens, at + (word(at + 1) === '!' ? 2 : 1));
    } else if (at < cfgEnd && word(at) === 'feature' && word(at + 1) === '=') {
      const text = truthOf(tokens, at, features) ? 'all()' : 'any()';
      edits.push({ start: tokens[at]!.start, end: endOf(tokens[(at += 2)]!), text });
    }
  }
  return edited(source, edits);
}
