import { homedir } from 'node:os';
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { type GameInfo, leagueSettingOf, nameOfGame } from '../core/game';
import { MakeStarters } from '../messages/games';
import type { ListedGame } from '../messages/server';
import { createAtomically, statOf, writeAtomically } from '../storage/files';
import { writeGame } from '../storage/game-files';
import { type Starter, STARTER_LANGUAGES, startersOf } from '../storage/starters';
import { answered, inert, offer } from './notify';
import { pickGame } from './pick/game';
import { askLeague } from './pick/settings';
import { pathOnDisk } from './real-files';
import type { Services } from './services';
import { noteNewBot } from './walkthrough';

async function pickStarter(title: string, starters: readonly Starter[]): Promise<Starter> {
  const items = STARTER_LANGUAGES.flatMap((item) =>
    starters.filter(({ language }) => language === item.id).map((starter) => ({ ...item, starter })),
  );
  const options = { title: inert(title), placeHolder: 'Choose the language' };
  return (await answered(vscode.window.showQuickPick(items, options))).starter;
}

/** One for a lower league names it, as its input may differ. */
async function startersIn(
  { engine, memory }: Pick<Services, 'engine' | 'memory'>,
  game: GameInfo,
  cwd: string,
): Promise<Starter[]> {
  if (game.file === undefined) return startersOf(game.id);
  const league = await askLeague(game, memory, 'New Bot');
  const isUsual = league === leagueSettingOf(game)?.default;
  if (league !== undefined) memory.rememberSettings(nameOfGame(game), { league });
  return engine.request(MakeStarters, { game: nameOfGame(game), league: isUsual ? undefined : league, cwd });
}

async function pickName(
  folder: vscode.Uri,
  title: string,
  usual: string,
  { extension }: Starter,
): Promise<vscode.Uri> {
  const uriOf = (name: string): vscode.Uri =>
    vscode.Uri.joinPath(folder, name.trim().endsWith(extension) ? name.trim() : name.trim() + extension);
  const taken = (name: string): boolean => statOf(uriOf(name).fsPath) !== undefined;
  let stem = usual;
  for (let number = 2; taken(stem); number++) stem = `${usual}-${number}`;
  const name = await answered(
    vscode.window.showInputBox({
      title,
      prompt: 'Name the file',
      value: stem + extension,
      valueSelection: [0, stem.length],
      validateInput(value) {
        if (value.trim() === '' || /[\\/:*?"<>|]/.test(value))
          return 'Type a file name, without any of \\ / : * ? " < > |';
        return taken(value) ? 'That file already exists.' : undefined;
      },
    }),
  );
  return uriOf(name);
}

/** The first column that shows code or nothing, so that neither a replay nor the walkthrough is covered. */
function columnForCode(): vscode.ViewColumn {
  const free = ({ activeTab }: vscode.TabGroup): boolean =>
    !activeTab || activeTab.input instanceof vscode.TabInputText;
  return vscode.window.tabGroups.all.find(free)?.viewColumn ?? vscode.ViewColumn.Beside;
}

function homeOf(folder: vscode.Uri | undefined): vscode.Uri | undefined {
  return folder ?? vscode.workspace.workspaceFolders?.find(({ uri }) => uri.scheme === 'file')?.uri;
}

/** Asks where a starter goes: in `home`, else anywhere. */
async function pickPlace(
  home: vscode.Uri | undefined,
  title: string,
  usual: string,
  starter: Starter,
): Promise<vscode.Uri> {
  if (home) return pickName(home, title, usual, starter);
  const filters = { [starter.language]: [starter.extension.slice(1)] };
  return answered(vscode.window.showSaveDialog({ title, filters }));
}

async function open(uri: vscode.Uri): Promise<void> {
  await vscode.window.showTextDocument(uri, { preview: false, viewColumn: columnForCode() });
}

export const hasStarters = ({ file, stub }: GameInfo): boolean => file === undefined || stub !== undefined;

/** Writes a starter into `folder` or the workspace, and opens it. */
export async function newBot(
  services: Pick<Services, 'engine' | 'memory'>,
  folder: vscode.Uri | undefined,
  games: readonly ListedGame[],
): Promise<vscode.Uri> {
  const game = await pickGame('New Bot', games.filter(hasStarters));
  const [title, home] = [`New Bot: ${game.title}`, homeOf(folder)];
  const starter = await pickStarter(title, await startersIn(services, game, home?.fsPath ?? homedir()));
  const uri = await pickPlace(home, title, `${game.id}-bot`, starter);
  // The dialog asks before it lets a file be replaced.
  await (home ? createAtomically : writeAtomically)(pathOnDisk(uri), starter.text);
  await open(uri);
  noteNewBot(services.memory, uri);
  return uri;
}

export async function newGame(folder: vscode.Uri | undefined, showGuide: () => Promise<void>): Promise<void> {
  const starter = await pickStarter('New Game', startersOf('game'));
  const uri = await pickPlace(homeOf(folder), 'New Game', 'nim', starter);
  const bot = vscode.Uri.file((await writeGame(pathOnDisk(uri), starter)).bot);
  await open(uri);
  offer(
    `${basename(uri.fsPath)} is a whole game, and ${basename(bot.fsPath)} plays it. Change them into your own.`,
    {
      'Run Showdown': () => vscode.commands.executeCommand('showdown.run', bot),
      'Read the Guide': showGuide,
    },
  );
}
