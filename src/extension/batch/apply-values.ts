import * as vscode from 'vscode';
import { UserError } from '../../core/result';
import { listOf, plural } from '../../core/text';
import { FindValueEdits } from '../../messages/batch';
import type { TuningSummary } from '../../messages/batch-panel';
import type { BotRef } from '../../messages/server';
import type { Engine } from '../engine';
import { answered, inert, offer } from '../notify';
import { rangeOf, showSource } from '../replay/open-source';

/** Writes a tuning's values over the defaults in the source, as one edit that is not yet saved. */
export async function applyValues(
  engine: Engine,
  bot: BotRef,
  { params, test, conclusion }: TuningSummary,
  beside: vscode.ViewColumn | undefined,
): Promise<void> {
  if (!test || test.eloLow <= 0)
    await answered(
      vscode.window.showWarningMessage(
        'Apply these values all the same?',
        { modal: true, detail: inert(conclusion) },
        'Apply',
      ),
    );
  // The places are those in the files on disk.
  await vscode.workspace.saveAll(false);
  const values = Object.fromEntries(params.map(({ name, value }) => [name, value]));
  const { edits, missing, overridden } = await engine.request(FindValueEdits, { bot, values });
  const unfound = `No default stands beside the read of ${listOf(missing, 'and')}, so set ${listOf(
    missing.map((name) => `${name} to ${values[name]!}`),
    'and',
  )} yourself.`;
  if (edits.length === 0) throw new UserError(unfound);
  const edit = new vscode.WorkspaceEdit();
  for (const { location, text } of edits)
    edit.replace(vscode.Uri.file(location.file), rangeOf(location), text);
  if (!(await vscode.workspace.applyEdit(edit))) throw new UserError('The source could not be edited.');
  const { location, text } = edits[0]!;
  await showSource({ ...location, endColumn: location.column + text.length }, { beside });
  const news = [
    `${plural(edits.length, 'default is', 'defaults are')} changed. Save to keep that, or undo it.`,
    missing.length > 0 && unfound,
    overridden.length > 0 &&
      `showdown.json sets ${listOf(overridden, 'and')}, which goes before the default.`,
  ].filter(Boolean);
  offer(news.join(' '), undefined, news.length > 1 ? 'showWarningMessage' : undefined);
}
