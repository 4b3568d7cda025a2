import {
  type Diagnostic,
  DiagnosticSeverity,
  type Location,
  type PublishDiagnosticsParams,
} from 'vscode-languageserver';
import type { Source } from '../bots/source/source-file';
import { placed, SEVERITIES, type SourceLocation, tellCounted, violationKey } from '../core/violation';
import { EXPLAIN_COMMAND, SOURCE } from '../messages/actions';
import type { PlaceQuestion } from '../messages/diagnostics';
import { isInside } from '../storage/files';
import { cacheFolder } from '../storage/places';
import { type Rename, renamed } from '../storage/renames';
import { configDiagnostics } from './config-problems';
import { type Documents, rangeOf, uriOf } from './documents';
import type { PublishedViolation } from './published';
import type { SavedRun } from './saved-problems';
import { entriesOf, type Entry, follow, followRoughly, runsOf, update } from './snapshots';

const LEVELS = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
} as const;

/** Of runs whose diagnostics were replaced, this many violations can still be followed from their replays. */
const KEPT_ENTRIES = 2000;

/** A diagnostic as it stands now, and the source text that it underlines. */
export interface LiveDiagnostic {
  report: PublishedViolation;
  diagnostic: Diagnostic;
  text: string;
}

function placeOf(location: SourceLocation, { snapshots }: Entry): Location | undefined {
  const uri = uriOf(location.file);
  const now = follow(location, snapshots.get(uri)!);
  return now && { uri, range: rangeOf(now) };
}

function liveOf(entry: Entry): LiveDiagnostic | undefined {
  const { report, location, snapshots } = entry;
  const place = placeOf(location, entry);
  if (!place) return undefined;
  const { uri, range } = place;
  const { severity, code, printedAt } = report.violation;
  const apart = printedAt && (printedAt.file !== location.file || printedAt.line !== location.line);
  const printed = apart ? placeOf(printedAt, entry) : undefined;
  const diagnostic = {
    range,
    severity: LEVELS[severity],
    code,
    // A link to the file itself would open Markdown source, and could not name a heading.
    codeDescription: {
      href: `command:${EXPLAIN_COMMAND}?${encodeURIComponent(JSON.stringify([Object.hasOwn(SEVERITIES, code) ? code : 'invalid-output']))}`,
    },
    source: SOURCE,
    message: tellCounted({ ...report, violation: placed(report.violation) }),
    relatedInformation: printed && [{ location: printed, message: 'It was printed here.' }],
  };
  const line = snapshots.get(uri)!.lines?.[location.line - 1] ?? '';
  return { report, diagnostic, text: line.slice(range.start.character, range.end.character) };
}

/** What the latest runs found, kept in step with the user's edits. */
export class Diagnostics {
  private entries: Entry[] = [];
  /** Newest first. */
  private past: Entry[] = [];
  /** The URIs of the files that entries name. */
  private named = new Set<string>();
  /** Those of them that are deleted. A file may come back, as in a checkout. */
  private gone = new Set<string>();
  private save: ((runs: SavedRun[]) => unknown) | undefined;
  /** The path of each showdown.json that was refused, by URI. It is checked again as it changes. */
  private readonly configs = new Map<string, string>();
  private readonly renames: Rename[] = [];
  /** What each file was last sent, as JSON. */
  private readonly sent = new Map<string, string>();

  constructor(
    private readonly documents: Documents,
    private readonly send: (params: PublishDiagnosticsParams) => void,
  ) {
    documents.onChange((uri) => this.changed(uri));
  }

  /** Takes up what an earlier server saved, and saves each change from now on. */
  restore(runs: readonly SavedRun[], save: (runs: SavedRun[]) => unknown): void {
    this.save = save;
    this.setRuns(runs);
  }

  private setRuns(runs: readonly SavedRun[]): void {
    const reportsOf = ({ reports, texts }: SavedRun): PublishedViolation[] =>
      reports.map((report) => ({ ...report, texts }));
    this.set(runs.flatMap((run) => entriesOf(reportsOf(run), this.documents)));
  }

  /**
   * After a run of `bots`, in place of theirs and of the game's. Those of a revision go too, as no edit can mend
   * them.
   */
  replace(reports: readonly PublishedViolation[], bots: readonly { source?: Source }[] = []): void {
    const played = [...bots.map(({ source }) => source?.file), ...reports.map(({ bot }) => bot)];
    const others = this.entries.filter(
      ({ report: { bot } }) => bot !== undefined && !played.includes(bot) && !isInside(cacheFolder(), bot),
    );
    this.set([...entriesOf(reports, this.documents), ...others]);
  }

  /** In place of one bot's. `files` are its sources, first file first. */
  replaceOfBot(files: readonly string[], reports: readonly PublishedViolation[]): void {
    const others = this.entries.filter(({ report: { bot }, location }) =>
      bot === undefined ? !files.includes(location.file) : bot !== files[0],
    );
    this.set([...entriesOf(reports, this.documents), ...others]);
  }

