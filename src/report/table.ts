import { printable } from '../core/text';

/** Columns two spaces apart. Those in `left` are text, and the rest numbers. */
export function tableLines(
  rows: readonly (readonly (string | number)[])[],
  left: readonly number[],
): string[] {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell))));
  const widths = cells[0]!.map((_, column) => Math.max(...cells.map((row) => row[column]!.length)));
  return cells.map((row) =>
    row
      .map((cell, column) =>
        left.includes(column) ? cell.padEnd(widths[column]!) : cell.padStart(widths[column]!),
      )
      .join('  ')
      .trimEnd(),
  );
}

/** A spreadsheet would run text that starts like a formula, so such text gets an apostrophe first. */
export function csvOf(rows: readonly (readonly (string | number)[])[]): string {
  const field = (cell: string | number): string => {
    if (typeof cell === 'number') return String(cell);
    const text = printable(cell).replace(/^\s*[=+\-@]/, "'$&");
    return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return rows.map((row) => `${row.map(field).join(',')}\r\n`).join('');
}
