import * as vscode from 'vscode';
import { nameOfGame } from '../core/game';
import { BundleBot } from '../messages/bundle';
import { offer, RefusalWithAction } from './notify';
import { BotPicker } from './pick/bots';
import { chooseBot, type Target } from './pick/chosen-bot';
import type { Services } from './services';

export async function copyAsOneFile(
  { engine, memory, matches }: Services,
  target: Target | undefined,
): Promise<void> {
  const question = { title: 'Copy as One File', target };
  const { bot, game } = await chooseBot(new BotPicker(engine, memory), memory, question);
  const request = { bot: bot.ref, game: nameOfGame(game), replays: matches.folder };
  const { text, summary, warnings, failure } = await engine.runJob(
    `Bundling ${bot.label}`,
    BundleBot,
    request,
  );
  if (failure) {
    const line = (failure.line ?? 1) - 1;
    const where = [vscode.Uri.file(failure.file), { selection: new vscode.Range(line, 0, line, 0) }];
    const message = ['Nothing was copied.', summary, ...warnings].join(' ');
    throw new RefusalWithAction(message, 'Show the Bundle', 'vscode.open', where);
  }
  await vscode.env.clipboard.writeText(text!);
  // A notification is cut off at a thousand characters, so the whole list can be opened.
  const show = (content: string) => async () =>
    vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content }));
  offer(
    ['Copied.', summary, ...warnings].join(' '),
    { ...(warnings.length > 2 && { 'Show All Warnings': show(warnings.join('\n')) }), OK: () => undefined },
    warnings.length > 0 ? 'showWarningMessage' : 'showInformationMessage',
  );
}
