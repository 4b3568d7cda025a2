import * as vscode from 'vscode';
import { messageOf } from '../../core/result';
import { ViewBatch } from '../../messages/batch';
import type {
  BatchState,
  BatchView,
  FromBatchPanel,
  MatchQuery,
  ToBatchPanel,
} from '../../messages/batch-panel';
import { describeMatch } from '../../replay/story';
import type { StoredRequest } from '../../storage/batch-store';
import type { Engine } from '../engine';
import { reported } from '../notify';
import { columnForReport, loadPage, SinglePanel } from '../panel';
import { replayBudget, type Runner } from './runner';
import { giveWindowBack, takeWholeWindow } from './whole-window';

const REFRESH_MS = 400;
/** After a view that was slow to make, the wait is this many times as long. */
const REST = 4;

/** The batch in the panel. All of it lives here, as the page is destroyed when hidden. */
export interface Subject {
  folder: string;
  request: StoredRequest;
  query: MatchQuery;
  view?: BatchView;
  /** Why it did not go on. */
  failure?: string;
  /** What would go on if its bots were taken to be unchanged. */
  sameBots?: StoredRequest;
}

type Act = (message: FromBatchPanel, subject: Subject) => unknown;

/** The one panel of series and tournaments. It asks the server for news only while it is in view. */
export class BatchPanel {
  static readonly viewType = 'showdown.batch';
  subject: Subject | undefined;
  private readonly panel = new SinglePanel(BatchPanel.viewType, ({ webview }) => {
    webview.onDidReceiveMessage(reported((message: FromBatchPanel) => this.receive(message)));
    loadPage(webview, this.context.extensionUri, 'batch-report');
    return () => {
      this.subject = undefined;
      this.present(false);
    };
  });
  private presenting = false;
  /** Changes to the window wait for each other. */
  private layout: Promise<void>;
  private timer: NodeJS.Timeout | undefined;
  private asking = false;
  private stale = false;
  /** Another window was playing it when we last asked. */
  private watching = false;

  constructor(
    private readonly engine: Engine,
    private readonly runner: Runner,
    private readonly context: vscode.ExtensionContext,
    private readonly act: Act,
  ) {
    this.layout = giveWindowBack(context.workspaceState).catch(console.error);
  }

  get column(): vscode.ViewColumn | undefined {
    return this.panel.current?.viewColumn;
  }

  isShowing(folder: string): boolean {
    return this.panel.current?.visible === true && this.subject?.folder === folder;
  }

  /** `restored` is the panel that the editor kept over a reload. */
  show(folder: string, request: StoredRequest, restored?: vscode.WebviewPanel): Subject {
    const same = this.subject?.folder === folder;
    if (same) this.subject!.request = request;
    else this.subject = { folder, request, query: { page: 0 } };
    if (!same) this.present(false);
    if (restored) this.panel.adopt(restored);
    else this.panel.show(request.title, columnForReport());
    this.send();
    this.refresh();
    return this.subject!;
  }

  close(folder: string): void {
    if (this.subject?.folder === folder) this.panel.current?.dispose();
  }

  post(message: ToBatchPanel): void {
    this.panel.post(message);
  }

  /** The runner's news. A view that is already due is not hurried. */
  runnerChanged(): void {
    if (this.runner.folder === this.subject?.folder && (this.timer ?? this.asking)) this.send();
    else this.refresh();
  }

  refresh(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.stale = true;
    if (!this.asking && this.subject && this.panel.current?.visible) void this.ask(this.subject);
  }

  private async ask(subject: Subject): Promise<void> {
    const startedAt = performance.now();
    const { folder, query } = subject;
    this.asking = true;
    this.watching = this.runner.isElsewhere(folder);
    this.stale = false;
    try {
      subject.view = (await this.engine.request(ViewBatch, { folder, query })) ?? undefined;
    } catch (error) {
      if (!(error instanceof vscode.CancellationError)) subject.failure = messageOf(error);
    }
    this.asking = false;
    this.send();
    this.askAgain(REST * (performance.now() - startedAt));
  }

  private askAgain(restMs: number): void {
    if (this.stale) this.refresh();
    else if (this.runner.folder === this.subject?.folder || this.watching)
      this.timer = setTimeout(() => this.refresh(), Math.max(REFRESH_MS, restMs));
  }

  private stateOf({ folder, view }: Subject): BatchState {
    if (view?.finished) return 'finished';
    if (this.runner.folder !== folder) return this.runner.isElsewhere(folder) ? 'elsewhere' : 'stopped';
    if (this.runner.stopping) return 'stopping';
    return view ? 'running' : 'preparing';
  }

  private send(): void {
    if (!this.subject) return;
    const { request, query, view, failure, sameBots } = this.subject;
    this.post({
      type: 'batch',
      title: request.title,
      subtitle: [describeMatch(request), view?.confinement ?? []].flat().join(' · '),
      state: this.stateOf(this.subject),
      budgetMiB: replayBudget(),
      query,
      view,
      failure,
      offersSameBots: sameBots !== undefined,
    });
  }

  /** A presentation takes the whole window, and gives it back. */
  private present(presenting: boolean): void {
    if (presenting === this.presenting) return;
    this.presenting = presenting;
    if (this.panel.current) {
      loadPage(
        this.panel.current.webview,
        this.context.extensionUri,
        presenting ? 'batch-presentation' : 'batch-report',
      );
      this.panel.current.reveal();
    }
    const change = presenting ? takeWholeWindow : giveWindowBack;
    this.layout = this.layout.then(() => change(this.context.workspaceState)).catch(console.error);
  }

  private async receive(message: FromBatchPanel): Promise<void> {
    const { subject } = this;
    if (!subject) return;
    if (message.type === 'ready') {
      this.send();
      this.refresh();
    } else if (message.type === 'query') {
      subject.query = message.query;
      this.refresh();
    } else if (message.type === 'present' || message.type === 'leave') {
      this.present(message.type === 'present');
    } else {
      await this.act(message, subject);
    }
  }
}
