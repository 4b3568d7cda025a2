import * as vscode from 'vscode';
import { BUILTIN_PREFIX } from '../../core/game';
import { randomSeed } from '../../core/seed';
import { potato } from '../../games/potato/game';
import { SimulatePotato, type SimulationRequest } from '../../messages/potato';
import type { FromPotatoPanel, ToPotatoPanel } from '../../messages/potato-panel';
import type { BotRef, MatchRequest } from '../../messages/server';
import { deliver } from '../../storage/replay-store';
import type { Engine } from '../engine';
import { type Matches, titleOf } from '../matches';
import type { Memory, Simulated } from '../memory';
import { reported } from '../notify';
import { columnForReport, loadPage, SinglePanel } from '../panel';
import { BotPicker, sameBot } from '../pick/bots';
import { openSource } from '../replay/open-source';
import { askGames, askStrategy } from './questions';

/** Each takes a second or two. */
const USUAL_GAMES = { builtin: 1_000_000, program: 1000 };

export function isSimulation(request: MatchRequest | undefined): request is SimulationRequest {
  return request !== undefined && 'games' in request;
}

/** Runs simulations, and owns the one panel that reports them. */
export class Simulations implements vscode.WebviewPanelSerializer {
  static readonly viewType = 'showdown.potato';
  private readonly panel = new SinglePanel(Simulations.viewType, ({ webview }) => {
    webview.onDidReceiveMessage(reported((message: FromPotatoPanel) => this.receive(message)));
    loadPage(webview, this.extensionUri, 'potato-report');
    return () => (this.shown = undefined);
  });
  private shown: Simulated | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly memory: Memory,
    private readonly matches: Matches,
    private readonly extensionUri: vscode.Uri,
  ) {}

  /** Asks for whatever is not known yet, and then runs. */
  async ask(given?: BotRef): Promise<void> {
    const bot = given ?? (await askStrategy(new BotPicker(this.engine, this.memory)));
    const last = this.memory.lastMatch;
    const kind = bot.words[0]?.startsWith(BUILTIN_PREFIX) ? 'builtin' : 'program';
    const games = await askGames(
      isSimulation(last) && sameBot(bot, last.bots[0]) ? last.games : USUAL_GAMES[kind],
    );
    await this.run({ bots: [bot], game: potato.id, settings: {}, seed: String(randomSeed()), games });
  }

  async run(request: SimulationRequest): Promise<void> {
    const running = this.engine.runJob(`${potato.title}: ${titleOf(request.bots)}`, SimulatePotato, {
      ...request,
      folder: this.matches.folder,
    });
    if (vscode.workspace.isTrusted) this.memory.lastMatch = request;
    this.shown = this.memory.simulated = { ...(await running), request };
    this.panel.show(`${potato.title} report: ${this.shown.report.title}`, columnForReport());
    this.send();
  }

  /** After a reload. The page asks for the report when it is ready. */
  deserializeWebviewPanel(panel: vscode.WebviewPanel): Promise<void> {
    this.shown ??= this.memory.simulated;
    if (this.shown) this.panel.adopt(panel);
    else panel.dispose();
    return Promise.resolve();
  }

  private send(): void {
    if (this.shown) this.panel.post({ report: this.shown.report } satisfies ToPotatoPanel);
  }

  private async receive(message: FromPotatoPanel): Promise<void> {
    if (!this.shown) return;
    const { report, samples, request } = this.shown;
    if (message.type === 'ready') {
      this.send();
    } else if (message.type === 'rerun') {
      await this.run(message.newSeed ? { ...request, seed: String(randomSeed()) } : request);
    } else if (message.type === 'openSource') {
      const counted = report.violations[message.violation];
      if (counted)
        await openSource(this.engine, counted.violation, {
          beside: this.panel.current?.viewColumn,
          replay: counted.replay,
        });
    } else {
      const replay = samples[message.sample]?.replay;
      if (replay)
        await this.matches.show(
          await deliver(this.matches.folder, replay),
          undefined,
          this.panel.current?.viewColumn,
        );
    }
  }
}
