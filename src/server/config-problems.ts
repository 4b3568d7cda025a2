import { type Diagnostic, DiagnosticSeverity } from 'vscode-languageserver';
import { SOURCE } from '../messages/actions';
import { ConfigError, configOf } from '../bots/find/config';
import { rangeOf } from './documents';

/** What is wrong with the text of a showdown.json. */
export function configDiagnostics(path: string, text: string): Diagnostic[] {
  try {
    configOf(path, text);
    return [];
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return error.problems.map(({ location, message }) => ({
      range: rangeOf(location),
      severity: DiagnosticSeverity.Error,
      source: SOURCE,
      message,
    }));
  }
}
