import { RequestType } from 'vscode-languageserver-protocol';
import type { Rebundled } from '../jobs/bundle-again';
import type { BundleResult } from '../report/documents';
import type { BotRef, Job } from './server';

/**
 * Extension → server: makes one file of a bot, and checks it. `replays` is the folder of the workspace's matches, and
 * `summary` says how it went.
 */
export const BundleBot = new RequestType<
  Job & { bot: BotRef; game: string; replays: string },
  BundleResult & { summary: string },
  void
>('showdown/bundleBot');

export interface Written extends Omit<Rebundled, 'report'> {
  /** With its warnings. */
  summary: string;
  hasWarnings?: boolean;
}

/** Extension → server: the same into the file `out`. What goes wrong is in the answer. */
export const BundleAgain = new RequestType<
  Job & { bot: BotRef; game?: string; out: string; replays: string },
  Written,
  void
>('showdown/bundleAgain');
