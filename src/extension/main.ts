import * as vscode from 'vscode';
import { BUILTIN_GAMES } from '../games';
import type { TurnRef } from '../messages/actions';
import { FollowRenames } from '../messages/diagnostics';
import { FetchGameView } from '../messages/games';
import { historyFolder } from '../storage/history';
import type { Rename } from '../storage/renames';
import { trackActiveBot } from './active-bot';
import { addGame } from './add-game';
import { Batches } from './batch/batches';
import { batchCommands } from './batch/commands';
import { BundleOnSave } from './bundle-on-save';
import { challengeBoss, chooseLeague } from './challenge';
import { checkBot } from './check/check-bot';
import { CheckOnSave } from './check/on-save';
import { DrillTests } from './check/testing';
import { copyAsOneFile } from './copy-as-one-file';
import { debugCommands } from './debug/commands';
import { Debugging } from './debug/debugging';
import { chooseTurn } from './debug/turn-choice';
import { Engine } from './engine';
import { Matches } from './matches';
import { Memory } from './memory';
import { newBot, newGame } from './new-file';
import { reported } from './notify';
import { BotPicker, workspaceFolders } from './pick/bots';
import { targetOf } from './pick/chosen-bot';
import { playYourself } from './play-yourself';
import { isSimulation, Simulations } from './potato/simulations';
import { Profiles } from './profile/profiles';
import { ChangedMoves } from './replay/changed-moves';
import { ReplayEditor } from './replay/editor';
import { exportReplay } from './replay/export-command';
import { importGames } from './replay/import';
import { MatchPanel } from './replay/match-panel';
import { openSource } from './replay/open-source';
import type { ReplayServices } from './replay/view';
import { runShowdown } from './run-showdown';
import type { Services } from './services';
import { explainCode, showPage, showRules } from './show-rules';
import { registerSidebar } from './sidebar/sidebar';
import { StatementPanel } from './statement-panel';
import { Transcripts } from './transcript/documents';
import { openTranscript } from './transcript/open';
import { openWalkthrough } from './walkthrough';

let engine: Engine | undefined;

function historyOf({ globalStorageUri, storageUri }: vscode.ExtensionContext): string {
  const { workspaceFile, workspaceFolders } = vscode.workspace;
  const root = workspaceFile?.scheme === 'file' ? workspaceFile : workspaceFolders?.[0]?.uri;
  const address = root?.scheme === 'file' ? root.fsPath : root?.toString();
  return historyFolder(
    globalStorageUri.fsPath,
    address && storageUri ? { address, storage: storageUri.fsPath } : undefined,
  );
}

/** The explorer gives a command the file that was clicked, and then all that are selected. */
function urisOf(target: unknown, all: unknown): vscode.Uri[] {
  return (Array.isArray(all) && all.length > 0 ? all : [target]).filter((one) => one instanceof vscode.Uri);
}

/** Only registers. The server starts, and the workspace is looked at, when a command or a squiggle needs them. */
export function activate(context: vscode.ExtensionContext): void {
  const { extensionUri } = context;
  const memory = new Memory(context.workspaceState);
  const transcripts = new Transcripts();
  const replayServices: ReplayServices = {
    extensionUri,
    rerun: (shown, how) => matches.rerun(shown, how),
    debug: (shown, seat, turn) => debugging.turn({ shown, seat, turn }),
    profile: (shown, seat, turn) => profiles.run({ shown, seat, turn }),
    openTranscript: (...args) => transcripts.open(...args),
    fetchView: ({ game, about }) =>
      engine!.request(FetchGameView, { id: game, file: about?.file, folders: workspaceFolders() }),
    openSource: (...args) => openSource(services.engine, ...args),
  };
  const panel = new MatchPanel(replayServices);
  const history = historyOf(context);
  engine = new Engine(context, history);
  const matches = new Matches(engine, memory, panel, history);
  const debugging = new Debugging(engine, matches);
  const profiles = new Profiles(engine, matches);
  const simulations = new Simulations(engine, memory, matches, extensionUri);
  const batches = new Batches(engine, matches, context);
  const statements = new StatementPanel(extensionUri);
  const services: Services = { engine, memory, matches, simulations, batches };
  const changedMoves = new ChangedMoves(services);

  const commands: Record<string, (target?: unknown, more?: unknown) => Promise<unknown>> = {
    run: (target) => runShowdown(services, targetOf(target)),
    runAgain() {
      const last = memory.lastMatch;
      if (isSimulation(last)) return simulations.run(last);
      return last ? matches.play(last) : runShowdown(services, undefined);
    },
    play: () => playYourself(services),
    simulatePotato: () => simulations.ask(),
    challengeBoss: (target) => challengeBoss(services, targetOf(target)),
    chooseLeague: () => chooseLeague(memory),
    checkBot: (target) => checkBot(services, targetOf(target)),
    copyAsOneFile: (target) => copyAsOneFile(services, targetOf(target)),
    showInReplay: (at) => matches.showTurn(at as TurnRef),
    openTranscript: (at) =>
      openTranscript({ transcripts, panel, folder: matches.folder }, at as TurnRef | undefined),
    exportHtml: (source, target) => exportReplay(panel, source, target),
    explainCode: (code) => explainCode(extensionUri, String(code)),
    ...debugCommands(services, debugging),
    profileTurn: async (at) => profiles.run(await chooseTurn(at, 'Profile This Turn')),
    profileMatch: async (at) => profiles.run({ ...(await chooseTurn(at, 'Profile Match')), turn: undefined }),
    importGames: (target, all) => importGames(services, urisOf(target, all)),
    diffReplays: (target, all) => changedMoves.run(urisOf(target, all)),
    clearProfile: () => profiles.show(),
    ...batchCommands(services),
    async newBot(target) {
      // A first bot can be made whatever is wrong with the workspace.
      const games = await new BotPicker(services.engine, memory).games().catch(() => BUILTIN_GAMES);
      return newBot(services, target instanceof vscode.Uri ? target : undefined, games);
    },
    newGame: (target) =>
      newGame(target instanceof vscode.Uri ? target : undefined, () => showPage(extensionUri, 'your-game')),
    addGame: (target) => addGame(services.engine, target instanceof vscode.Uri ? target : undefined),
    openManual: () => showPage(extensionUri, 'manual'),
    getStarted: () => openWalkthrough(context),
    showRules: () => showRules(services, statements, extensionUri),
  };
  context.subscriptions.push(
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(`showdown.${name}`, reported(run)),
    ),
    vscode.window.registerCustomEditorProvider(ReplayEditor.viewType, new ReplayEditor(replayServices)),
    vscode.window.registerWebviewPanelSerializer(MatchPanel.viewType, panel),
    vscode.window.registerWebviewPanelSerializer(Simulations.viewType, simulations),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      const renames = files.map(({ oldUri, newUri }): Rename => [oldUri.fsPath, newUri.fsPath]);
      memory.rememberRenames(renames);
      services.engine.tellIfRunning(FollowRenames, { renames });
    }),
    trackActiveBot(memory),
    statements,
    transcripts,
    debugging,
    profiles,
    changedMoves,
    new CheckOnSave(services),
    new BundleOnSave(services),
    new DrillTests(services),
    batches,
    registerSidebar(services),
  );
  engine.restoreProblems();
}

export function deactivate(): Promise<void> | undefined {
  return engine?.stop();
}
