import { homedir } from 'node:os';
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { BUILTIN_PREFIX, type GameInfo, nameOfGame, pathOfGame } from '../../core/game';
import { BUILTIN_GAMES, builtinGame } from '../../games';
import {
  type BotInfo,
  type BotRef,
  DescribeBot,
  DescribeGame,
  FindBots,
  type Found,
  type ListedGame,
} from '../../messages/server';
import { statOf } from '../../storage/files';
import type { Engine } from '../engine';
import type { Memory } from '../memory';
import { hasStarters, newBot } from '../new-file';
import { answered, inert } from '../notify';
import { pathOnDisk } from '../real-files';
import { isCalled, pickGame } from './game';

/** A row that stands for a bot, or leads to one. */
export interface BotItem extends vscode.QuickPickItem {
  bot?: BotInfo;
  lead?: () => Promise<BotInfo>;
}

export type GameFilter = (game: GameInfo) => boolean;

export interface BotQuestion {
  title: string;
  placeHolder: string;
  /** The games whose bots are offered. */
  games: readonly GameInfo[];
  /** This one comes first. */
  favourite?: (bot: BotInfo) => boolean;
  /** Further rows, above and below the bots. */
  top?: BotItem[];
  more?: BotItem[];
}

function separator(label: string): BotItem {
  return { label, kind: vscode.QuickPickItemKind.Separator };
}

/** A row names its game only in a list of several games. */
function describe(
  game: GameInfo | undefined,
  games: readonly GameInfo[],
  detail: string | undefined,
): string {
  return [games.length > 1 && game?.title, detail].filter(Boolean).join(' · ');
}

export function sameBot(a: BotRef, b: BotRef | undefined): boolean {
  return a.words.join('\0') === b?.words.join('\0');
}

export function workspaceFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? [])
    .filter(({ uri }) => uri.scheme === 'file')
    .map(({ uri }) => uri.fsPath);
}

/** With the game that the user has said it plays. */
export function recalled(memory: Memory, bot: BotInfo): BotInfo {
  const game = bot.basis === 'declared' ? undefined : memory.gameOf(bot.ref.words);
  // A user's game may have been moved since.
  return game && (builtinGame(game) ?? statOf(pathOfGame(game))) ? { ...bot, game, basis: 'declared' } : bot;
}

