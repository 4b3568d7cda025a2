import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import * as vscode from 'vscode';
import { BUILTIN_PREFIX, type Game } from '../../core/game';
import { describeSettings, type Settings } from '../../core/settings';
import { plural } from '../../core/text';
import { FindPassedOver } from '../../messages/batch';
import { type BotInfo, type BotRef, FindBots } from '../../messages/server';
import { answered, inert } from '../notify';
import { BotPicker, recalled, workspaceFolders } from '../pick/bots';
import { pickGame } from '../pick/game';
import { pickSettings } from '../pick/settings';
import type { Services } from '../services';
import { begin, TWO_BOT_GAMES } from './begin';

const TITLE = 'Run Tournament';

interface Candidates {
  bots: BotInfo[];
  /** In a folder of submissions, the source files that do not read like bots. */
  others: string[];
  cwd: string;
}

interface Item extends vscode.QuickPickItem {
  ref?: BotRef;
  settings?: Settings;
}

async function candidatesIn({ engine, memory }: Services, folder: string | undefined): Promise<Candidates> {
  if (folder === undefined) {
    const bots = await new BotPicker(engine, memory).workspaceBots();
    return { bots, others: [], cwd: workspaceFolders()[0] ?? homedir() };
  }
  const found = await engine.request(FindBots, { folders: [folder] });
  const bots = found.filter(({ file }) => file?.startsWith(folder + sep)).map((bot) => recalled(memory, bot));
  return { bots, others: await engine.request(FindPassedOver, { folder }), cwd: folder };
}

function itemsOf({ bots, others, cwd }: Candidates, game: Game): Item[] {
  const ofFile = (label: string, file: string | undefined): Item => {
    const path = file ? vscode.workspace.asRelativePath(file) : 'showdown.json';
    return { label: `$(file-code) ${inert(label)}`, description: path === label ? undefined : inert(path) };
  };
  const separator = (label: string): Item => ({ label, kind: vscode.QuickPickItemKind.Separator });
  return [
    ...bots
      .filter((bot) => bot.game === game.id || bot.basis === 'doubtful')
      .map(({ label, file, ref, settings }) => ({ ...ofFile(label, file), ref, settings, picked: true })),
    separator('not recognised as bots'),
    ...others.map((file) => ({ ...ofFile(basename(file), file), ref: { words: [file], cwd } })),
    separator('built in'),
    ...game.builtins.map(({ name, summary }) => ({
      label: `$(hubot) builtin:${name}`,
      description: summary,
      ref: { words: [BUILTIN_PREFIX + name], cwd },
    })),
  ];
}

/** It does not close on fewer than two. */
function pickField(items: Item[], title: string): Promise<readonly Item[] | undefined> {
  const list = vscode.window.createQuickPick<Item>();
  const placeholder = 'Choose the bots that play';
  Object.assign(list, { title, placeholder, items, canSelectMany: true, matchOnDescription: true });
  list.selectedItems = items.filter(({ picked }) => picked);
  return new Promise((resolve) => {
    list.onDidAccept(() => {
      if (list.selectedItems.length < 2) {
        list.title = `${title} · tick at least two bots`;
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

/** What the bots name for themselves, where none of them disagrees. */
function agreedSettings(chosen: readonly Item[]): Settings {
  const named = chosen.flatMap(({ settings = {} }) => Object.entries(settings));
  return Object.fromEntries(
    named.filter(([key, value]) => named.every(([other, its]) => other !== key || its === value)),
  );
}

export async function runTournament(services: Services, folder: vscode.Uri | undefined): Promise<void> {
  const { memory } = services;
  // What is on disk decides which files are bots.
  if (vscode.workspace.isTrusted) await vscode.workspace.saveAll(false);
  const candidates = await candidatesIn(services, folder?.fsPath);
  const played = TWO_BOT_GAMES.filter(({ id }) => candidates.bots.some(({ game }) => game === id));
  const game = await pickGame(TITLE, played.length > 0 ? played : TWO_BOT_GAMES);
  const remembered = memory.settingsOf(game.id);
  const terms = Object.keys(remembered).length > 0 ? describeSettings(game.settings, remembered) : [];
  const chosen = await answered(
    pickField(itemsOf(candidates, game), [TITLE, game.title, ...terms].join(' · ')),
  );
  const settings = await pickSettings(game, memory, agreedSettings(chosen));

  const pairings = (chosen.length * (chosen.length - 1)) / 2;
  const choices = [10, 2, 100].map((games) => ({
    label: `${games} matches for every two bots`,
    description: `${plural(games * pairings, 'match', 'matches')} in all`,
    games,
  }));
  await begin(
    services,
    {
      kind: 'tournament',
      title: `Tournament of ${plural(chosen.length, 'bot')}`,
      bots: chosen.map(({ ref }) => ref!),
      game,
      settings,
    },
    { choices, prompt: 'How many matches for every two bots?' },
  );
}
