import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { SourceLocation, Violation } from '../../core/violation';
import { readTrace } from '../dialects';
import type { TraceFrame } from '../dialects/dialect';
import { onlyLiteral, printStatements } from './search';
import { isNearby, readSources, type Source, SourceFile } from './source-file';

/** What a bot's run left behind. */
export interface Evidence {
  /** The folder that it ran in. */
  cwd: string;
  stderrTail: string;
}

type Placement = Pick<Violation, 'location' | 'placedBy' | 'printedAt'>;

function realPath(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

/** Puts one bot's violations on the lines that caused them, by the rules in docs/violations.md. */
export class Placer {
  private readonly files: SourceFile[];
  private readonly prints: SourceLocation[];
  private readonly literals = new Map<string, SourceLocation | undefined>();

  constructor(
    private readonly source: Source,
    private readonly evidence: Evidence,
  ) {
    this.files = readSources(source);
    this.prints = printStatements(this.files);
  }

  place(violation: Violation): Violation {
    return {
      ...violation,
      ...(this.byTrace(violation) ?? this.byLiteral(violation) ?? this.byGuess(violation)),
    };
  }

  private byTrace({ code }: Violation): Placement | undefined {
    if (code !== 'crash') return undefined;
    const location = this.innermostOwn(readTrace(this.source.dialect, this.evidence.stderrTail).frames);
    return location && { location, placedBy: 'trace' };
  }

  private byLiteral({ output, span }: Violation): Placement | undefined {
    if (output === undefined || !span) return undefined;
    const key = `${span.start} ${span.end} ${output}`;
    if (!this.literals.has(key))
      this.literals.set(key, onlyLiteral(this.files, output.slice(span.start, span.end), output));
    const location = this.literals.get(key);
    const printedAt = this.onlyPrint();
    return location && { location, placedBy: 'literal', ...(printedAt && { printedAt }) };
  }

  private byGuess({ output }: Violation): Placement {
    const print = this.onlyPrint();
    if (print) return { location: print, placedBy: output === undefined ? 'guess' : 'print' };
    return {
      location: this.files[0]?.locateLine(1) ?? { file: this.source.file, line: 1, column: 1 },
      placedBy: 'guess',
    };
  }

  private onlyPrint(): SourceLocation | undefined {
    return this.prints.length === 1 ? this.prints[0] : undefined;
  }

  private innermostOwn(frames: readonly TraceFrame[]): SourceLocation | undefined {
    for (const { file, line } of frames.slice(0, 500)) {
      const own = this.ownFile(file);
      if (own) return own.locateLine(line);
    }
    return undefined;
  }

  /** Runtimes report paths with links resolved; the editor knows them as the user wrote them. */
  private ownFile(reported: string): SourceFile | undefined {
    const path = realPath(resolve(this.evidence.cwd, reported));
    const known = this.files.find((file) => realPath(file.path) === path);
    if (known) return known;
    const { file: entry, dialect } = this.source;
    const [folder, realFolder] = [dirname(entry), dirname(realPath(entry))];
    return isNearby(realPath(entry), path)
      ? SourceFile.read(folder + path.slice(realFolder.length), dialect)
      : undefined;
  }
}
