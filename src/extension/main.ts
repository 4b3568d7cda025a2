import * as vscode from 'vscode';
import { trackActiveBot } from './active-bot';
import { challengeBoss, chooseLeague } from './challenge';
import { Engine } from './engine';
import { Matches } from './matches';
import { Memory } from './memory';
import { newBot } from './new-bot';
import { reported } from './notify';
import { isSimulation, Simulations } from './potato/simulations';
import { ReplayEditor } from './replay/editor';
import { MatchPanel } from './replay/match-panel';
import type { ReplayServices } from './replay/view';
import { runShowdown } from './run-showdown';
import type { Services } from './services';
import { showRules } from './show-rules';

let engine: Engine | undefined;

/** Only registers. The server starts, and the workspace is looked at, when a command needs them. */
export function activate(context: vscode.ExtensionContext): void {
  const { extensionUri } = context;
  const memory = new Memory(context.workspaceState);
  const replayServices: ReplayServices = { extensionUri, rerun: (shown, how) => matches.rerun(shown, how) };
  const panel = new MatchPanel(replayServices);
  engine = new Engine(context);
  const storage = context.storageUri ?? context.globalStorageUri;
  const matches = new Matches(engine, memory, panel, vscode.Uri.joinPath(storage, 'matches').fsPath);
  const simulations = new Simulations(engine, memory, matches, extensionUri);
  const services: Services = { engine, memory, matches, simulations };

  const commands: Record<string, (target?: unknown) => Promise<unknown>> = {
    run: (target) => runShowdown(services, target instanceof vscode.Uri ? target : undefined),
    runAgain() {
      const last = memory.lastMatch;
      if (isSimulation(last)) return simulations.run(last);
      return last ? matches.play(last) : runShowdown(services, undefined);
    },
    simulatePotato: () => simulations.ask(),
    challengeBoss: (target) => challengeBoss(services, target instanceof vscode.Uri ? target : undefined),
    chooseLeague: () => chooseLeague(memory),
    newBot: (target) => newBot(target instanceof vscode.Uri ? target : undefined),
    showRules: () => showRules(extensionUri),
  };
  context.subscriptions.push(
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`showdown.${name}`, reported(run)),
    ),
    vscode.window.registerCustomEditorProvider(ReplayEditor.viewType, new ReplayEditor(replayServices)),
    vscode.window.registerWebviewPanelSerializer(MatchPanel.viewType, panel),
    trackActiveBot(memory),
  );
}

export function deactivate(): Promise<void> | undefined {
  return engine?.stop();
}
