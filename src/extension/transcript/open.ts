import * as vscode from 'vscode';
import { plural } from '../../core/text';
import type { TurnRef } from '../../messages/actions';
import { displayNames } from '../../replay/replay';
import { recentReplays } from '../../storage/replay-store';
import { answered, inert, RefusalWithAction } from '../notify';
import { ReplayEditor } from '../replay/editor';
import type { MatchPanel } from '../replay/match-panel';
import { loadReplay, type Shown } from '../replay/view';
import type { Transcripts } from './documents';

/** The replay file in front, else the panel's match, else the latest in `folder`. */
async function matchInView(panel: MatchPanel, folder: string): Promise<Shown> {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputCustom && input.viewType === ReplayEditor.viewType)
    return loadReplay(input.uri);
  if (panel.shown) return panel.shown;
  const [latest] = await recentReplays(folder);
  if (latest) return loadReplay(vscode.Uri.file(latest));
  throw new RefusalWithAction(
    'A transcript needs a match, and none has been played.',
    'Run Showdown',
    'showdown.run',
  );
}

/** The seat with the most violations comes first. */
async function pickSeat({ replay }: Shown): Promise<number> {
  if (replay.bots.length === 1) return 0;
  const items = displayNames(replay)
    .map((name, seat) => {
      const { length: count } = replay.violations.filter((violation) => violation.seat === seat);
      return { label: inert(name), description: count > 0 ? plural(count, 'violation') : '', seat, count };
    })
    .sort((a, b) => b.count - a.count);
  const options = { title: 'Open Transcript', placeHolder: 'Choose whose transcript' };
  return (await answered(vscode.window.showQuickPick(items, options))).seat;
}

export async function openTranscript(
  { transcripts, panel, folder }: { transcripts: Transcripts; panel: MatchPanel; folder: string },
  at: TurnRef | undefined,
): Promise<void> {
  const shown = await (at ? loadReplay(vscode.Uri.file(at.replay)) : matchInView(panel, folder));
  await transcripts.open(shown, at?.seat ?? (await pickSeat(shown)), at?.turn);
}
