import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { messageOf, orRefuse, UserError } from '../../core/result';
import type { Violation } from '../../core/violation';
import type { ViewNews } from '../../messages/games';
import type { ChangedMove, FromPanel, PanelAction, ToPanel } from '../../messages/panel';
import type { BotRef } from '../../messages/server';
import { hasGameView, programSeats, type Replay } from '../../replay/replay';
import { MAX_REPLAY_BYTES, unpackReplay } from '../../storage/replay-file';
import { reported } from '../notify';
import { loadPage } from '../panel';
import type { PlaySession } from '../play-session';
import { exportHtml, saveAs } from './export';
import { columnBeside, type Opening } from './open-source';

export interface Shown {
  replay: Replay;
  /** Absent for a match that could not be saved. */
  uri?: vscode.Uri;
  /** Tells this match from another, also after a reload. */
  id?: string;
  /** The turn to play from. */
  opensAt?: number;
  /** The bot that is debugged and profiled in a seat, if not the one that played. */
  standIn?: { seat: number; bot: BotRef };
  changed?: ChangedMove;
}

export type Rerun = Exclude<PanelAction, 'save' | 'export'>;

export interface ReplayServices {
  extensionUri: vscode.Uri;
  rerun(shown: Shown, how: Rerun): Promise<void>;
  debug(shown: Shown, seat: number, turn: number): Promise<void>;
  profile(shown: Shown, seat: number, turn: number): Promise<void>;
  fetchView(replay: Replay): Promise<ViewNews>;
  openTranscript(shown: Shown, seat: number, turn: number, column: vscode.ViewColumn): Promise<void>;
  openSource(violation: Violation, opening: Opening): Promise<void>;
}

export async function loadReplay(uri: vscode.Uri): Promise<Shown> {
  const context = `Cannot open ${basename(uri.path)}: `;
  const { size, mtime } = await vscode.workspace.fs.stat(uri).then(undefined, () => {
    throw new UserError(`${context}it is no longer there.`);
  });
  if (size > MAX_REPLAY_BYTES)
    throw new UserError(`${context}it is larger than the limit of ${MAX_REPLAY_BYTES / 2 ** 20} MiB.`);
  const replay = orRefuse(unpackReplay(await vscode.workspace.fs.readFile(uri)), context);
  return { replay, uri, id: `${mtime} ${uri.toString()}` };
}

/** The extension's side of one replay webview. The page is destroyed when hidden, and asks again when shown. */
export class ReplayView {
  private static readonly all = new Set<ReplayView>();
  private content: (Required<Pick<Shown, 'id'>> & Shown) | { failure: string } | undefined;
  /** A match by hand, which is shown in place of any content. */
  private session: PlaySession | undefined;
  private pageReady = false;
  /** The page's policy allows a game's own viewer. */
  private forGameView = false;
  /** A turn to go to once the page is ready. */
  private wantedTurn: number | undefined;
  private onPaused: ((turn: number) => void) | undefined;

  constructor(
    readonly panel: vscode.WebviewPanel,
    private readonly services: ReplayServices,
  ) {
    const listener = panel.webview.onDidReceiveMessage(
      reported((message: FromPanel) => this.receive(message)),
    );
    panel.onDidDispose(() => void listener.dispose());
    ReplayView.all.add(this);
    panel.onDidDispose(() => ReplayView.all.delete(this));
    panel.onDidDispose(() => this.setSession(undefined));
    panel.onDidChangeViewState(() => (this.pageReady &&= panel.visible));
    loadPage(panel.webview, services.extensionUri, 'webview');
  }

  /** The replay that has the focus, else any in view. */
  static inFront(): ReplayView | undefined {
    const ready = [...ReplayView.all].filter((view) => view.pageReady && view.shown);
    return ready.find(({ panel }) => panel.active) ?? ready.at(-1);
  }

  static showing({ id }: Shown): ReplayView | undefined {
    return [...ReplayView.all].find((view) => id !== undefined && view.shown?.id === id);
  }

  /** False if the page is hidden. */
  seek(turn: number): boolean {
    if (this.pageReady) this.post({ type: 'seek', turn });
    return this.pageReady;
  }

  /** Resolves to the turn in view. */
  pause(): Promise<number> {
    this.post({ type: 'pause' });
    return new Promise((resolve) => (this.onPaused = resolve));
  }

