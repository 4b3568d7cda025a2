import * as vscode from 'vscode';
import { type BatchEnding, RunBatch } from '../../messages/batch';
import { isBeingPlayed, readBatch, type StoredRequest } from '../../storage/batch-store';
import type { Engine } from '../engine';
import { answered, inert } from '../notify';
import { tellProgress } from './questions';

const USUAL_BUDGET_MIB = 256;
const STATUS_MS = 1000;

export function replayBudget(): number {
  const budget = vscode.workspace.getConfiguration('showdown').get<unknown>('replayBudget');
  return typeof budget === 'number' && budget >= 0 ? budget : USUAL_BUDGET_MIB;
}

interface Run {
  folder: string;
  request: StoredRequest;
  source: vscode.CancellationTokenSource;
  ended?: Promise<unknown>;
}

/** Runs one batch at a time, as one takes every core. It is not a job of the engine's, so no match cancels it. */
export class Runner implements vscode.Disposable {
  private run: Run | undefined;
  private readonly status = vscode.window.createStatusBarItem('batch', vscode.StatusBarAlignment.Left);
  private readonly changes = new vscode.EventEmitter<void>();
  /** Fires when a batch begins, is told to stop or ends, and now and then while it runs. */
  readonly onChange = this.changes.event;

  constructor(private readonly engine: Engine) {
    this.status.name = 'Showdown: Series or Tournament';
  }

  get folder(): string | undefined {
    return this.run?.folder;
  }

  get stopping(): boolean {
    return this.run?.source.token.isCancellationRequested ?? false;
  }

  /** Whether another window is playing it. For a few seconds, so it seems of one whose window was killed. */
  isElsewhere(folder: string): boolean {
    return folder !== this.folder && isBeingPlayed(folder);
  }

  /** Asks before it stops a running batch. */
  async makeWay(): Promise<void> {
    while (this.run) {
      const question = inert(`${this.run.request.title} is still running. Stop it?`);
      const detail = 'One series or tournament runs at a time. You can resume it later.';
      await answered(vscode.window.showWarningMessage(question, { modal: true, detail }, 'Stop and Go On'));
      await this.stop();
    }
  }

  /** Ends when the batch does. */
  async play(folder: string, request: StoredRequest, sameBots: boolean): Promise<BatchEnding> {
    const run: Run = { folder, request, source: new vscode.CancellationTokenSource() };
    this.run = run;
    const timer = setInterval(() => void this.report(run), STATUS_MS);
    const playing = Promise.resolve(vscode.workspace.isTrusted && vscode.workspace.saveAll(false))
      .then(() =>
        this.engine.runQuietly(
          RunBatch,
          { folder, request, budgetMiB: replayBudget(), sameBots },
          run.source.token,
        ),
      )
      .finally(() => {
        clearInterval(timer);
        this.run = undefined;
        this.status.hide();
        this.changes.fire();
      });
    run.ended = Promise.allSettled([playing]);
    void this.report(run);
    return playing;
  }

  async stop(): Promise<void> {
    const { run } = this;
    run?.source.cancel();
    this.changes.fire();
    await run?.ended;
  }

  dispose(): void {
    this.status.dispose();
    this.changes.dispose();
  }

  private async report(run: Run): Promise<void> {
    const stored = await readBatch(run.folder);
    if (this.run !== run) return;
    this.status.text = `$(loading~spin) ${stored ? tellProgress(stored) : 'Preparing the bots'}`;
    this.status.tooltip = inert(run.request.title);
    this.status.command = {
      title: 'Show',
      command: 'showdown.openBatch',
      arguments: [{ folder: run.folder }],
    };
    this.status.show();
    this.changes.fire();
  }
}
