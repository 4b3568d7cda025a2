// Whether a bot of the past stays within what it had then.
import { dirname, isAbsolute, join } from 'node:path';
import { isInside, statOf } from '../../storage/files';
import type { ReadyProgram } from '../build/prepare';
import { looksLikeProgram } from '../find/program-file';
import { declaredFiles } from '../manifest/clues';
import { filesOf, type Manifest } from '../manifest/manifest';
import { pathsNamed, pathsOf } from '../source/named-files';
import { isOwnFile } from '../source/own-files';
import { type Past, today } from './past';

const DATA_HINT = `If today's will do, list it under "data" in the bot's entry of showdown.json.`;

/** Before it has run: a whole path into the project would lead it to today's files. */
export function strayInTexts({ top, base }: Past, texts: readonly string[]): string | undefined {
  const path = texts
    .flatMap(pathsOf)
    .find(
      (one) =>
        isAbsolute(one) &&
        dirname(one) !== one &&
        isInside(top, one) &&
        !isInside(base, one) &&
        isOwnFile(join(top, '.git'), one),
    );
  return (
    path && `it names ${path} by its whole path, so it would use today's. Name it from the bot's folder.`
  );
}

/** `manifest` has what it was seen to do. */
export function strayInManifest(
  { past, cwd, data: declared }: ReadyProgram,
  manifest: Manifest,
  texts: readonly string[],
): string | undefined {
  const { top, base, kind, lent, heldBack } = past!;
  const now = (path: string): string => today(past!, path);
  const listed = declaredFiles(declared && { ...declared, folder: now(declared.folder) }).listed;
  const isOutside = (path: string): boolean => !isInside(base, path);

  const isLentCode = (path: string): boolean => lent.includes(path) && looksLikeProgram(now(path));
  const code = [
    ...Object.keys({ ...manifest.sources, ...manifest.code }).filter(isOutside),
    ...Object.keys(filesOf(manifest)).filter(isLentCode),
  ].find((path) => !listed.includes(now(path)));
  if (code !== undefined && kind === 'version') return `it still uses ${code}.`;
  if (code !== undefined) {
    const why = isOutside(code)
      ? isInside(top, code)
        ? "which is today's"
        : 'which is outside the repository'
      : 'which no commit has';
    return `it uses ${now(code)}, ${why}. ${DATA_HINT}`;
  }
  const written = [
    ...manifest.learns.filter(isOutside),
    ...manifest.logs.filter((path) => isOutside(path) && isInside(top, path)),
  ];
  if (written[0] !== undefined) return `it would write to today's ${written[0]}.`;
  const read = Object.keys(manifest.data).find(
    (path) => isOutside(path) && (kind === 'version' || isInside(top, path)),
  );
  if (read !== undefined) return `it would read today's ${read}. Name that from the bot's folder.`;

  if (kind === 'version' || declared) return undefined;
  const isWithheld = (path: string): boolean =>
    statOf(path) !== undefined && (!isInside(top, path) || heldBack.some((one) => isInside(one, path)));
  const missed = manifest.sought
    .filter((path) => !isOutside(path))
    .map(now)
    .find(isWithheld);
  const named = pathsNamed(texts, [now(cwd), now(dirname(manifest.main))]).folders.find(
    (folder) => heldBack.includes(folder) && !manifest.logs.some((log) => isInside(folder, now(log))),
  );
  const wanted = missed ?? named;
  return (
    wanted &&
    `it may need ${wanted}, which no commit has. List what it reads under "data" in the bot's entry of showdown.json.`
  );
}
