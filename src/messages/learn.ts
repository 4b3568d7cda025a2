// Messages about many recorded matches, from the extension to the server.
import { RequestType } from 'vscode-languageserver-protocol';
import type { DiffReport, ImportReport } from '../report/documents';
import type { BotRef, Job } from './server';

export type { DiffReport };

export const ImportGames = new RequestType<
  Job & { game: string; files: string[]; out: string },
  ImportReport,
  void
>('showdown/importGames');

export const DiffReplays = new RequestType<
  Job & { bot: BotRef; replays: string[]; seat?: number },
  DiffReport,
  void
>('showdown/diffReplays');
