import * as vscode from 'vscode';
import { UserError } from '../../core/result';
import { exportHtml } from './export';
import type { MatchPanel } from './match-panel';
import { loadReplay, ReplayView } from './view';

/** Exports the given file, else the replay in view, else the last match. With a `target`, it asks nothing. */
export async function exportReplay(panel: MatchPanel, source: unknown, target: unknown): Promise<void> {
  const shown =
    source instanceof vscode.Uri ? await loadReplay(source) : (ReplayView.inFront()?.shown ?? panel.shown);
  if (!shown) throw new UserError('There is no replay to export. Run a match, or open a .showdown file.');
  await exportHtml(shown.replay, target instanceof vscode.Uri ? target : undefined);
}
