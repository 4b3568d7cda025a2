// Runs the files of a user's game, and finds where in them something went wrong.
import { createRequire } from 'node:module';
import { basename, dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { defineGame } from '../../core/definition';
import type { GameCode } from '../../core/game';
import { literally, printable } from '../../core/text';
import { SourceError, type SourceLocation, type Violation } from '../../core/violation';
import { GameError, isObject, within } from './game-error';

/** Has dist/rules.js read one line with a game's code, and print one with what it offers. */
export const AS_GLANCE = '--glance';

const PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname', 'importMeta_'];

/** Returns what runs a game's files afresh, so that nothing one match leaves in their variables reaches the next. */
export function runnerOf({ modules }: GameCode): () => unknown {
  const compiled = new Map<string, (...parameters: unknown[]) => void>();
  const run = (file: string, loaded: Map<string, { exports: unknown }>): unknown => {
    const known = loaded.get(file);
    if (known) return known.exports;
    const { code, imports } = modules[file]!;
    const module = { exports: {} };
    loaded.set(file, module);
    const require = (specifier: string): unknown => {
      if (specifier === 'showdown-arena') return { defineGame };
      const own = Object.hasOwn(imports, specifier) && imports[specifier]! in modules;
      return own ? run(imports[specifier]!, loaded) : createRequire(file)(specifier);
    };
    if (!compiled.has(file))
      compiled.set(file, compileFunction(code, PARAMETERS, { filename: file }) as () => void);
    const meta = { url: pathToFileURL(file).href, filename: file, dirname: dirname(file) };
    compiled.get(file)!(module.exports, require, module, file, meta.dirname, meta);
    return module.exports;
  };
  return () => {
    const exported = within('the file', {}, () => run(Object.keys(modules)[0]!, new Map()));
    const game = isObject(exported) && 'default' in exported ? exported.default : exported;
    if (isObject(game) && Object.keys(game).length > 0) return game;
    throw new GameError('the file must export a game, as in: export default defineGame({ … }).');
  };
}

type Place = [file: string, line: number];

function innermostOwn({ modules }: GameCode, stack = ''): Place | undefined {
  const frame = new RegExp(`(?:^|[ (])(${Object.keys(modules).map(literally).join('|')}):(\\d+)`, 'm').exec(
    stack,
  );
  return frame ? [frame[1]!, Number(frame[2])] : undefined;
}

/** Where a part of the definition is written: found by its code, else by its name. */
function placeOfPart(
  { modules }: GameCode,
  { name, code: own }: NonNullable<GameError['part']>,
): Place | undefined {
  for (const pattern of [
    own && literally(own),
    `\\b${literally(name)}\\s*[:(,]`,
    'defineGame\\b(?!\\s*[,}])',
  ]) {
    for (const [file, { code }] of Object.entries(modules)) {
      const at = pattern ? code.search(new RegExp(pattern)) : -1;
      if (at >= 0) return [file, code.slice(0, at).split('\n').length];
    }
  }
  return undefined;
}

export function gameFailure(message: string, location: SourceLocation, turn = 0): SourceError {
  const violation: Violation = {
    code: 'game-error',
    severity: 'error',
    seat: -1,
    turn,
    message: printable(message),
    location,
    placedBy: 'trace',
  };
  const place = printable(`${basename(location.file)}:${location.line}`);
  return new SourceError(`The game has an error at ${place}, and no bot is to blame. ${violation.message}`, [
    violation,
  ]);
}

/** The error as a diagnostic: at the deepest call in the game's own files, else at the part that it is about. */
export function placedIn(code: GameCode, { message, cause, part, turn }: GameError): SourceError {
  const [file, line] = innermostOwn(code, cause instanceof Error ? cause.stack : '') ??
    placeOfPart(code, part ?? { name: 'defineGame' }) ?? [code.file, 1];
  const text = code.modules[file]!.text.split(/\r?\n/)[line - 1]?.trimEnd() ?? '';
  return gameFailure(
    message,
    { file, line, column: text.length - text.trimStart().length + 1, endColumn: text.length + 1 },
    turn,
  );
}
