import { basename, dirname, extname } from 'node:path';
import * as vscode from 'vscode';
import { type GameInfo, pathOfGame } from '../../core/game';
import { plural, signedElo } from '../../core/text';
import type { BotInfo, ListedGame } from '../../messages/server';
import { ListVersions, type VersionReport } from '../../messages/versions';
import { inert } from '../notify';
import { BotPicker, workspaceFolders } from '../pick/bots';
import { isCalled } from '../pick/game';
import type { Services } from '../services';
import { group, List, type Row } from './list';
import { watchBots } from './watch-bots';

function versionRow({ name, note, date, file, rating }: VersionReport): Row {
  const interval =
    rating &&
    `95%: ${signedElo(rating.eloLow)} to ${signedElo(rating.eloHigh)}, in ${plural(rating.games, 'match', 'matches')}`;
  return {
    label: rating
      ? `${name}  ${signedElo(rating.elo)} ±${Math.round((rating.eloHigh - rating.eloLow) / 2)}`
      : name,
    description: inert(note),
    tooltip: inert(
      [note, `kept on ${date.slice(0, 10)}`, interval ?? 'not rated'].filter(Boolean).join(' · '),
    ),
    iconPath: new vscode.ThemeIcon('tag'),
    command: { title: 'Open', command: 'vscode.open', arguments: [vscode.Uri.file(file)] },
  };
}

function rowOf(
  bot: BotInfo,
  game: GameInfo | undefined,
  versions: readonly VersionReport[],
): Row & { bot: BotInfo } {
  const uri = bot.file === undefined ? undefined : vscode.Uri.file(bot.file);
  const path = uri ? vscode.workspace.asRelativePath(uri) : 'showdown.json';
  const place = uri ? dirname(path) : path;
  return {
    bot,
    ...(versions.length > 0 && {
      children: versions.map(versionRow),
      collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
    }),
    label: inert(bot.label),
    description: place === '.' ? undefined : inert(place),
    tooltip: inert(path),
    resourceUri: uri,
    iconPath: uri && extname(uri.path) ? vscode.ThemeIcon.File : new vscode.ThemeIcon('terminal'),
    // The menus of package.json look for these words.
    contextValue: ['bot', game?.seats[1] !== 1 && 'paired', uri && 'source', game?.ladder && 'ladder']
      .filter(Boolean)
      .join(' '),
    command: uri && { title: 'Open', command: 'vscode.open', arguments: [uri] },
  };
}

/** A user's game is listed even with no bots, and leads to its file. */
function gameRow(
  { title, unloaded, file }: ListedGame,
  uri: vscode.Uri,
  children: Row[],
): Row & { file: vscode.Uri } {
  const path = vscode.workspace.asRelativePath(uri);
  const description = inert(unloaded ? 'has an error' : basename(path));
  return {
    ...group(inert(title), children),
    id: file,
    description,
    tooltip: inert(path),
    contextValue: 'game',
    file: uri,
  };
}

async function rows({ engine, memory }: Services): Promise<Row[]> {
  if (!vscode.workspace.isTrusted || workspaceFolders().length === 0) return [];
  const picker = new BotPicker(engine, memory);
  const [bots, games] = [await picker.workspaceBots(), await picker.games()];
  const versions = await engine.request(ListVersions, { bots: bots.map(({ ref }) => ref) });
  const played = (bot: BotInfo): ListedGame | undefined =>
    bot.basis === 'doubtful' ? undefined : games.find((game) => isCalled(game, bot.game));
  return [...games, undefined].flatMap((game) => {
    const children = bots
      .filter((bot) => played(bot) === game)
      .map((bot) => rowOf(bot, game, versions[bots.indexOf(bot)]!));
    if (game?.file !== undefined) return gameRow(game, vscode.Uri.file(pathOfGame(game.file)), children);
    return children.length > 0 ? group(game?.title ?? 'Game not known', children) : [];
  });
}

export function botList(services: Services): List {
  return new List(
    'showdown.bots',
    () => rows(services),
    (refresh) => watchBots(services.memory, refresh),
  );
}
