// C's and C++'s tokens, as the preprocessor sees them.
import { endOf, squeezed } from '../../bundle/squeeze';
import type { Token } from '../../source/source-file';

const TOKEN = new RegExp(
  [
    /\/\/(?:\\\n|.)*|\/\*[^]*?\*\/|\\\n/,
    /(?:u8|[uUL])?R"(?<fence>[^(\s]*)\([^]*?\)\k<fence>"\w*/,
    /(?:u8|[uUL])?(?:"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\.)*')\w*/,
    /\.?\d(?:[eEpP][+-]|'\w|[\w.])*/,
    /[\w$\x80-\uffff]+|::|->|\n|\S/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

export interface CToken extends Token {
  line: number;
  /** The `#` of the directive that it is in. */
  directive?: CToken;
}

export interface Directive {
  /** Such as `include`. */
  name: string;
  /** From its `#` on. */
  tokens: CToken[];
}

export const isName = (text: string): boolean => /^[a-zA-Z_$][\w$]*$/.test(text);

/** Without comments. */
export function tokensOf(source: string): CToken[] {
  const tokens: CToken[] = [];
  let [line, isFirst] = [1, true];
  let directive: CToken | undefined;
  for (const { 0: text, index: start } of source.matchAll(TOKEN)) {
    if (text === '\n') {
      [isFirst, directive] = [true, undefined];
    } else if (!/^(?:\/[/*]|\\\n)/.test(text)) {
      const token: CToken = { start, text, line };
      if (isFirst && text === '#') directive = token;
      token.directive = directive;
      tokens.push(token);
      isFirst = false;
    }
    if (text.includes('\n')) line += text.split('\n').length - 1;
  }
  return tokens;
}

export function wordsOf(source: string): string[] {
  return tokensOf(source).map(({ text }) => text);
}

export function directivesIn(tokens: readonly CToken[]): Directive[] {
  const directives: Directive[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.directive === token) directives.push({ name: tokens[index + 1]?.text ?? '', tokens: [] });
    if (token.directive) directives.at(-1)!.tokens.push(token);
  }
  return directives;
}

/** The macros that make a string of an argument, by themselves or through another. */
function quotingMacros(tokens: readonly CToken[]): Set<string> {
  const macros = directivesIn(tokens)
    .filter(({ name }) => name === 'define')
    .map((directive) => directive.tokens.slice(2).map(({ text }) => text));
  const quoting = new Set(['#']);
  for (let size = 0; size < quoting.size;) {
    size = quoting.size;
    for (const [name = '', ...body] of macros) if (body.some((word) => quoting.has(word))) quoting.add(name);
  }
  return quoting;
}

export function shrinkC(source: string): string {
  const tokens = tokensOf(source);
  const quoting = quotingMacros(tokens);
  /** How deep the brackets are, in the arguments of such a macro. There, a space is a part of the string. */
  let depth = 0;
  return squeezed(source, tokens, (index) => {
    const [before, token] = [tokens[index - 1], tokens[index]!];
    if (!before) return undefined;
    const isQuoted = depth > 0;
    if (token.text === '(' && (isQuoted || quoting.has(before.text))) depth++;
    if (token.text === ')' && isQuoted) depth--;
    if (before.directive !== token.directive) return '\n';
    if (!token.directive && !isQuoted) return undefined;
    return /^(?:\\\n)*$/.test(source.slice(endOf(before), token.start)) ? '' : ' ';
  });
}
