// What Would My Bot Do Now?, and the list of the moves that have changed.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { tellDiff } from '../../core/learning';
import { UserError } from '../../core/result';
import { DiffReplays, type DiffReport } from '../../messages/learn';
import type { BotRef } from '../../messages/server';
import { answered, inert, offer, reported } from '../notify';
import { BotPicker } from '../pick/bots';
import { chooseBot } from '../pick/chosen-bot';
import { pathOnDisk } from '../real-files';
import type { Services } from '../services';
import { List, type Row } from '../sidebar/list';
import { loadReplay, ReplayView } from './view';

const TITLE = 'What Would My Bot Do Now?';
const VIEW = 'showdown.changedMoves';
const OPEN = 'showdown.openChangedMove';

type Move = DiffReport['replays'][number];

function rowOf(move: Move, bot: BotRef): Row {
  const { file, turn, was, now, repeats, remark } = move;
  const change = `turn ${turn!}: ${was ?? 'no answer'} → ${now ?? 'no answer'}`;
  return {
    label: inert(basename(file, '.showdown')),
    description: inert(
      turn === null ? 'the same' : repeats ? change : `turn ${turn}: it does not repeat itself`,
    ),
    tooltip: remark && inert(remark),
    iconPath: new vscode.ThemeIcon(turn === null ? 'check' : repeats ? 'diff' : 'question'),
    command: { title: 'Show', command: OPEN, arguments: [move, bot] },
  };
}

export class ChangedMoves implements vscode.Disposable {
  private rows: Row[] = [];
  private readonly list = new List(
    VIEW,
    () => this.rows,
    () => [],
  );
  private readonly command = vscode.commands.registerCommand(
    OPEN,
    reported((move: Move, bot: BotRef) => this.open(move, bot)),
  );

  constructor(private readonly services: Services) {}

  /** `given` are replays or folders from the explorer. With none, it is the replay in view. */
  async run(given: vscode.Uri[]): Promise<void> {
    const { engine, memory } = this.services;
    const inView = ReplayView.inFront()?.shown?.uri;
    const dialog = { title: 'Choose a folder of replays', canSelectFolders: true, canSelectFiles: false };
    const uris =
      given.length > 0 ? given : inView ? [inView] : await answered(vscode.window.showOpenDialog(dialog));
    const { bot } = await chooseBot(new BotPicker(engine, memory), memory, {
      title: TITLE,
      target: undefined,
    });
    const { replays, failures } = await engine.runJob(
      `Running ${bot.label} on the recorded input`,
      DiffReplays,
      {
        bot: bot.ref,
        replays: uris.map(pathOnDisk),
      },
    );
    if (replays.length === 0) throw new UserError(`${basename(failures[0]!.file)}: ${failures[0]!.message}`);
    const moves = replays.toSorted((a, b) => Number(a.turn === null) - Number(b.turn === null));
    const failed = failures.map(({ file, message }) => ({
      label: inert(basename(file)),
      description: inert(message),
      iconPath: new vscode.ThemeIcon('warning'),
    }));
    this.rows = [...moves.map((move) => rowOf(move, bot.ref)), ...failed];
    this.list.heading = tellDiff(bot.label, replays);
    this.list.refresh();
    await vscode.commands.executeCommand('setContext', 'showdown.hasChangedMoves', this.rows.length > 1);
    if (this.rows.length > 1) await vscode.commands.executeCommand(`${VIEW}.focus`);
    if (moves[0]!.turn !== null) await this.open(moves[0]!, bot.ref);
    else if (this.rows.length === 1) offer([this.list.heading, moves[0]!.remark].join(' '));
  }

  dispose(): void {
    vscode.Disposable.from(this.list, this.command).dispose();
  }

  private async open({ file, seat, turn, now, remark }: Move, bot: BotRef): Promise<void> {
    const shown = await loadReplay(vscode.Uri.file(file));
    const changed = turn === null ? undefined : { seat, turn, now, remark };
    this.services.matches.showAt({ ...shown, changed, standIn: { seat, bot } }, turn ?? 0);
  }
}
