// A profile, in words and tables.
import { tellProfile, tellShare } from '../core/profile';
import { printable, shorten } from '../core/text';
import type { ProfileReport } from './documents';

const MAX_ROWS = 12;

export function profileText(
  report: ProfileReport,
  shown: (file: string) => string,
  textAt: (file: string, line: number) => string,
): string {
  const table = (rows: string[][]): string[] => {
    const width = Math.max(...rows.map(([, middle]) => middle!.length));
    return rows.map(([share, middle, last]) =>
      printable(`${share!.padStart(5)}  ${middle!.padEnd(width)}  ${last!}`),
    );
  };
  return [
    printable(tellProfile(report)),
    '',
    ...table(
      report.functions
        .slice(0, MAX_ROWS)
        .map(({ share, name, file }) => [tellShare(share), shorten(name, 60), shown(file)]),
    ),
    '',
    ...table(
      report.lines
        .slice(0, MAX_ROWS)
        .map(({ share, file, line }) => [
          tellShare(share),
          `${shown(file)}:${line}`,
          shorten(textAt(file, line).trim(), 80),
        ]),
    ),
    ...(report.warnings ?? []).flatMap((warning) => ['', warning]),
  ].join('\n');
}
