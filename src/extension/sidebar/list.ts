import * as vscode from 'vscode';
import { messageOf } from '../../core/result';
import { inert } from '../notify';

const SETTLE_MS = 300;

export interface Row extends Pick<vscode.TreeItem, keyof vscode.TreeItem> {
  children?: Row[];
}

/** A view of the side bar. The editor asks for rows only while it is shown, and nothing is watched before that. */
export class List implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly view: vscode.TreeView<Row>;
  private watchers: vscode.Disposable[] | undefined;
  /** The words above its rows. */
  heading: string | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    id: string,
    private readonly rows: () => Row[] | Promise<Row[]>,
    private readonly watch: (refresh: () => void) => vscode.Disposable[],
  ) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this });
  }

  getTreeItem(row: Row): vscode.TreeItem {
    return Object.assign(new vscode.TreeItem(''), row);
  }

  async getChildren(row?: Row): Promise<Row[]> {
    if (row) return row.children ?? [];
    this.watchers ??= this.watch(() => this.refresh());
    try {
      const rows = await this.rows();
      this.view.message = this.heading && inert(this.heading);
      return rows;
    } catch (error) {
      if (!(error instanceof vscode.CancellationError)) this.view.message = inert(messageOf(error));
      return [];
    }
  }

  /** Changes that come in a burst count as one. */
  refresh(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.changes.fire();
    }, SETTLE_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(...(this.watchers ?? []), this.view, this.changes).dispose();
  }
}

export function group(label: string, children: Row[]): Row {
  return { id: label, label, children, collapsibleState: vscode.TreeItemCollapsibleState.Expanded };
}
