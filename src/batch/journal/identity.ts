// What a journal knows a bot by. It is the same on every machine.
import { dirname, resolve } from 'node:path';
import { digest, hashOfFile } from '../../bots/build/cache';
import type { ReadyBot } from '../../bots/build/prepare';
import { filesOf, fingerprintOf, launchDigestOf, type Manifest, nameIn } from '../../bots/manifest/manifest';
import { listOfSome } from '../../core/text';
import { isFile } from '../../storage/files';
import type { Identity } from '../plan';

const HASH_LENGTH = 16;

/** A bot of today. `earlier` is what journals of versions 1 and 2 would have had, if they knew of all its files. */
export type Known = Identity & { earlier?: Pick<Identity, 'fingerprint' | 'inputs'> };

const shortHashOf = (hash: string): string => hash.slice(0, HASH_LENGTH);

function earlierMarksOf(manifest: Manifest): Known['earlier'] {
  const { args, env, flags, other } = manifest.launch;
  const hashes = Object.values(filesOf(manifest));
  if (other.length > 0) return undefined;
  return {
    fingerprint: digest([hashes, env, args, ...(flags ? [flags] : [])]),
    inputs: digest([hashes.toSorted()]),
  };
}

export function identify({ start }: ReadyBot): Omit<Known, 'name'> {
  if (start.kind === 'builtin') return { fingerprint: digest([start.name, start.args]) };
  const { manifest, past } = start;
  const files = Object.entries(filesOf(manifest)).map(
    ([path, hash]) => [nameIn(manifest, path), shortHashOf(hash)] as const,
  );
  // A bot of the past forgets what it has learnt after every match.
  const learns = past ? [] : manifest.learns.map((path) => nameIn(manifest, path));
  return {
    fingerprint: fingerprintOf(manifest),
    files: Object.fromEntries(files.toSorted()),
    launch: shortHashOf(launchDigestOf(manifest)),
    ...(learns.length > 0 && { learns }),
    earlier: earlierMarksOf(manifest),
  };
}

/** Without a list of files, there are only the marks to go by. Either's `inputs` may be missing. */
function hasSameMarks(a: Known['earlier'], b: Known['earlier']): boolean {
  if (!a || a.fingerprint !== b?.fingerprint) return false;
  return a.inputs === undefined || b.inputs === undefined || a.inputs === b.inputs;
}

/**
 * How `now` differs from `was`, to follow "the bot NAME". With `allowsLearning`, what it has rewritten itself does not
 * count.
 */
export function changeOf(was: Identity, now: Known, allowsLearning = false): string | undefined {
  if (!was.files || !now.files) {
    if (hasSameMarks(was, now) || hasSameMarks(was, now.earlier)) return undefined;
    const files = Object.keys(now.files ?? was.files ?? {});
    if (files.length === 0) return 'has changed';
    return `may have changed (an earlier release did not record ${listOfSome(files)} as this one does)`;
  }
  const ignored = [was, now].flatMap(({ logs = [], learns = [] }) =>
    allowsLearning ? [...logs, ...learns] : logs,
  );
  const changes = Object.keys({ ...was.files, ...now.files })
    .filter((file) => was.files![file] !== now.files![file] && !ignored.includes(file))
    .map((file) =>
      !was.files![file] ? `${file} is new` : now.files![file] ? file : `${file} is no longer a part of it`,
    );
  if (was.launch !== now.launch) changes.push('its arguments, variables or build');
  return changes.length > 0 ? `has changed (${listOfSome(changes)})` : undefined;
}

/** What a journal goes on with. */
export function carriedOver(
  { fingerprint, inputs, learns, logs, clockSeeded }: Identity,
  now: Identity,
): Identity {
  return {
    ...now,
    fingerprint,
    inputs,
    learns: now.learns ?? learns,
    logs,
    clockSeeded: now.clockSeeded ?? clockSeeded,
  };
}

/** After a run, in which it was first seen to write `rewrites`. */
export function asLeft(
  bot: Identity,
  { start }: ReadyBot,
  learns: string[],
  rewrites: readonly string[],
): Identity {
  if (start.kind === 'builtin' || learns.length + rewrites.length === 0) return bot;
  const logs = [...new Set([...(bot.logs ?? []), ...rewrites])].filter((file) => !learns.includes(file));
  const steady = Object.entries(bot.files!).filter(
    ([file]) => !learns.includes(file) && !logs.includes(file),
  );
  const learned = learns.flatMap((file) => {
    const path = resolve(dirname(start.manifest.main), file);
    return isFile(path) ? [[file, shortHashOf(hashOfFile(path))] as const] : [];
  });
  const files = Object.fromEntries([...steady, ...learned].toSorted());
  return { ...bot, files, ...(learns.length > 0 && { learns }), ...(logs.length > 0 && { logs }) };
}
