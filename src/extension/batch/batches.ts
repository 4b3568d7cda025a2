import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import { messageOf, UserError } from '../../core/result';
import { randomSeed } from '../../core/seed';
import { FeatureBatchMatch, OpenBatchMatch } from '../../messages/batch';
import type { Feature, FromBatchPanel } from '../../messages/batch-panel';
import {
  deleteBatch,
  isBeingPlayed,
  newBatchFolder,
  readBatch,
  type StoredBatch,
  type StoredRequest,
} from '../../storage/batch-store';
import type { Engine } from '../engine';
import type { Matches } from '../matches';
import { answered, inert, offer } from '../notify';
import { openSource } from '../replay/open-source';
import { loadReplay } from '../replay/view';
import { applyValues } from './apply-values';
import { copyValues, exportCsv, exportSite } from './exports';
import { BatchPanel, type Subject } from './panel';
import { askNumber, tellProgress } from './questions';
import { Runner } from './runner';
import { allowUnconfined } from './unconfined';

const SHOWN = 'shown batch';
/** A replay that was kept opens in less. */
const UNNOTICED_MS = 500;

export async function stored(folder: string): Promise<StoredBatch> {
  const batch = await readBatch(folder);
  if (!batch) throw new UserError('That series or tournament is no longer stored.');
  return batch;
}

