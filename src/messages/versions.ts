// Messages about a bot's kept versions, from the extension to the server.
import { RequestType } from 'vscode-languageserver-protocol';
import type { RatedVersion } from '../jobs/keep';
import type { Settings } from '../core/settings';
import type { BotRef, Job } from './server';

export type { RatedVersion };

/** Is answered once the version is rated. */
export const KeepVersion = new RequestType<
  Job & { bot: BotRef; note: string; game: string; settings: Settings },
  { name: string; isNew: boolean; versions: RatedVersion[] },
  void
>('showdown/keepVersion');

/** For each bot, newest first. */
export const ListVersions = new RequestType<{ bots: BotRef[] }, RatedVersion[][], void>(
  'showdown/listVersions',
);
