import { relative } from 'node:path';
import { SourceFile } from '../bots/source/source-file';
import { printable, shorten } from '../core/text';
import { type CountedViolation, type SourceLocation, tellCounted } from '../core/violation';
import { isInside } from '../storage/files';
import type { Style } from './style';

const COLOURS = { error: 'red', warning: 'yellow', info: 'cyan' } as const;
const MAX_EXCERPT = 160;

export interface View {
  style: Style;
  /** Paths below this folder are shown relative to it. */
  cwd: string;
  /** Whether to quote the source. A replay from elsewhere must not make us print our own files. */
  excerpts: boolean;
}

function excerptOf({ file, line, column, endColumn = column + 1 }: SourceLocation, style: Style): string[] {
  const text = SourceFile.read(file, 'generic')?.text.split(/\r?\n/)[line - 1]?.replaceAll('\t', ' ');
  if (!text || endColumn > MAX_EXCERPT) return [];
  const width = (to: number): number => printable(text.slice(0, to - 1)).length;
  const carets = ' '.repeat(width(column)) + '^'.repeat(Math.max(1, width(endColumn) - width(column)));
  const gutter = `  ${line} | `;
  return [style('dim', gutter) + printable(shorten(text, MAX_EXCERPT)), ' '.repeat(gutter.length) + carets];
}

/** `file:line:column: severity code: message`, as compilers write it. A bot with no source is named instead. */
export function violationLines(
  counted: CountedViolation,
  bot: string,
  { style, cwd, excerpts }: View,
): string[] {
  const { location, placedBy, severity, code } = counted.violation;
  const file = location && (isInside(cwd, location.file) ? relative(cwd, location.file) : location.file);
  const place = location ? `${file!}:${location.line}:${location.column}` : bot;
  const kind = style(COLOURS[severity], printable(`${severity} ${code}`));
  const heading = `${style('bold', printable(place))}: ${kind}: ${printable(tellCounted(counted))}`;
  return [heading, ...(excerpts && location && placedBy !== 'guess' ? excerptOf(location, style) : [])];
}
