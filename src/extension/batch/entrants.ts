// Choosing who plays in a tournament.
import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import * as vscode from 'vscode';
import { BUILTIN_PREFIX, type GameInfo } from '../../core/game';
import type { Settings } from '../../core/settings';
import { type BotInfo, type BotRef, FindBots } from '../../messages/server';
import { inert } from '../notify';
import { type BotPicker, recalled, workspaceFolders } from '../pick/bots';
import { isCalled } from '../pick/game';
import type { Services } from '../services';
import { isConfining } from './unconfined';

interface Candidates {
  bots: BotInfo[];
  /** In a folder of submissions, the source files that do not read like bots. */
  others: string[];
  /** And the folders with nothing in them that we know. It is undefined for the whole workspace. */
  barren?: string[];
  cwd: string;
}

export interface Item extends vscode.QuickPickItem {
  ref?: BotRef;
  settings?: Settings;
}

/** With `anyGame`, for a user's game, any program in the folder may be a bot. */
export async function candidatesIn(
  { engine, memory }: Services,
  picker: BotPicker,
  folder: string | undefined,
  anyGame = false,
): Promise<Candidates> {
  if (folder === undefined)
    return { bots: await picker.workspaceBots(), others: [], cwd: workspaceFolders()[0] ?? homedir() };
  const areRivals = isConfining();
  const { bots, others, barren } = await engine.request(FindBots, { folders: [folder], anyGame, areRivals });
  const own = bots.filter(({ file }) => file?.startsWith(folder + sep)).map((bot) => recalled(memory, bot));
  return { bots: own, others, barren, cwd: folder };
}

export const mayPlay = (bot: BotInfo, game: GameInfo): boolean =>
  isCalled(game, bot.game) || bot.basis === 'doubtful';

export function itemsOf({ bots, others, barren, cwd }: Candidates, game: GameInfo): Item[] {
  const ofFile = (label: string, file: string | undefined): Item => {
    const path = file ? vscode.workspace.asRelativePath(file) : 'showdown.json';
    return { label: `$(file-code) ${inert(label)}`, description: path === label ? undefined : inert(path) };
  };
  const separator = (label: string): Item => ({ label, kind: vscode.QuickPickItemKind.Separator });
  const plays = (bot: BotInfo): boolean => mayPlay(bot, game);
  const ofOtherGames = barren ? bots.filter((bot) => !plays(bot)) : [];
  return [
    ...bots
      .filter(plays)
      .map(({ label, file, ref, settings }) => ({ ...ofFile(label, file), ref, settings, picked: true })),
    separator('seem to play another game'),
    ...ofOtherGames.map(({ label, file, ref }) => ({ ...ofFile(label, file), ref })),
    separator('not recognised as bots'),
    ...others.map((file) => ({ ...ofFile(basename(file), file), ref: { words: [file], cwd } })),
    ...(barren ?? []).map((folder) => ({
      label: `$(folder) ${inert(basename(folder))}`,
      description: 'no program was found in it',
      ref: { words: [folder], cwd },
    })),
    separator('built in'),
    ...game.builtins.map(({ name, summary }) => ({
      label: `$(hubot) builtin:${name}`,
      description: inert(summary),
      ref: { words: [BUILTIN_PREFIX + name], cwd },
    })),
  ];
}

/** It does not close on too few. */
export function pickEntrants(
  items: Item[],
  title: string,
  least: number,
): Promise<readonly Item[] | undefined> {
  const list = vscode.window.createQuickPick<Item>();
  const placeholder = 'Choose the bots that play';
  Object.assign(list, { title, placeholder, items, canSelectMany: true, matchOnDescription: true });
  list.selectedItems = items.filter(({ picked }) => picked);
  return new Promise((resolve) => {
    list.onDidAccept(() => {
      if (list.selectedItems.length < least) {
        list.title = `${title} · tick at least ${['one bot', 'two bots'][least - 1] ?? `${least} bots`}`;
        return;
      }
      resolve(list.selectedItems);
      list.hide();
    });
    list.onDidHide(() => {
      resolve(undefined);
      list.dispose();
    });
    list.show();
  });
}
