import * as vscode from 'vscode';
import { UserError } from '../../core/result';
import {
  AwaitDebugNews,
  DebugMatch,
  type DebugStart,
  DebugTurn,
  EndDebugRun,
  LocateDebugRun,
  ReleaseDebugRun,
} from '../../messages/debug';
import type { MatchRequest } from '../../messages/server';
import { recordOf } from '../../replay/seat-record';
import type { Engine } from '../engine';
import { type Matches, titleOf } from '../matches';
import { inert, reported } from '../notify';
import { columnBeside } from '../replay/open-source';
import { ReplayView } from '../replay/view';
import { findDebuggers, installDebugger, registerOwnDebugType } from './adapters';
import { SAVE_INPUT, saveInput } from './save-input';
import { Sessions } from './sessions';
import type { SeatTurn } from './turn-choice';

/** Says why there is no debugger, and offers what there is instead. */
async function refuse(
  { lack, message }: Extract<DebugStart, { lack: unknown }>,
  at?: SeatTurn,
): Promise<void> {
  if (lack === 'program') throw new UserError(message);
  const extension = lack === 'debugger' ? undefined : lack;
  const buttons = [...(extension ? [`Install ${extension.title}`] : []), ...(at ? [SAVE_INPUT] : [])];
  const instead = at
    ? ' You can save its input, and feed that to it in a debugger of your own.'
    : ` Run the match, and then use ${SAVE_INPUT} with a debugger of your own.`;
  const clicked = await vscode.window.showWarningMessage(
    inert(lack === 'debugger' ? message + instead : message),
    ...(buttons.length > 0 ? buttons : ['OK']),
  );
  if (clicked === SAVE_INPUT) await saveInput(at!);
  else if (clicked && extension) await installDebugger(extension);
}

/** A debugger opens source in the active column, where it would cover the replay. */
async function showBesideReplay(file: string): Promise<void> {
  const panel = ReplayView.inFront()?.panel;
  if (panel?.active)
    await vscode.window.showTextDocument(vscode.Uri.file(file), {
      viewColumn: columnBeside(panel.viewColumn),
    });
}

/** Has the server start bots for debugging, and attaches the editor's debuggers. One run at a time. */
export class Debugging implements vscode.Disposable {
  private readonly ownType = registerOwnDebugType();
  private output: vscode.OutputChannel | undefined;
  private current: { end(): void; ended: Promise<unknown> } | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly matches: Matches,
  ) {}

  async turn(at: SeatTurn): Promise<void> {
    const { shown, seat, turn } = at;
    const bot = await this.matches.botOf(shown, seat);
    await this.endCurrent();
    const start = await this.engine.runJob(`Running ${titleOf([bot])} up to turn ${turn}`, DebugTurn, {
      bot,
      recording: recordOf(shown.replay, seat),
      turn,
      debuggers: findDebuggers(),
    });
    await this.follow(start, at);
  }

  async match(request: MatchRequest): Promise<void> {
    await this.endCurrent();
    const params = { ...request, folder: this.matches.folder, debuggers: findDebuggers() };
    await this.follow(await this.engine.runJob(titleOf(request.bots), DebugMatch, params));
  }

  dispose(): void {
    this.output?.dispose();
    this.ownType.dispose();
  }

  private async endCurrent(): Promise<void> {
    this.current?.end();
    await this.current?.ended;
  }

  private async follow(start: DebugStart, at?: SeatTurn): Promise<void> {
    if ('lack' in start) return void reported(refuse)(start, at);
    const { run, attachments, file } = start;
    // If the server has died, so have its bots.
    const end = (): void => this.engine.tellIfRunning(EndDebugRun, { run });
    const sessions = new Sessions({
      onQuit: end,
      onAttached: () => this.engine.tellIfRunning(ReleaseDebugRun, { run }),
      onStopped: () => void reported(() => this.showPlace(run, at))(),
    });
    const relaying = this.relay(run).finally(() => {
      sessions.dispose();
      if (this.current?.end === end) this.current = undefined;
    });
    this.current = { end, ended: Promise.allSettled([relaying]) };
    let attached = false;
    try {
      if (file) await showBesideReplay(file);
      // The editor shows the variables by itself only at a breakpoint.
      if (at) await vscode.commands.executeCommand('workbench.view.debug');
      attached = await sessions.attach(attachments);
    } finally {
      if (!attached) end();
    }
    await relaying;
  }

  /** The replay shows the turn on which the debugger stands. */
  private async showPlace(run: number, at?: SeatTurn): Promise<void> {
    const place = await this.engine.request(LocateDebugRun, { run });
    if (at && place) this.matches.seek(at.shown, place.turn);
    else if (place?.soFar) this.matches.seek({ replay: place.soFar }, place.turn - 1);
  }

  /** Until the run's bots have ended. */
  private async relay(run: number): Promise<void> {
    const output = (this.output ??= vscode.window.createOutputChannel('Showdown Debug'));
    output.clear();
    output.show(true);
    for (;;) {
      const { lines, differences, end } = await this.engine.request(AwaitDebugNews, { run });
      if (lines.length > 0) output.appendLine(lines.join('\n'));
      // With no button, a notification is cut off after one line.
      for (const message of differences) void vscode.window.showWarningMessage(inert(message), 'OK');
      if (end?.played) await this.matches.show(end.played);
      if (end) return;
    }
  }
}