  get shown(): Shown | undefined {
    return this.content && 'replay' in this.content ? this.content : undefined;
  }

  /** With a turn, it pauses there. */
  show(shown: Shown, turn?: number): void {
    this.setSession(undefined);
    this.wantedTurn = turn;
    this.content = { ...shown, id: shown.id ?? randomUUID() };
    this.send();
  }

  /** The match ends when the view is closed, or shows anything else. */
  play(session: PlaySession): void {
    this.setSession(session);
    this.content = undefined;
    session.onNews = () => this.send();
    this.send();
  }

  /** A file that cannot be opened is explained in the panel. */
  async load(uri: vscode.Uri): Promise<void> {
    try {
      this.show(await loadReplay(uri));
    } catch (error) {
      if (!(error instanceof UserError || error instanceof vscode.FileSystemError)) throw error;
      this.content = { failure: error.message };
      this.send();
    }
  }

  private setSession(session: PlaySession | undefined): void {
    this.session?.dispose();
    this.session = session;
  }

  private post(message: ToPanel): void {
    // It may have been closed while its replay was being read.
    if (ReplayView.all.has(this)) void this.panel.webview.postMessage(message);
  }

  /** False if the page must first be loaded anew, after which it asks again. */
  private offerView(replay: Replay): boolean {
    if (!hasGameView(replay)) return true;
    const post = (news?: ViewNews): void => {
      if (this.shown?.replay === replay) this.post({ type: 'gameView', news });
    };
    if (!vscode.workspace.isTrusted) {
      post({ reason: 'they are the game’s own code, which runs only in a workspace that you trust.' });
      return true;
    }
    if (!this.forGameView) {
      [this.forGameView, this.pageReady] = [true, false];
      loadPage(this.panel.webview, this.services.extensionUri, 'webview', true);
      return false;
    }
    post();
    if (this.pageReady)
      this.services.fetchView(replay).then(post, (error: unknown) => post({ reason: messageOf(error) }));
    return true;
  }

  private send(): void {
    if (this.session) return this.post(this.session.news);
    if (!this.content) return;
    if ('failure' in this.content) return this.post({ type: 'failure', message: this.content.failure });
    const { id, replay, opensAt, changed, standIn } = this.content;
    if (!this.offerView(replay)) return;
    const reruns: PanelAction[] = ['rerun', 'newSeed', 'typeSeed'];
    if (replay.bots.length > 1) reruns.push('opponent', 'swapSeats');
    // A drill's partner has no words to start it by, and a game that a script defined has no file.
    const mayRerun =
      vscode.workspace.isTrusted &&
      replay.bots.every(({ words }) => words.length > 0) &&
      (!replay.about || replay.about.file !== undefined);
    this.post({
      type: 'replay',
      id,
      replay,
      opensAt,
      changed,
      actions: [...(mayRerun ? reruns : []), 'save', 'export'],
      debuggable: vscode.workspace.isTrusted
        ? [...programSeats(replay), ...(standIn ? [standIn.seat] : [])]
        : [],
    });
    if (!this.pageReady || this.wantedTurn === undefined) return;
    this.post({ type: 'seek', turn: this.wantedTurn });
    this.wantedTurn = undefined;
  }

  private async receive(message: FromPanel): Promise<void> {
    if (message.type === 'ready') {
      this.pageReady = true;
      this.send();
      return;
    }
    if (this.session || message.type === 'move') return this.session?.receive(message);
    const { shown } = this;
    if (!shown) return;
    if (message.type === 'transcript')
      return this.services.openTranscript(
        shown,
        message.seat,
        message.turn,
        columnBeside(this.panel.viewColumn),
      );
    if (message.type === 'retryView') return void this.offerView(shown.replay);
    if (message.type === 'paused') return this.onPaused?.(message.turn);
    if (message.type === 'debug' || message.type === 'profile')
      return this.services[message.type](shown, message.seat, message.turn);
    if (message.type === 'action') {
      if (message.action === 'save') return saveAs(shown.replay);
      if (message.action === 'export') return exportHtml(shown.replay);
      return this.services.rerun(shown, message.action);
    }
    const violation = shown.replay.violations[message.violation];
    const opening = { beside: this.panel.viewColumn, replay: shown.uri?.fsPath, preserveFocus: message.stay };
    if (violation) await this.services.openSource(violation, opening);
  }
}
