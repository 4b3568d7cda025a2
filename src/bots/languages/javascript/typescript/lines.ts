// Lays compiled code out on the lines of its source, so that traces and debuggers need no source map.
import { decode } from '@jridgewell/sourcemap-codec';
import ts from 'typescript';

/** Where a line break would change the meaning. */
const JOINED_BEFORE = /^(?:\+\+|--|=>)/;
const JOINED_AFTER = /\b(?:return|throw|yield|break|continue|async)\s*$/;
const IMPORT_META = 'importMeta_';

interface Anchor {
  offset: number;
  line: number;
}

/** The most of them that are in order. The rest are of code that the compiler has moved, such as a field's first value. */
function inOrder(anchors: readonly Anchor[]): Anchor[] {
  const ends: number[] = [];
  const before = anchors.map(({ line }, index) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (anchors[ends[middle]!]!.line <= line) low = middle + 1;
      else high = middle;
    }
    ends[low] = index;
    return ends[low - 1];
  });
  const kept: Anchor[] = [];
  for (let index = ends.at(-1); index !== undefined; index = before[index]) kept.push(anchors[index]!);
  return kept.reverse();
}

/**
 * The code with its own line breaks as spaces, but for those in a string. The compiler has written every semicolon.
 * CommonJS has no `import.meta`, so that becomes a name of the same length, which whoever runs the code defines.
 */
function flattened(source: ts.SourceFile): string {
  const units = source.text
    .replace(/^#!.*/, (line) => ' '.repeat(line.length))
    .replace(/[\r\n]/g, ' ')
    .split('');
  const visit = (node: ts.Node): void => {
    if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node))
      for (let at = node.getStart(source); at < node.end; at++) units[at] = source.text[at]!;
    if (ts.isMetaProperty(node) && node.keywordToken === ts.SyntaxKind.ImportKeyword)
      units.splice(node.getStart(source), IMPORT_META.length, ...IMPORT_META.split(''));
    ts.forEachChild(node, visit);
  };
  visit(source);
  return units.join('');
}

export function onSourceLines(emitted: string, map: string): string {
  const source = ts.createSourceFile(
    'out.js',
    emitted.replace(/\/\/# sourceMappingURL=.*\s*$/, ''),
    ts.ScriptTarget.Latest,
  );
  const starts = source.getLineStarts();
  const anchors = decode((JSON.parse(map) as { mappings: string }).mappings).flatMap((segments, row) =>
    segments.flatMap(([column, , line]) =>
      line === undefined ? [] : { offset: starts[row]! + column, line },
    ),
  );
  const code = flattened(source);
  const pieces: string[] = [];
  let [from, current] = [0, 0];
  for (const { offset, line } of inOrder(anchors)) {
    const piece = code.slice(from, offset);
    pieces.push(piece);
    current += piece.split('\n').length - 1;
    from = offset;
    if (line <= current || JOINED_BEFORE.test(code.slice(offset, offset + 20).trimStart())) continue;
    if (JOINED_AFTER.test(code.slice(Math.max(0, offset - 20), offset))) continue;
    pieces.push('\n'.repeat(line - current));
    current = line;
  }
  return pieces.join('') + code.slice(from);
}
