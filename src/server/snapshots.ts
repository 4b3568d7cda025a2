// Violations with the sources that they were placed in, and where those places are now.
import { followLines, linesOf } from '../core/edits';
import type { SourceLocation } from '../core/violation';
import { type Documents, uriOf } from './documents';
import type { PublishedViolation } from './published';
import type { SavedRun } from './saved-problems';

/** A file as it was when a run's violations were placed in it, and where each of its lines is now. */
export interface Snapshot {
  file: string;
  /** Undefined if it could not be read: its places are then left as they are. */
  lines: string[] | undefined;
  places?: (number | undefined)[];
}

export interface Entry {
  report: PublishedViolation;
  location: SourceLocation;
  /** By URI. The entries of one run share them. */
  snapshots: Map<string, Snapshot>;
  ofBatch?: boolean;
}

export function update(snapshot: Snapshot, documents: Documents): void {
  if (snapshot.lines)
    snapshot.places = followLines(snapshot.lines, linesOf(documents.current(uriOf(snapshot.file)) ?? ''));
}

/** For the violations of one run. Those with no place are left out. */
export function entriesOf(reports: readonly PublishedViolation[], documents: Documents): Entry[] {
  const snapshots = new Map<string, Snapshot>();
  return reports.flatMap((report) => {
    const { location, printedAt = location } = report.violation;
    if (!location) return [];
    for (const { file } of [location, printedAt!]) {
      const uri = uriOf(file);
      if (snapshots.has(uri)) continue;
      const text = report.texts?.[file] ?? documents.saved(uri);
      const snapshot = { file, lines: text === undefined ? undefined : linesOf(text) };
      snapshots.set(uri, snapshot);
      update(snapshot, documents);
    }
    return { report, location, snapshots };
  });
}

export function runsOf(entries: readonly Entry[]): SavedRun[] {
  return [...new Set(entries.map(({ snapshots }) => snapshots))].map((run) => ({
    reports: entries
      .filter(({ snapshots }) => snapshots === run)
      .map(({ report: { violation, count, replay, bot } }) => ({
        // A game's own error has seat -1, which no stored violation may. With no replay to lead to, it needs none.
        violation: { ...violation, seat: Math.max(0, violation.seat) },
        count,
        replay,
        bot,
      })),
    texts: Object.fromEntries(
      [...run.values()].flatMap(({ file, lines }) => (lines ? [[file, lines.join('\n')]] : [])),
    ),
  }));
}

/** Undefined once its line has been edited. */
export function follow(location: SourceLocation, { places }: Snapshot): SourceLocation | undefined {
  const line = places ? places[location.line - 1] : location.line - 1;
  return line === undefined ? undefined : { ...location, line: line + 1 };
}

/** For a line that has been edited: the start of what stands in its stead. */
export function followRoughly({ file, line }: SourceLocation, { places = [] }: Snapshot): SourceLocation {
  const above = places.slice(0, line - 1).findLastIndex((place) => place !== undefined);
  const below = places.slice(line).find((place) => place !== undefined) ?? Infinity;
  const first = (places[above] ?? -1) + 1;
  return { file, line: Math.max(first, Math.min(first + line - above - 2, below - 1)) + 1, column: 1 };
}