/** The workspace's bots as they are now, and the questions that choose among them. */
export class BotPicker {
  private found: Promise<Found> | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly memory: Memory,
  ) {}

  /** With what the user has said before of the doubtful ones. */
  async workspaceBots(): Promise<BotInfo[]> {
    return (await this.find()).bots.map((bot) => recalled(this.memory, bot));
  }

  /** The workspace's own come last. */
  async games(wanted: GameFilter = () => true): Promise<ListedGame[]> {
    return [...BUILTIN_GAMES, ...(await this.find()).games].filter(
      (game: ListedGame) => game.unloaded ?? wanted(game),
    );
  }

  /** As it is on disk now. What is wrong with it ends the command. */
  load(name: string): Promise<GameInfo> {
    const builtin = builtinGame(name);
    return builtin ? Promise.resolve(builtin) : this.engine.request(DescribeGame, { game: name });
  }

  async pickGame(title: string, wanted?: GameFilter): Promise<GameInfo> {
    return this.load(nameOfGame(await pickGame(title, await this.games(wanted))));
  }

  async ofFile(uri: vscode.Uri): Promise<BotInfo> {
    const text = pathOnDisk(uri);
    const cwd = vscode.workspace.getWorkspaceFolder(uri)?.uri.fsPath ?? dirname(text);
    return recalled(this.memory, await this.engine.request(DescribeBot, { text, cwd }));
  }

  /** The game that a bot plays. In doubt it is asked, once. */
  async gameOf(bot: BotInfo, wanted?: GameFilter): Promise<GameInfo> {
    if (bot.game !== undefined && bot.basis !== 'doubtful') return this.load(bot.game);
    const games = await this.games(wanted);
    const name = nameOfGame(await pickGame(inert(`Which game does ${bot.label} play?`), games, bot.game));
    if (games.length > 1) this.memory.rememberGame(bot.ref.words, name);
    return this.load(name);
  }

  /** `extra` are offered even if the workspace does not have them, such as the active file. */
  async pick(
    { title, placeHolder, games, favourite, top = [], more = [] }: BotQuestion,
    extra: BotInfo[] = [],
  ): Promise<BotInfo> {
    const listed = await this.workspaceBots();
    const own = [...extra.filter((bot) => !listed.some(({ file }) => file === bot.file)), ...listed]
      .filter((bot) => bot.basis === 'doubtful' || games.some((game) => isCalled(game, bot.game)))
      .map((bot) => this.itemOf(bot, games));
    const builtins = games.flatMap((game) => this.builtinItems(game, games));
    const first = [...own, ...builtins].find(({ bot }) => favourite?.(bot!));
    const others = (items: BotItem[]): BotItem[] => items.filter((item) => item !== first);
    const startable = games.filter(hasStarters);
    const empty = own.length === 0 && startable.length > 0;
    const create: BotItem = {
      label: '$(add) New Bot…',
      description: 'Start from a working one',
      lead: async () =>
        this.ofFile(await newBot({ engine: this.engine, memory: this.memory }, undefined, startable)),
    };
    const items = [
      ...(empty ? [create] : []),
      ...top,
      ...(first ? [first] : []),
      separator('workspace'),
      ...others(own),
      separator('built in'),
      ...others(builtins),
      separator(''),
      ...more,
      { label: '$(folder-opened) Choose File…', alwaysShow: true, lead: () => this.chooseFile() },
      { label: '$(terminal) Enter Command…', alwaysShow: true, lead: () => this.enterCommand() },
    ];
    const hint = empty
      ? 'This workspace has no bots yet. Create one, or watch the built-in ones'
      : placeHolder;
    const item = await answered(
      vscode.window.showQuickPick(items, {
        title: inert(title),
        placeHolder: hint,
        matchOnDescription: true,
      }),
    );
    return item.bot ?? item.lead!();
  }

  private find(): Promise<Found> {
    return (this.found ??= this.engine.request(FindBots, { folders: workspaceFolders() }));
  }

  private itemOf(bot: BotInfo, games: readonly GameInfo[]): BotItem {
    const path = bot.file ? vscode.workspace.asRelativePath(bot.file) : 'showdown.json';
    const game = bot.basis === 'doubtful' ? undefined : games.find((one) => isCalled(one, bot.game));
    const description = describe(game, games, path === bot.label ? undefined : path);
    return { label: `$(file-code) ${inert(bot.label)}`, description: inert(description), bot };
  }

  private builtinItems(game: GameInfo, games: readonly GameInfo[]): BotItem[] {
    const programs = (game.programs ?? []).map(({ label, file }) => {
      const bot: BotInfo = {
        ref: { words: [file], cwd: this.cwd },
        label,
        file,
        game: nameOfGame(game),
        basis: 'declared',
        settings: {},
      };
      const place = file.split(/[\\/]/).slice(-2).join('/');
      return { label: `$(hubot) ${inert(label)}`, description: inert(describe(game, games, place)), bot };
    });
    const builtins = game.builtins.map(({ name, summary }) => {
      const label = BUILTIN_PREFIX + name;
      const bot: BotInfo = {
        ref: { words: [label], cwd: this.cwd },
        label,
        game: nameOfGame(game),
        basis: 'declared',
        settings: {},
      };
      return { label: `$(hubot) ${label}`, description: inert(describe(game, games, summary)), bot };
    });
    return [...builtins, ...programs];
  }

  private get cwd(): string {
    return workspaceFolders()[0] ?? homedir();
  }

  private async chooseFile(): Promise<BotInfo> {
    const options = { title: 'Choose a Bot', openLabel: 'Choose', defaultUri: vscode.Uri.file(this.cwd) };
    const [uri] = await answered(vscode.window.showOpenDialog(options));
    return this.ofFile(uri!);
  }

  private async enterCommand(): Promise<BotInfo> {
    const text = await answered(
      vscode.window.showInputBox({
        title: 'Enter Command',
        prompt: 'It runs in the workspace folder, without a shell.',
        placeHolder: 'python3 bot.py Ann',
        validateInput: (value) =>
          value.trim() === '' ? 'Type a command, a file or builtin:NAME.' : undefined,
      }),
    );
    return recalled(
      this.memory,
      await this.engine.request(DescribeBot, { text: text.trim(), cwd: this.cwd }),
    );
  }
}
