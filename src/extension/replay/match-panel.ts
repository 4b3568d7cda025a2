import * as vscode from 'vscode';
import { displayNames, type Replay, versus } from '../../replay/replay';
import { mayBeSource } from '../active-bot';
import { SinglePanel } from '../panel';
import type { PlaySession } from '../play-session';
import { columnBeside } from './open-source';
import { type ReplayServices, ReplayView, type Shown } from './view';

/** To the right of the code, wherever the keyboard is. It covers the welcome page sooner than make a third column. */
function columnForPanel(): vscode.ViewColumn {
  const code =
    vscode.window.activeTextEditor ?? vscode.window.visibleTextEditors.find(({ viewColumn }) => viewColumn);
  const { all } = vscode.window.tabGroups;
  // That page is of a kind that extensions are not told of.
  const welcome = all.find(({ activeTab }) => activeTab && activeTab.input === undefined);
  if (welcome && all.length > 1 && Number(code?.viewColumn) === all.length) return welcome.viewColumn;
  const { One, Two, Three, Four, Five, Six, Seven, Eight, Nine } = vscode.ViewColumn;
  return [Two, Three, Four, Five, Six, Seven, Eight, Nine][(code?.viewColumn ?? One) - 1] ?? Nine;
}

/** Whether the code that the user is working on lies in front of the panel's `column`. */
function holdsCode(column: vscode.ViewColumn | undefined): boolean {
  const editor = vscode.window.activeTextEditor;
  return column !== undefined && editor?.viewColumn === column && mayBeSource(editor.document);
}

function isCodeLeftOf(column: number): boolean {
  const left = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn + 1 === column);
  return left !== undefined && (!left.activeTab || left.activeTab.input instanceof vscode.TabInputText);
}

/** The one panel that runs are shown in. */
export class MatchPanel implements vscode.WebviewPanelSerializer {
  static readonly viewType = 'showdown.match';
  private view: ReplayView | undefined;
  private readonly panel = new SinglePanel(MatchPanel.viewType, (panel) => {
    this.view = new ReplayView(panel, this.services);
    return () => (this.view = undefined);
  });

  constructor(private readonly services: ReplayServices) {}

  get shown(): Shown | undefined {
    return this.view?.shown;
  }

  /** The keyboard stays where it is, so that the user can edit and run again. Column `avoid` stays in view. */
  show(shown: Shown, turn?: number, avoid?: vscode.ViewColumn): void {
    this.reveal(shown.replay, true, avoid).show(shown, turn);
  }

  /** Here the panel takes the keyboard, for the moves. */
  play(session: PlaySession): void {
    this.reveal(session.news.question.soFar, false).play(session);
  }

  private reveal(replay: Replay, preserveFocus: boolean, avoid?: vscode.ViewColumn): ReplayView {
    const usual = this.view?.panel.viewColumn ?? columnForPanel();
    const show = (column: vscode.ViewColumn): void =>
      this.panel.show(versus(displayNames(replay)), column, { preserveFocus, move: column !== usual });
    // The file goes to the rest of the code if it can, as a third column would leave a laptop no room.
    if (usual === avoid) show(columnBeside(usual));
    else if (!holdsCode(this.view?.panel.viewColumn)) show(usual);
    else if (!isCodeLeftOf(usual)) show(columnForPanel());
    else
      void vscode.commands
        .executeCommand('workbench.action.moveEditorToPreviousGroup')
        .then(() => show(usual));
    return this.view!;
  }

  /** After a reload. The page's own state has the id of its replay, which ends in that file's address. */
  async deserializeWebviewPanel(panel: vscode.WebviewPanel, state: unknown): Promise<void> {
    const id = (state as { id?: unknown } | undefined)?.id;
    const address = typeof id === 'string' ? id.split(' ')[1] : undefined;
    if (this.view || !address) return void panel.dispose();
    this.panel.adopt(panel);
    await this.view!.load(vscode.Uri.parse(address));
  }
}
