// How long a batch is to be, or whether an unfinished one goes on in its place.
import * as vscode from 'vscode';
import type { GameInfo } from '../../core/game';
import { describeSettings, type Settings } from '../../core/settings';
import { parseCount, plural } from '../../core/text';
import { MAX_MATCHES } from '../../messages/batch';
import type { StoredBatch, StoredRequest } from '../../storage/batch-store';
import { answered, inert } from '../notify';
import { changeItem } from '../pick/settings';
import { pathOnDisk } from '../real-files';

export type Length = Pick<StoredRequest, 'games' | 'sprt' | 'seedsFrom'>;

export interface LengthQuestion {
  title: string;
  game: GameInfo;
  settings: Settings;
  /** How many ways there are to pick two of the bots. */
  pairings: number;
  choices: (vscode.QuickPickItem & Length)[];
  /** The prompt for a number of the user's own. */
  prompt: string;
  unfinished: StoredBatch | undefined;
}

type Answer = { length: Length } | { resume: StoredBatch } | { changeSettings: true };

export function tellProgress({ played, total, request }: StoredBatch): string {
  if (request.sprt) return plural(played, 'match', 'matches');
  return `${played.toLocaleString('en-US')} of ${plural(total, 'match', 'matches')}`;
}

export async function askNumber(
  { title, prompt, pairings }: Pick<LengthQuestion, 'title' | 'prompt' | 'pairings'>,
  least?: number,
  offered = least,
): Promise<number> {
  const most = Math.floor(MAX_MATCHES / pairings);
  const parse = (text: string): number | undefined => parseCount(text.trim(), least ?? 1, most);
  const validateInput = (text: string): string | undefined =>
    parse(text) ? undefined : `Type a whole number from ${least ?? 1} to ${most.toLocaleString('en-US')}.`;
  return parse(
    await answered(
      vscode.window.showInputBox({ title: inert(title), prompt, value: offered?.toString(), validateInput }),
    ),
  )!;
}

export async function askLength(question: LengthQuestion): Promise<Answer> {
  const { title, game, settings, choices, pairings, unfinished } = question;
  const items: (vscode.QuickPickItem & { answer?: Answer })[] = [];
  if (unfinished) {
    const terms = describeSettings(game.settings, unfinished.request.settings);
    const description = inert([`stopped after ${tellProgress(unfinished)}`, ...terms].join(' · '));
    items.push(
      { label: '$(debug-continue) Resume', description, answer: { resume: unfinished } },
      { label: 'start afresh', kind: vscode.QuickPickItemKind.Separator },
    );
  }
  for (const { games, sprt, seedsFrom, ...item } of choices)
    if (games * pairings <= MAX_MATCHES)
      items.push({ ...item, answer: { length: { games, sprt, seedsFrom } } });
  items.push({ label: '$(edit) Another Number…', alwaysShow: true });
  const change = changeItem(game);
  if (change) items.push({ ...change, answer: { changeSettings: true } });
  const options = {
    title: inert([title, ...describeSettings(game.settings, settings)].join(' · ')),
    placeHolder: 'Choose how many matches',
  };
  const { answer } = await answered(vscode.window.showQuickPick(items, options));
  if (answer && 'length' in answer && answer.length.seedsFrom !== undefined) {
    const dialog = {
      title: 'Choose the folder of the replays',
      canSelectFolders: true,
      canSelectFiles: false,
    };
    const [folder] = await answered(vscode.window.showOpenDialog(dialog));
    return { length: { ...answer.length, seedsFrom: pathOnDisk(folder!) } };
  }
  return answer ?? { length: { games: await askNumber(question) } };
}
