// From which game is meant to a game that can be played.
import type { BotFunction, Game, GameCode, GameInfo, GameRef, RefereeCode } from '../core/game';
import type { Opening, Session } from '../core/session';
import { builtinGame } from '../games';
import { readBytes, readText, statOf } from '../storage/files';
import { gameOf } from './defined/defined-game';
import { glanceAt } from './defined/glance';
import { findObstacle, requireBubblewrap } from '../bots/sandbox/bubblewrap';
import { gameFailure } from './defined/modules';
import { digest } from '../bots/build/cache';
import { BuildFailure } from '../bots/build/failure';
import { join } from 'node:path';
import { MAX_SOURCE_BYTES } from '../bots/source/source-file';
import { RulesProcess } from './defined/rules-process';
import type { Modules } from '../bots/languages/javascript/build';
import { buildTypeScript, compilerPath } from '../bots/languages/javascript/build';
import { trackedBuild, MAX_INPUT_BYTES } from '../bots/build/tracked';
import type { BuildOptions } from '../bots/build/prepare';
import { buildReferee } from './referees/build';
import { isRefereed, describeReferee } from './referees/describe';
import { gameOfReferee } from './referees/play';

/** By file, the version that was loaded last. */
const loaded = new Map<string, { key: string; game: Promise<Game> }>();

/** The same on every machine. */
export function fingerprintOfGame(code: GameCode | RefereeCode): string {
  if ('info' in code) return code.fingerprint;
  return digest(Object.values(code.modules).map(({ text }) => text.replaceAll('\r\n', '\n')));
}

async function codeOf(id: string, file: string): Promise<GameCode> {
  readBytes(file, MAX_SOURCE_BYTES);
  try {
    const key = ['game', file, statOf(compilerPath())?.size];
    const { folder } = await trackedBuild(key, (out) => buildTypeScript(file, out));
    return {
      id,
      file,
      modules: JSON.parse(readText(join(folder, 'modules.json'), MAX_INPUT_BYTES)) as Modules,
    };
  } catch (error) {
    if (!(error instanceof BuildFailure)) throw error;
    const { message, location } = error.errors[0]!;
    throw gameFailure(`It does not compile: ${message}`, location);
  }
}

/** Its rules run in a process of their own. */
export async function gameOfCode(code: GameCode | RefereeCode): Promise<Game> {
  if ('info' in code) return gameOfReferee(code);
  const rules = new RulesProcess(code);
  const asking = rules.lease();
  const info = await asking.call((_call, known) => known).finally(() => asking.close());
  const start = (opening: Opening): Session => {
    const lease = rules.lease();
    let steps = 0;
    return {
      step(answers) {
        const replies = answers.map(({ seat, lines, silence }) => ({ seat, lines, silence }));
        return lease.call((call) => call.step(lease.id, replies, steps++ === 0 ? opening : undefined));
      },
      close: () => lease.close(),
    };
  };
  const botOf = (name: string, seed: bigint): BotFunction => {
    const lease = rules.lease();
    const bot = (input: string): Promise<string> =>
      lease.call((call) => call.answer(lease.id, input, name, seed));
    return Object.assign(bot, { close: () => lease.close() });
  };
  return { ...gameOf(info, start, botOf), code };
}

/** A user's game is read each time, so an edit takes effect on the next run. */
export async function loadGame({ id, file }: GameRef, options: Partial<BuildOptions> = {}): Promise<Game> {
  if (file === undefined) return builtinGame(id)!;
  if (isRefereed({ id, file })) return gameOfReferee(await buildReferee({ id, file }, options));
  const code = await codeOf(id, file);
  const key = digest(code);
  if (loaded.get(file)?.key !== key) {
    const game = gameOfCode(code);
    loaded.set(file, { key, game });
    // The cause may lie outside its files, as with a package that is yet to be installed.
    game.catch(() => loaded.delete(file));
  }
  return loaded.get(file)!.game;
}

/** All that it takes to offer a game. A referee is not built for that. */
export async function describeGame({ id, file }: GameRef): Promise<GameInfo> {
  if (file !== undefined && isRefereed({ id, file })) return describeReferee({ id, file });
  const game: Game = { ...(await loadGame({ id, file })), code: undefined };
  return game;
}

/** By file, what the version that was glanced at last offers. */
const glanced = new Map<string, { key: string; info: Promise<GameInfo | undefined> }>();

/**
 * The same, of a game that may be somebody else's. Until the user has had it loaded, it runs only behind walls, where the
 * machine has them. Undefined if it does not load there.
 */
export async function describeStranger({ id, file }: Required<GameRef>): Promise<GameInfo | undefined> {
  if (isRefereed({ id, file }) || loaded.has(file) || (await findObstacle()) !== null)
    return describeGame({ id, file });
  const code = await codeOf(id, file);
  const [key, bubblewrap] = [digest(code), await requireBubblewrap()];
  if (glanced.get(file)?.key !== key) {
    const info = glanceAt(code, bubblewrap);
    glanced.set(file, { key, info });
    info.catch(() => glanced.delete(file));
  }
  return glanced.get(file)!.info;
}
