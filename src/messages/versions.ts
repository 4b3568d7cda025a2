// Messages about a bot's kept versions, from the extension to the server.
import { RequestType } from 'vscode-languageserver-protocol';
import type { Settings } from '../core/settings';
import type { KeepReport, VersionReport } from '../report/documents';
import type { BotRef, Job } from './server';

export type { VersionReport };

/** Is answered once the version is rated. */
export const KeepVersion = new RequestType<
  Job & { bot: BotRef; note: string; game: string; settings: Settings },
  KeepReport,
  void
>('showdown/keepVersion');

/** For each bot, newest first. */
export const ListVersions = new RequestType<{ bots: BotRef[] }, VersionReport[][], void>(
  'showdown/listVersions',
);
