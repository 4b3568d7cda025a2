import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { orRefuse, type Result } from '../../core/result';
import { BUILTINS, wordsOf } from '../../games/potato/builtins';
import { potato } from '../../games/potato/game';
import { parseGames } from '../../games/potato/simulator';
import { parseRatio, STANDARD_STRATEGIES, type Strategy, titleOf } from '../../games/potato/strategies';
import type { BotRef } from '../../messages/server';
import { answered, inert } from '../notify';
import { type BotPicker, workspaceFolders } from '../pick/bots';

const TITLE = 'Simulate Potato';

const AIMS = {
  survive: 'Solved for any ending but orcs',
  potatoes: 'Solved for a full cellar',
  destiny: 'Solved for adventure',
};

interface Item extends vscode.QuickPickItem {
  choose?: () => BotRef | Promise<BotRef>;
}

async function askNumber(
  options: vscode.InputBoxOptions,
  parse: (text: string) => Result<number>,
): Promise<number> {
  const validateInput = (text: string): string | undefined => {
    const parsed = parse(text.trim());
    return parsed.ok ? undefined : inert(parsed.error);
  };
  return orRefuse(parse((await answered(vscode.window.showInputBox({ ...options, validateInput }))).trim()));
}

function strategyItem(strategy: Strategy): Item {
  const refOf = (chosen: Strategy): BotRef => ({
    words: wordsOf(chosen),
    cwd: workspaceFolders()[0] ?? homedir(),
  });
  const description =
    'goal' in strategy ? AIMS[strategy.goal] : BUILTINS.find(({ name }) => name === strategy.name)?.summary;
  if (!('ratio' in strategy)) return { label: titleOf(strategy), description, choose: () => refOf(strategy) };
  const options = {
    title: TITLE,
    prompt: 'N, in: pay while potatoes > N × cost × orcs',
    value: String(strategy.ratio),
  };
  return {
    label: 'Potato-Per N…',
    description,
    choose: async () => refOf({ ...strategy, ratio: await askNumber(options, parseRatio) }),
  };
}

export async function askStrategy(picker: BotPicker): Promise<BotRef> {
  const own = (await picker.workspaceBots()).filter(({ game }) => game === potato.id);
  const another = { title: TITLE, placeHolder: 'Choose your bot', games: [potato] };
  const items: Item[] = [
    ...STANDARD_STRATEGIES.map(strategyItem),
    { label: 'your own', kind: vscode.QuickPickItemKind.Separator },
    ...own.map(({ label, file, ref }) => ({
      label: `$(file-code) ${inert(label)}`,
      description: file && inert(vscode.workspace.asRelativePath(file)),
      choose: () => ref,
    })),
    {
      label: '$(folder-opened) Another Bot…',
      alwaysShow: true,
      choose: async () => (await picker.pick(another)).ref,
    },
  ];
  const item = await answered(
    vscode.window.showQuickPick(items, { title: TITLE, placeHolder: 'Choose the strategy' }),
  );
  return item.choose!();
}

export function askGames(usual: number): Promise<number> {
  return askNumber(
    { title: TITLE, prompt: 'How many games?', value: usual.toLocaleString('en-US') },
    parseGames,
  );
}