/** The workspace's series and tournaments, and all that can be done with one. */
export class Batches implements vscode.WebviewPanelSerializer, vscode.Disposable {
  readonly root: string;
  readonly runner: Runner;
  private readonly panel: BatchPanel;
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onChange = this.changes.event;
  private readonly registrations: vscode.Disposable;
  private latest: { folder: string; request: StoredRequest } | undefined;
  private featured = 0;
  private opening: vscode.CancellationTokenSource | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly matches: Matches,
    private readonly context: vscode.ExtensionContext,
  ) {
    this.root = join(matches.folder, 'batches');
    this.runner = new Runner(engine);
    this.panel = new BatchPanel(engine, this.runner, context, (...args) => this.act(...args));
    this.registrations = vscode.Disposable.from(
      this.runner,
      this.changes,
      vscode.window.registerWebviewPanelSerializer(BatchPanel.viewType, this),
      this.runner.onChange(() => {
        this.panel.runnerChanged();
        this.changes.fire();
      }),
    );
  }

  start(request: StoredRequest): Promise<void> {
    return this.play(newBatchFolder(this.root), request);
  }

  async resume(folder: string): Promise<void> {
    if (folder === this.runner.folder || isBeingPlayed(folder)) return this.open(folder);
    return this.play(folder, (await stored(folder)).request);
  }

  async open(folder: string): Promise<void> {
    // One that is still preparing has no record yet.
    const running = folder === this.runner.folder ? this.latest : undefined;
    this.show(folder, (running ?? (await stored(folder))).request);
  }

  async delete(folder: string): Promise<void> {
    const batch = await stored(folder);
    if (this.runner.isElsewhere(folder))
      throw new UserError(`${batch.request.title} is running in another window. Stop it there first.`);
    const question = inert(`Delete ${batch.request.title}?`);
    const detail = `Its results (${tellProgress(batch)}) and its replays cannot be brought back.`;
    await answered(vscode.window.showWarningMessage(question, { modal: true, detail }, 'Delete'));
    if (folder === this.runner.folder) await this.runner.stop();
    this.panel.close(folder);
    await deleteBatch(folder);
    this.changes.fire();
  }

  async deserializeWebviewPanel(panel: vscode.WebviewPanel): Promise<void> {
    const folder = this.context.workspaceState.get<string>(SHOWN);
    const batch = folder !== undefined && (await readBatch(join(this.root, basename(folder))));
    if (batch) this.panel.show(batch.folder, batch.request, panel);
    else panel.dispose();
  }

  dispose(): void {
    this.registrations.dispose();
  }

  private show(folder: string, request: StoredRequest): Subject {
    void this.context.workspaceState.update(SHOWN, folder);
    return this.panel.show(folder, request);
  }

  async play(folder: string, request: StoredRequest, sameBots = false): Promise<void> {
    if (request.kind === 'tournament') await allowUnconfined(this.engine, this.context.workspaceState);
    if (this.runner.folder !== undefined) await this.runner.makeWay();
    this.latest = { folder, request };
    const playing = this.runner.play(folder, request, sameBots);
    const subject = this.show(folder, request);
    subject.failure = subject.sameBots = undefined;
    let mismatch, isOfBots;
    try {
      ({ mismatch, isOfBots } = await playing);
    } catch (error) {
      if (!(await readBatch(folder))) this.panel.close(folder);
      throw error;
    }
    if (mismatch !== undefined) {
      subject.failure = `It cannot be resumed: ${mismatch}. ${isOfBots ? 'Undo that, resume if it makes no difference to the matches, or start afresh.' : 'Undo that to resume, or start afresh.'}`;
      subject.sameBots = isOfBots ? request : undefined;
      this.panel.refresh();
      const actions = {
        'Start Afresh': () => this.afresh(request),
        ...(isOfBots && { 'Resume as the Same Bots': () => this.play(folder, request, true) }),
      };
      offer(`${request.title} cannot be resumed: ${mismatch}.`, actions, 'showWarningMessage');
    } else if (!this.panel.isShowing(folder)) {
      const { result = 'finished' } = await stored(folder);
      offer(`${request.title}: ${result}.`, { 'Show Results': () => this.open(folder) });
    }
  }

  private async lengthen(folder: string, request: StoredRequest, total: number): Promise<void> {
    const prompt = `How many matches in all, with the ${total} that have been played?`;
    const games = await askNumber({ title: request.title, prompt, pairings: 1 }, total + 1, 2 * total);
    await this.play(folder, { ...request, games });
  }

  private afresh(request: StoredRequest): Promise<void> {
    return this.start({ ...request, seed: String(randomSeed()) });
  }

  private async act(message: FromBatchPanel, { folder, request, view, sameBots }: Subject): Promise<void> {
    if (message.type === 'stop' && folder === this.runner.folder) await this.runner.stop();
    if (message.type === 'resume') await this.resume(folder);
    if (message.type === 'sameBots' && sameBots) await this.play(folder, sameBots, true);
    if (message.type === 'afresh') await this.afresh(request);
    if (message.type === 'watch') await this.watch(folder, message.match);
    if (message.type === 'exportCsv') await exportCsv(this.engine, folder, request);
    if (message.type === 'exportSite')
      await exportSite(this.engine, this.context.workspaceState, folder, request);
    if (message.type === 'copyValues' && view?.tuning) await copyValues(view.tuning);
    if (message.type === 'applyValues' && view?.tuning)
      await applyValues(this.engine, request.bots[0]!, view.tuning, this.panel.column);
    if (message.type === 'grow' && view?.series) await this.lengthen(folder, request, view.total);
    else if (message.type === 'grow')
      await vscode.commands.executeCommand('showdown.growTournament', { folder });
    if (message.type === 'nextFeature') this.panel.post(await this.feature(folder));
    if (message.type === 'openBudget')
      await vscode.commands.executeCommand('workbench.action.openSettings', 'showdown.replayBudget');
    const counted = message.type === 'openSource' && view?.violations[message.violation];
    if (counted) await openSource(this.engine, counted.violation, { beside: this.panel.column });
  }

  /** Not a job of the engine's: it saves no file, and cancels no match but the last one opened here. */
  private async watch(folder: string, match: number): Promise<void> {
    this.opening?.cancel();
    const source = (this.opening = new vscode.CancellationTokenSource());
    const terms = { folder, match, store: this.matches.folder };
    const opening = this.engine.runQuietly(OpenBatchMatch, terms, source.token);
    const options = {
      title: `Playing match ${match + 1} again`,
      location: vscode.ProgressLocation.Notification,
      cancellable: true,
    };
    const timer = setTimeout(() => {
      void vscode.window.withProgress(options, (_, token) => {
        token.onCancellationRequested(() => source.cancel());
        return Promise.allSettled([opening]);
      });
    }, UNNOTICED_MS);
    const { played, remark } = await opening.finally(() => clearTimeout(timer));
    await this.matches.show(played, undefined, this.panel.column);
    if (remark) offer(remark, undefined, 'showWarningMessage');
  }

  /** Whatever goes wrong is told in the presentation, which carries on: nobody may be at the keyboard. */
  private async feature(folder: string): Promise<Feature> {
    const { token } = new vscode.CancellationTokenSource();
    try {
      const found = await this.engine.runQuietly(
        FeatureBatchMatch,
        { folder, number: this.featured++ },
        token,
      );
      if (!found) return { type: 'feature' };
      const { match, played, remark } = found;
      const { replay } = 'path' in played ? await loadReplay(vscode.Uri.file(played.path)) : played;
      return { type: 'feature', match, replay, remark };
    } catch (error) {
      return { type: 'feature', remark: messageOf(error) };
    }
  }
}
