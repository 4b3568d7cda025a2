// What a journal knows a bot by. It is the same on every machine.
import { resolve } from 'node:path';
import { digest, hashOf } from '../../bots/build/cache';
import { scriptOf, type Bot } from '../../bots/find/bot';
import { isInside, readSources } from '../../bots/source/source-file';
import type { Frozen } from '../entrants/freeze';
import type { Identity } from '../plan';
import type { ReadyBot } from '../../bots/build/prepare';
import { isFile, readBytes } from '../../storage/files';

const MAX_BYTES = 512 * 2 ** 20;

/** The files that `fingerprint` has always covered. It must not change, or older journals would not resume. */
function firstFiles({ origin }: Bot, { start, source }: ReadyBot): string[] {
  if (start.kind === 'builtin') return [];
  if (origin.kind === 'command' && !origin.script && origin.means?.run) return [];
  if (source && (origin.kind !== 'command' || origin.script)) {
    const roots = source.dialect === 'c' ? source.roots : [];
    return readSources({ file: source.file, dialect: source.dialect, roots }).map(({ path }) => path);
  }
  const { program, args, cwd } = start;
  const archives = args.filter((word) => /\.(jar|pyz|wasm)$/.test(word)).map((word) => resolve(cwd, word));
  const own = isInside(cwd, program) && !/[\\/]\.?venv[\\/]/.test(program);
  return [...(own ? [program] : []), ...archives].filter(isFile);
}

export function identify(found: Bot, frozen: Frozen): Pick<Identity, 'fingerprint' | 'inputs'> {
  const { origin } = found;
  if (origin.kind === 'builtin') return { fingerprint: digest([origin.name, origin.args]) };
  const hashes = firstFiles(found, frozen.bot).map((path) =>
    hashOf(frozen.code.get(path) ?? readBytes(path, MAX_BYTES)),
  );
  const words =
    origin.kind === 'file'
      ? [origin.args, origin.language.flags]
      : [origin.words.filter((_, index) => index !== origin.script?.index)];
  const built = frozen.bot.start.kind === 'program' ? Object.values(frozen.bot.start.inputs) : [];
  const siteFlags = scriptOf(origin)?.language.siteFlags ?? [];
  return {
    fingerprint: digest([hashes, origin.env, ...words]),
    inputs: digest([[...[...frozen.code.values()].map(hashOf), ...built].sort(), ...siteFlags]),
  };
}
