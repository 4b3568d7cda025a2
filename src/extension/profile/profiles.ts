// Profile This Turn and Profile Match, and the list of where the time went.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { tellProfile, tellShare } from '../../core/profile';
import { Profile, type ProfileReport } from '../../messages/profile';
import { recordOf } from '../../replay/seat-record';
import type { SeatTurn } from '../debug/turn-choice';
import type { Engine } from '../engine';
import type { Matches } from '../matches';
import { inert, offer } from '../notify';
import { showSource } from '../replay/open-source';
import { ReplayView } from '../replay/view';
import { List, type Row } from '../sidebar/list';
import { Marks } from './marks';

const VIEW = 'showdown.profile';
const OPEN = 'showdown.openProfiledLine';
/** Functions with less start folded. */
const UNFOLDED_SHARE = 0.1;

export class Profiles implements vscode.Disposable {
  private report: ProfileReport | undefined;
  private readonly marks = new Marks();
  private readonly list = new List(
    VIEW,
    () => this.rows(),
    () => [],
  );
  private readonly command = vscode.commands.registerCommand(OPEN, (file: string, line: number) =>
    this.open(file, line),
  );

  constructor(
    private readonly engine: Engine,
    private readonly matches: Matches,
  ) {}

  /** With no turn, of the whole match. */
  async run({ shown, seat, turn }: Omit<SeatTurn, 'turn'> & { turn?: number }): Promise<void> {
    const bot = await this.matches.botOf(shown, seat);
    const record = recordOf(shown.replay, seat);
    const report = await this.engine.runJob(`Profiling ${basename(bot.words[0]!)}`, Profile, {
      bot,
      record,
      turn,
    });
    await this.show(report);
    await vscode.commands.executeCommand(`${VIEW}.focus`);
    await this.open(report.lines[0]!.file, report.lines[0]!.line);
    for (const warning of report.warnings ?? []) offer(warning, undefined, 'showWarningMessage');
  }

  /** With no report, it clears the last. */
  async show(report?: ProfileReport): Promise<void> {
    this.report = report;
    await this.marks.show(report?.lines ?? []);
    this.list.heading = report && tellProfile(report);
    this.list.refresh();
    await vscode.commands.executeCommand('setContext', 'showdown.hasProfile', report !== undefined);
  }

  dispose(): void {
    vscode.Disposable.from(this.marks, this.list, this.command).dispose();
  }

  private async open(file: string, line: number): Promise<void> {
    const now = this.marks.placesIn(await vscode.workspace.openTextDocument(file))[line - 1] ?? line - 1;
    await showSource({ file, line: now + 1, column: 1 }, { beside: ReplayView.inFront()?.panel.viewColumn });
  }

  private rows(): Row[] {
    const { functions = [], lines = [] } = this.report ?? {};
    const rowOf = (
      text: string,
      place: string,
      { file, line, share }: (typeof functions | typeof lines)[number],
    ): Row => ({
      label: inert(`${tellShare(share)}  ${text}`),
      description: inert(place),
      command: { title: 'Open', command: OPEN, arguments: [file, line] },
    });
    const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    return functions.map((whole) => ({
      ...rowOf(whole.name, basename(whole.file), whole),
      iconPath: new vscode.ThemeIcon('symbol-function'),
      collapsibleState: whole.share < UNFOLDED_SHARE ? Collapsed : Expanded,
      children: lines
        .filter((one) => one.file === whole.file && one.function === whole.name)
        .map((one) => rowOf(this.marks.textOf(one.file, one.line), `line ${one.line}`, one)),
    }));
  }
}
