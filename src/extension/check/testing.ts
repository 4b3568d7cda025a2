// Drills in the editor's Testing view: a test for each, under its bot.
import * as vscode from 'vscode';
import { messageOf, UserError } from '../../core/result';
import { printable } from '../../core/text';
import type { TurnRef } from '../../messages/actions';
import { CheckBot, type CheckSummary, type DrillReport } from '../../messages/check';
import { inert, reported } from '../notify';
import { BotPicker, workspaceFolders } from '../pick/bots';
import type { ChosenBot } from '../pick/chosen-bot';
import { isCalled } from '../pick/game';
import { rangeOf } from '../replay/open-source';
import type { Services } from '../services';
import { watchBots } from '../sidebar/watch-bots';
import { checkRequest } from './check-bot';
import { passed, tellCheck } from './summary';

const SETTLE_MS = 1000;

type Found = CheckSummary['violations'][number];

function childrenOf(items: vscode.TestItemCollection): vscode.TestItem[] {
  return [...items].map(([, item]) => item);
}

/** It appears once the engine is running: to look for bots any sooner would start it in every project. */
export class DrillTests implements vscode.Disposable {
  private controller: vscode.TestController | undefined;
  private readonly disposables: { dispose(): unknown }[];
  /** By the id of a bot's item. */
  private bots = new Map<string, ChosenBot>();
  /** By the id of a drill's item, what its latest run found. */
  private readonly found = new Map<string, Found[]>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly services: Services) {
    this.disposables = [
      services.engine.onStart(() => (this.controller ??= this.register())),
      vscode.commands.registerCommand(
        'showdown.showDrill',
        reported((from: vscode.TestItem | { test?: vscode.TestItem; message: vscode.TestMessage }) =>
          services.matches.showTurn('id' in from ? this.turnOf(from) : this.turnOf(from.test, from.message)),
        ),
      ),
    ];
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(...this.disposables).dispose();
  }

  private register(): vscode.TestController {
    const controller = vscode.tests.createTestController('showdown', 'Showdown drills');
    controller.refreshHandler = () => this.list(controller);
    controller.createRunProfile('Drills', vscode.TestRunProfileKind.Run, (request, token) =>
      this.run(controller, request, token),
    );
    const { engine, batches, memory } = this.services;
    const soon = (): void => {
      this.timer ??= setTimeout(() => {
        // Looking for bots must not compete with the clocks of a match or a batch. The Bots view tells of any trouble.
        void engine.idle().then(async () => {
          this.timer = undefined;
          if (batches.runner.folder !== undefined) soon();
          else if (engine.isRunning) await this.list(controller).catch(() => undefined);
        });
      }, SETTLE_MS);
    };
    this.disposables.push(controller, ...watchBots(memory, soon));
    soon();
    return controller;
  }

  /** A file that only may be a bot is not offered. */
  private async list(controller: vscode.TestController): Promise<void> {
    if (workspaceFolders().length === 0) return;
    const picker = new BotPicker(this.services.engine, this.services.memory);
    const [bots, games] = [await picker.workspaceBots(), await picker.games()];
    this.bots = new Map(
      bots.flatMap((bot) => {
        const game = games.find((one) => isCalled(one, bot.game));
        if (!game || game.unloaded || bot.basis === 'doubtful') return [];
        return [[JSON.stringify([bot.ref.cwd, ...bot.ref.words]), { bot, game }] as const];
      }),
    );
    const items = [...this.bots].map(([id, { bot, game }]) => {
      const uri = bot.file === undefined ? undefined : vscode.Uri.file(bot.file);
      const item = controller.items.get(id) ?? controller.createTestItem(id, inert(bot.label), uri);
      const place = uri ? vscode.workspace.asRelativePath(uri) : 'showdown.json';
      item.description = place === bot.label ? undefined : inert(place);
      item.children.replace(
        [...new Set(game.drills.map(({ title }) => title))].map((title, index) => {
          const drill =
            item.children.get(id + title) ?? controller.createTestItem(id + title, inert(title), uri);
          drill.sortText = String(index).padStart(4, '0');
          return drill;
        }),
      );
      return item;
    });
    controller.items.replace(items);
  }

  /** A bot's drills are played together, so that its diagnostics are those of Check Bot. */
  private async run(
    controller: vscode.TestController,
    request: vscode.TestRunRequest,
    token: vscode.CancellationToken,
  ): Promise<void> {
    const { engine } = this.services;
    const { include, exclude = [] } = request;
    const asked = include?.map((item) => item.parent ?? item) ?? childrenOf(controller.items);
    const items = [...new Set(asked)].filter((item) => !exclude.includes(item));
    const run = controller.createTestRun(request);
    for (const item of items) for (const drill of childrenOf(item.children)) run.enqueued(drill);
    await vscode.workspace.saveAll(false);
    await engine.idle();
    for (const item of items) {
      const [chosen, drills] = [this.bots.get(item.id), childrenOf(item.children)];
      if (!chosen || token.isCancellationRequested) continue;
      for (const drill of drills) run.started(drill);
      try {
        const summary = await engine.runQuietly(CheckBot, checkRequest(this.services, chosen), token);
        run.appendOutput(`${printable(tellCheck(chosen.bot.label, summary))}\r\n`);
        for (const drill of drills) {
          const played = summary.byDrill.find(({ title }) => item.id + title === drill.id);
          this.tell(run, drill, played, summary);
        }
      } catch (error) {
        if (error instanceof vscode.CancellationError) break;
        for (const drill of drills) run.errored(drill, new vscode.TestMessage(inert(messageOf(error))));
      }
    }
    run.end();
    // package.json offers Show in Replay on these rows.
    const faulty = [...this.found].filter(([, found]) => found[0]?.at).map(([id]) => id);
    await vscode.commands.executeCommand('setContext', 'showdown.faultyDrills', faulty);
  }

  private tell(
    run: vscode.TestRun,
    drill: vscode.TestItem,
    played: DrillReport | undefined,
    summary: CheckSummary,
  ): void {
    // With no drill played, the violations are the compiler's.
    const violations = played?.violations ?? (summary.drills === 0 ? summary.violations : []);
    this.found.set(drill.id, violations);
    const messages = violations.map(({ message, location, at }) =>
      Object.assign(new vscode.TestMessage(inert(message)), {
        location: location && new vscode.Location(vscode.Uri.file(location.file), rangeOf(location)),
        // package.json offers Show in Replay on these.
        contextValue: at && 'showdown.turn',
      }),
    );
    if (!played) return messages.length > 0 ? run.errored(drill, messages) : run.skipped(drill);
    if (passed(played)) run.passed(drill, played.ms);
    else run.failed(drill, messages, played.ms);
  }

  private turnOf(test: vscode.TestItem | undefined, shown?: vscode.TestMessage): TurnRef {
    const found = this.found.get(test?.id ?? '') ?? [];
    const at = found.find(({ message }) => !shown || inert(message) === shown.message)?.at;
    if (!at)
      throw new UserError('Only a fault from the latest run of a drill has a replay. Run the drill again.');
    return at;
  }
}