  /** Takes the diagnostics of files that the user has renamed or moved along with them. */
  rename(renames: readonly Rename[]): void {
    this.renames.push(...renames);
    const moved = (path: string): string => renamed(renames, path);
    const place = (location?: SourceLocation): SourceLocation | undefined =>
      location && { ...location, file: moved(location.file) };
    const runs = runsOf(this.entries).map(({ reports, texts }) => ({
      reports: reports.map(({ violation, bot, ...rest }) => ({
        ...rest,
        bot: bot && moved(bot),
        violation: {
          ...violation,
          location: place(violation.location),
          printedAt: place(violation.printedAt),
        },
      })),
      texts: Object.fromEntries(Object.entries(texts).map(([path, text]) => [moved(path), text])),
    }));
    this.setRuns(runs);
  }

  /** In place of the running batch's earlier ones. */
  replaceOfBatch(reports: readonly PublishedViolation[]): void {
    const entries = entriesOf(reports, this.documents).map((entry) => ({ ...entry, ofBatch: true }));
    this.entries = this.entries.filter(
      ({ ofBatch, report }) => !ofBatch || !reports.some(({ bot }) => bot === report.bot),
    );
    this.set([...this.entries, ...entries]);
  }

  watchConfig(path: string): void {
    this.configs.set(uriOf(path), path);
    this.publish();
  }

  /** Two bots that share a faulty module have one diagnostic between them. */
  live(uri: string): LiveDiagnostic[] {
    const found = new Map<string, LiveDiagnostic>();
    for (const entry of this.entries) {
      const live = uriOf(entry.location.file) === uri && !this.isOrphan(entry) && liveOf(entry);
      if (!live) continue;
      const line = live.diagnostic.range.start.line + 1;
      const key = violationKey({ ...entry.report.violation, location: { ...entry.location, line } });
      if (!found.has(key)) found.set(key, live);
    }
    return [...found.values()];
  }

  /** By the sources of its own match if those are known, else as its diagnostic has moved, else where it was. */
  follow({ location: was, code, replay }: PlaceQuestion): SourceLocation {
    const location = this.documents.exists(uriOf(was.file))
      ? was
      : { ...was, file: renamed(this.renames, was.file) };
    const uri = uriOf(location.file);
    const ofMatch = ({ report, snapshots }: Entry): boolean =>
      replay !== undefined && report.replay === replay && snapshots.has(uri);
    const same = ({ report, location: own }: Entry): boolean =>
      report.violation.code === code &&
      own.file === location.file &&
      own.line === location.line &&
      own.column === location.column;
    const entry = [...this.entries, ...this.past].find(ofMatch) ?? this.entries.find(same);
    const snapshot = entry?.snapshots.get(uri);
    if (!snapshot) return location;
    update(snapshot, this.documents);
    return follow(location, snapshot) ?? followRoughly(location, snapshot);
  }

  private set(entries: Entry[]): void {
    const kept = new Set(entries);
    this.past = [...this.entries.filter((entry) => !kept.has(entry)), ...this.past].slice(0, KEPT_ENTRIES);
    this.entries = entries;
    this.named = this.namedUris();
    this.findGone();
    this.save?.(runsOf(entries));
    this.publish();
  }

  private namedUris(): Set<string> {
    const bots = this.entries.flatMap(({ report: { bot } }) => (bot === undefined ? [] : uriOf(bot)));
    return new Set([...bots, ...this.entries.flatMap(({ snapshots }) => [...snapshots.keys()])]);
  }

  private findGone(): void {
    this.gone = new Set([...this.named].filter((uri) => !this.documents.exists(uri)));
  }

  /** A deleted bot takes with it what it did wrong in the modules that it leaves behind. */
  private isOrphan({ location, report: { bot = location.file } }: Entry): boolean {
    return this.gone.has(uriOf(location.file)) || this.gone.has(uriOf(bot));
  }

  /** `changed` may be a folder: of one that is deleted, the editor tells nothing more. */
  private changed(changed: string): void {
    const uris = [...this.named, ...this.configs.keys()].filter(
      (uri) => uri === changed || uri.startsWith(`${changed}/`),
    );
    if (uris.length === 0) return;
    const affected = this.entries.flatMap(({ snapshots }) => uris.flatMap((uri) => snapshots.get(uri) ?? []));
    for (const snapshot of new Set(affected)) update(snapshot, this.documents);
    this.findGone();
    this.publish();
  }

  private publish(): void {
    const uris = this.entries.map(({ location }) => uriOf(location.file));
    for (const uri of new Set([...this.sent.keys(), ...this.configs.keys(), ...uris])) {
      const config = this.configs.get(uri);
      const diagnostics =
        config && this.documents.exists(uri)
          ? configDiagnostics(config, this.documents.current(uri) ?? '')
          : this.live(uri).map(({ diagnostic }) => diagnostic);
      const json = JSON.stringify(diagnostics);
      if (json !== (this.sent.get(uri) ?? '[]')) this.send({ uri, diagnostics });
      this.sent.set(uri, json);
    }
  }
}
