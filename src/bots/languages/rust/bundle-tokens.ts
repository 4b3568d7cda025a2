import { endOf, squeezed } from '../../bundle/squeeze';
import type { Token } from '../../source/source-file';

const TOKEN =
  /\/\/.*|\/\*|[bc]?r(#*)"[^]*?"\1|[bc]?"(?:[^"\\]|\\[^])*"|b?'(?:[^'\\]|\\[^][^']*)'|(?:r#|')?[\p{XID_Continue}]+|::|\S/gu;

/** Without comments, which may be nested. */
export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  const [pattern, edge] = [new RegExp(TOKEN), /\/\*|\*\//g];
  for (let match; (match = pattern.exec(source));) {
    const { 0: text, index: start } = match;
    if (text === '/*') {
      edge.lastIndex = pattern.lastIndex;
      for (let depth = 1; depth > 0;) depth += edge.exec(source)?.[0] === '/*' ? 1 : -1;
      pattern.lastIndex = edge.lastIndex || source.length;
    } else if (!text.startsWith('//')) {
      tokens.push({ start, text });
    }
  }
  return tokens;
}

export function shrinkRust(source: string): string {
  const tokens = tokensOf(source);
  // What `stringify!` makes of tokens goes by whether there is a space between them.
  const keepsSpaces = tokens.some(({ text }) => text === 'stringify');
  const hasGap = (at: number): boolean => at > 0 && endOf(tokens[at - 1]!) < tokens[at]!.start;
  return squeezed(source, tokens, (at) => (keepsSpaces && hasGap(at) ? ' ' : undefined));
}

/** The index of the bracket that closes the one at `open`. */
export function closing(tokens: readonly Token[], open: number): number {
  for (let [at, depth] = [open, 0]; at < tokens.length; at++) {
    const { text } = tokens[at]!;
    depth += /^[([{]$/.test(text) ? 1 : /^[)\]}]$/.test(text) ? -1 : 0;
    if (depth === 0) return at;
  }
  return tokens.length - 1;
}

/** Of a string that is a path or a name. Undefined for any other token. */
export function valueOf(text = ''): string | undefined {
  return /^r(#*)"([^]*)"\1$/.exec(text)?.[2] ?? /^"([^]*)"$/.exec(text)?.[1]?.replace(/\\(["\\])/g, '$1');
}

const escaped = (character: string): string =>
  /["\\]/.test(character) ? `\\${character}` : `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`;

export function stringLiteral(text: string): string {
  // The compiler refuses the marks that reorder text, and an editor may drop the others.
  const plain = text.replace(/["\\]|[^\n -~\x80-\uffff]/g, escaped);
  return `"${plain.replace(/[\p{Cf}\u2028\u2029\x80-\xa0]/gu, (one) => `\\u{${one.codePointAt(0)!.toString(16)}}`)}"`;
}

export function bytesLiteral(bytes: Buffer): string {
  return `b"${bytes.toString('latin1').replace(/["\\]|[^ -~]/g, escaped)}"`;
}
