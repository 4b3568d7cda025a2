import { basename, dirname, isAbsolute, resolve } from 'node:path';
import { textOfCheck } from '../../core/checks';
import { type Place, placed, type SourceLocation, type Violation, violationKey } from '../../core/violation';
import { realPath } from '../../storage/files';
import type { TraceFrame } from '../languages/dialect';
import { DIALECTS, readTrace } from '../languages/dialects';
import type { Traced } from '../trace/tracer';
import { placeOfCheck } from './logged-check';
import { looksOwn } from './own-files';
import { foldersUp } from './project';
import { onlyLiteral, printStatements } from './search';
import { asWritten, readSources, type Source, SourceFile, withLoaded } from './source-file';

/** What a bot's run left behind. */
export interface Evidence extends Partial<Traced> {
  /** The folder that it ran in. */
  cwd: string;
  stderrTail: string;
  /** By turn, how many lines it had printed for earlier ones. */
  linesBefore?: ReadonlyMap<number, number>;
  /** What left its answer in a buffer, if that is why none came. */
  unflushed?: SourceLocation;
}

/** Puts one bot's violations on the lines that caused them, by the rules in docs/violations.md. */
export class Placer {
  private readonly files: SourceFile[];
  private readonly prints: SourceLocation[];
  private readonly owners = new Map<string, SourceFile | undefined>();
  private readonly checks = new Map<string, Place | undefined>();
  private readonly literals = new Map<string, SourceLocation | undefined>();

  constructor(
    private readonly source: Source,
    private readonly evidence: Evidence,
  ) {
    const { loaded = [] } = evidence;
    this.files = readSources(loaded.length > 0 ? withLoaded(source, loaded) : source);
    this.prints = printStatements(this.files);
  }

  place(violation: Violation): Violation {
    const placement =
      this.byCheck(violation) ??
      this.byBuffer(violation) ??
      this.byStack(violation) ??
      this.byLiteral(violation) ??
      this.byPrint(violation) ??
      this.byGuess(violation);
    const printedAt = placement.placedBy === 'print' ? undefined : this.byPrint(violation)?.location;
    return placed(violation, { ...placement, ...(printedAt && { printedAt }) });
  }

  private byCheck(violation: Violation): Place | undefined {
    if (violation.code !== 'bot-check') return undefined;
    const key = violationKey(violation);
    if (!this.checks.has(key)) this.checks.set(key, placeOfCheck(this.files, textOfCheck(violation)));
    return this.checks.get(key);
  }

  private byBuffer({ code }: Violation): Place | undefined {
    const location = (code === 'timeout' || code === 'no-name') && this.evidence.unflushed;
    return location ? { location, placedBy: 'print' } : undefined;
  }

  private byStack({ code }: Violation): Place | undefined {
    const { stderrTail, atDeadline = [] } = this.evidence;
    const crashed = code === 'crash';
    if (!crashed && code !== 'timeout' && code !== 'no-name') return undefined;
    const location = this.innermostOwn(
      crashed ? readTrace(this.source.dialect, stderrTail).frames : atDeadline,
    );
    return location && { location, placedBy: crashed ? 'trace' : 'deadline' };
  }

  private byLiteral({ output, span }: Violation): Place | undefined {
    if (output === undefined || !span) return undefined;
    const key = `${span.start} ${span.end} ${output}`;
    if (!this.literals.has(key))
      this.literals.set(key, onlyLiteral(this.files, output.slice(span.start, span.end), output));
    const location = this.literals.get(key);
    return location && { location, placedBy: 'literal' };
  }

  private byPrint(violation: Violation): Place | undefined {
    if (violation.output === undefined) return undefined;
    const location = this.tracedPrint(violation) ?? this.onlyPrint();
    return location && { location, placedBy: 'print' };
  }

  /** Of the statements that made up the line, the one that wrote the bad part. */
  private tracedPrint({ output: reply = '', span, turn, code }: Violation): SourceLocation | undefined {
    const { printed = [], linesBefore } = this.evidence;
    // What is wrong with several lines together goes to the first.
    const output = reply.split('\n', 1)[0]!;
    const shortened = code === 'timeout' || code === 'output-limit';
    const isIt = ({ text }: { text: string }): boolean =>
      shortened ? text.startsWith(output.replace(/…$/, '')) : text === output;
    // Output that went round the launcher puts the count off, so the text must agree too.
    const line = printed.slice(linesBefore?.get(turn)).find(isIt) ?? printed.find(isIt);
    const piece = line?.pieces.findLast(({ start }) => start <= (span?.start ?? 0));
    const location = piece && this.innermostOwn(piece.frames);
    return (
      location &&
      (this.prints.find((print) => print.file === location.file && print.line === location.line) ?? location)
    );
  }

  private byGuess({ code }: Violation): Place {
    // A bot that idles in an event loop is on no line. What it printed last is the nearest thing.
    const last =
      code === 'timeout' ? this.evidence.printed?.flatMap(({ pieces }) => pieces).at(-1) : undefined;
    const location =
      (last && this.innermostOwn(last.frames)) ?? this.onlyPrint() ?? this.files[0]?.locateLine(1);
    return { location: location ?? { file: this.source.file, line: 1, column: 1 }, placedBy: 'guess' };
  }

  private onlyPrint(): SourceLocation | undefined {
    return this.prints.length === 1 ? this.prints[0] : undefined;
  }

  /** The innermost of these frames that is in the user's own code. */
  ownFrame(frames: readonly TraceFrame[]): { location: SourceLocation; name?: string } | undefined {
    for (const { file, line, name } of frames.slice(0, 500)) {
      if (!this.owners.has(file)) this.owners.set(file, this.ownFile(file));
      const own = this.owners.get(file);
      if (own && !(DIALECTS[own.dialect].numbersPastEnd && line > own.text.split('\n').length))
        return { location: own.locateLine(line), name };
    }
    return undefined;
  }

  private innermostOwn(frames: readonly TraceFrame[]): SourceLocation | undefined {
    return this.ownFrame(frames)?.location;
  }

  private ownFile(reported: string): SourceFile | undefined {
    const { file: entry, dialect } = this.source;
    if (DIALECTS[dialect].nameInTrace)
      return this.files.find((file) => DIALECTS[dialect].nameInTrace!(file) === reported);
    const path = realPath(resolve(this.evidence.cwd, reported));
    const known = this.files.find((file) => realPath(file.path) === path);
    if (known) return known;
    if (!DIALECTS[dialect].main)
      return looksOwn(realPath(entry), path) ? SourceFile.read(asWritten(entry, path), dialect) : undefined;
    // A build has listed all of its files, but its compiler may have run in a folder above.
    if (isAbsolute(reported)) return undefined;
    const paths = foldersUp(dirname(entry)).map((folder) => resolve(folder, reported));
    const namesakes = this.files.filter((file) => basename(file.path) === reported);
    return (
      paths.flatMap((one) => this.files.filter((file) => file.path === one))[0] ??
      (namesakes.length === 1 ? namesakes[0] : undefined)
    );
  }
}
