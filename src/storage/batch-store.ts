// The editor's series and tournaments on disk: a folder each, with its record, its journal and its replays.
import { randomBytes } from 'node:crypto';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { parseJson } from '../core/json';
import { paramsSchema } from '../core/params';
import { settingsSchema } from '../replay/schemas';
import { writeAtomically } from './files';
import { isLocked } from './lock';

/** Of those that have finished. One that can be resumed stays until the user deletes it. */
export const KEPT_BATCHES = 20;

const botRef = z.object({ words: z.array(z.string()), cwd: z.string() });

const requestSchema = z.object({
  kind: z.enum(['series', 'tournament', 'tune']),
  title: z.string(),
  bots: z.array(botRef),
  /** The folder of submissions that the bots were chosen from. */
  fields: z.optional(z.array(z.string())),
  /** As `--game` takes it. */
  game: z.string(),
  /** Of a user's game. */
  about: z.optional(z.object({ title: z.string() })),
  seats: z.optional(z.int()),
  settings: settingsSchema,
  seed: z.string(),
  /** For every two bots. */
  games: z.int(),
  sprt: z.optional(z.tuple([z.number(), z.number()])),
  /** The index of the bot that plays the rest. */
  gauntlet: z.optional(z.int()),
  params: z.optional(paramsSchema),
  /** A folder of replays, whose seeds are played in place of `games`. */
  seedsFrom: z.optional(z.string()),
});
export type StoredRequest = z.infer<typeof requestSchema>;

const recordSchema = z.object({
  /** Its bots are in the journal's order. */
  request: requestSchema,
  /** The journal has the last word: after a crash, it may hold a few more. */
  played: z.int(),
  total: z.int(),
  finished: z.boolean(),
  /** The result in a few words, once there is one. */
  result: z.optional(z.string()),
});
export type BatchRecord = z.infer<typeof recordSchema>;

export interface StoredBatch extends BatchRecord {
  folder: string;
}

export const journalOf = (folder: string): string => join(folder, 'journal.jsonl');
export const replaysOf = (folder: string): string => join(folder, 'replays');
const recordOf = (folder: string): string => join(folder, 'batch.json');

/** In any window. */
export const isBeingPlayed = (folder: string): boolean => isLocked(journalOf(folder));

/** Names sort by age. */
export function newBatchFolder(root: string): string {
  return join(root, `${new Date().toISOString().replace(/[:.]/g, '-')}-${randomBytes(2).toString('hex')}`);
}

export function writeRecord(folder: string, record: BatchRecord): Promise<void> {
  return writeAtomically(recordOf(folder), JSON.stringify(record));
}

/** Undefined if the batch has not begun, or its record cannot be read. */
export async function readBatch(folder: string): Promise<StoredBatch | undefined> {
  const text = await readFile(recordOf(folder), 'utf8').catch(() => '');
  const record = recordSchema.safeParse(parseJson(text)).data;
  return record && { ...record, folder };
}

/** Newest first. */
async function batchFolders(root: string): Promise<string[]> {
  const names = await readdir(root).catch(() => []);
  return names
    .sort()
    .reverse()
    .map((name) => join(root, name));
}

/** Newest first. */
export async function storedBatches(root: string): Promise<StoredBatch[]> {
  return (await Promise.all((await batchFolders(root)).map(readBatch))).flatMap((batch) => batch ?? []);
}

export function deleteBatch(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true });
}

export async function pruneBatches(root: string): Promise<void> {
  const finished = (await storedBatches(root)).filter((batch) => batch.finished);
  for (const { folder } of finished.slice(KEPT_BATCHES)) await deleteBatch(folder);
}
