import { RequestType } from 'vscode-languageserver-protocol';
import type { BundleResult } from '../jobs/bundle';
import type { BotRef, Job } from './server';

/** Extension → server: makes one file of a bot, and checks it. `summary` says how that went. */
export const BundleBot = new RequestType<
  Job & { bot: BotRef; game: string },
  BundleResult & { summary: string },
  void
>('showdown/bundleBot');
