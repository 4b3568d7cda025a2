import { type Connection, type Diagnostic, DiagnosticSeverity, type Range } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { type Finding, type SourceLocation, tellFinding } from '../core/violation';
import type { PlacedProblem } from '../programs/find/config';

const SOURCE = 'Showdown';
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
} as const;

function uriOf({ file }: SourceLocation): string {
  return URI.file(file).toString();
}

function rangeOf({ line, column, endColumn = column }: SourceLocation): Range {
  return {
    start: { line: line - 1, character: column - 1 },
    end: { line: line - 1, character: endColumn - 1 },
  };
}

function diagnosticOf(finding: Finding, location: SourceLocation): Diagnostic {
  const { severity, code, placedBy, printedAt } = finding.violation;
  const apart = printedAt && (printedAt.file !== location.file || printedAt.line !== location.line);
  return {
    range: rangeOf(location),
    severity: SEVERITIES[severity],
    code,
    source: SOURCE,
    message:
      tellFinding(finding) + (placedBy === 'guess' ? ' (This is about the whole bot, not this line.)' : ''),
    relatedInformation: apart
      ? [{ location: { uri: uriOf(printedAt), range: rangeOf(printedAt) }, message: 'It was printed here.' }]
      : undefined,
  };
}

/** The diagnostics of the latest run. Each run replaces all of them. */
export class Diagnostics {
  private published = new Map<string, Diagnostic[]>();

  constructor(private readonly connection: Connection) {}

  replace(findings: readonly Finding[]): void {
    this.publish(
      findings.flatMap((finding) => {
        const { location } = finding.violation;
        return location ? [[uriOf(location), diagnosticOf(finding, location)] as const] : [];
      }),
    );
  }

  replaceWithProblems(problems: readonly PlacedProblem[]): void {
    const severity = DiagnosticSeverity.Error;
    this.publish(
      problems.map(({ location, message }) => [
        uriOf(location),
        { range: rangeOf(location), severity, source: SOURCE, message },
      ]),
    );
  }

  private publish(entries: readonly (readonly [string, Diagnostic])[]): void {
    const next = new Map<string, Diagnostic[]>();
    for (const [uri, diagnostic] of entries) next.set(uri, [...(next.get(uri) ?? []), diagnostic]);
    for (const uri of new Set([...this.published.keys(), ...next.keys()])) {
      void this.connection.sendDiagnostics({ uri, diagnostics: next.get(uri) ?? [] });
    }
    this.published = next;
  }
}
