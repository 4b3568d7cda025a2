import * as vscode from 'vscode';
import { nameOfGame } from '../../core/game';
import { listOfSome, signedElo } from '../../core/text';
import { KeepVersion } from '../../messages/versions';
import { activeBotFile } from '../active-bot';
import { answered, inert, offer } from '../notify';
import { BotPicker } from '../pick/bots';
import type { Target } from '../pick/chosen-bot';
import { pickSettings } from '../pick/settings';
import type { Services } from '../services';
import { pickFirst } from './compare';

const TITLE = 'Keep This Version';

export async function keepVersion(services: Services, target: Target | undefined): Promise<void> {
  const { engine, memory } = services;
  const { bot, game } = await pickFirst(
    new BotPicker(engine, memory),
    services,
    TITLE,
    target ?? activeBotFile(memory),
  );
  const settings = await pickSettings(game, memory, bot.settings);
  const note = await answered(
    vscode.window.showInputBox({ title: inert(`${TITLE} · ${bot.label}`), prompt: 'What is new in it?' }),
  );
  const {
    kept: name,
    copied,
    warnings = [],
    versions,
  } = await engine
    .runJob(`Keeping ${bot.label}`, KeepVersion, { bot: bot.ref, note, game: nameOfGame(game), settings })
    .finally(() => vscode.commands.executeCommand('showdown.refreshSidebar'));
  const rating = versions.find((version) => version.name === name)?.rating;
  const rated = rating
    ? `Its Elo among the versions is ${signedElo(rating.elo)} (95%: ${signedElo(rating.eloLow)} to ${signedElo(rating.eloHigh)}).`
    : 'The next version will be rated against it.';
  const what = copied ? `kept as ${name}, with ${listOfSome(copied, 6)}` : `the same as ${name}`;
  offer([`${bot.label} is ${what}.`, ...warnings, rated].join(' '), {
    'Show Versions': () => vscode.commands.executeCommand('showdown.bots.focus'),
  });
}
