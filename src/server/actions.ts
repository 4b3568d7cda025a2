// The code actions of a diagnostic.
import { type CodeAction, CodeActionKind, type Range } from 'vscode-languageserver';
import { literally } from '../core/text';
import { TURN_COMMANDS, type TurnRef } from '../messages/actions';
import type { LiveDiagnostic } from './diagnostics';

function quickFix(uri: string, { report, diagnostic, text }: LiveDiagnostic): CodeAction[] {
  const { output, span, suggestion, placedBy } = report.violation;
  if (placedBy !== 'literal' || !suggestion || !span || output === undefined) return [];
  const word = output.slice(span.start, span.end);
  // Not inside a longer word, nor a variable of the same name in a template. An escape such as \n is no letter.
  const whole = String.raw`(?:(?<=\\[nt])|(?<![\p{L}\p{N}_{$]))${literally(word)}(?![\p{L}\p{N}_])`;
  const newText = text.replace(new RegExp(whole, 'gu'), () => suggestion);
  if (newText === text) return [];
  const edit = { changes: { [uri]: [{ range: diagnostic.range, newText }] } };
  return [{ title: `Change to "${suggestion}"`, isPreferred: true, edit }];
}

function turnActions({ report }: LiveDiagnostic, toldApart: boolean): CodeAction[] {
  const { replay, violation } = report;
  if (replay === undefined) return [];
  const { seat, turn, code } = violation;
  const action = (title: string, command: string): CodeAction => ({
    title: toldApart ? `${title} (${code}, turn ${turn})` : title,
    command: { title, command, arguments: [{ replay, seat, turn } satisfies TurnRef] },
  });
  return [
    ...(['timeout', 'time-strike'].includes(code)
      ? [action('Profile This Turn', TURN_COMMANDS.profile)]
      : []),
    action('Show in Replay', TURN_COMMANDS.show),
    // For a language that has no debugger here, it offers to save the input.
    action('Debug This Turn', TURN_COMMANDS.debug),
    action('Open Transcript', TURN_COMMANDS.transcript),
  ];
}

/** For the diagnostics under the cursor, or else for all on its line. */
export function actionsAt(uri: string, { start, end }: Range, live: readonly LiveDiagnostic[]): CodeAction[] {
  const onLine = live.filter(
    ({ diagnostic: { range } }) => start.line <= range.start.line && range.start.line <= end.line,
  );
  const touched = onLine.filter(
    ({ diagnostic: { range } }) =>
      start.line !== end.line ||
      (start.character <= range.end.character && range.start.character <= end.character),
  );
  const chosen = touched.length > 0 ? touched : onLine;
  return chosen.flatMap((one) =>
    [...quickFix(uri, one), ...turnActions(one, chosen.length > 1)].map((action) => ({
      ...action,
      kind: CodeActionKind.QuickFix,
      diagnostics: [one.diagnostic],
    })),
  );
}
