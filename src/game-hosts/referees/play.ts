// A referee's code as a game. A program of the user's is started for each match; a JVM is kept for the next.
import { join, resolve } from 'node:path';
import { type DialectName, readTrace } from '../../bots/languages/dialects';
import { looksOwn } from '../../bots/source/own-files';
import { SourceFile } from '../../bots/source/source-file';
import type { Game, RefereeCode } from '../../core/game';
import { UserError } from '../../core/result';
import type { Opening } from '../../core/session';
import { printable, printableLines, shorten } from '../../core/text';
import { SourceError, type SourceLocation } from '../../core/violation';
import { versionOf } from '../../storage/files';
import { gameFailure } from '../defined/modules';
import { RefereeProcess } from './referee-process';
import { type Channel, type RefereeFault, RefereeSession } from './session';

/** How long a JVM with nothing to do is kept. */
const IDLE_MS = 60_000;
const MAX_TRACE_LINES = 20;

/** By command, the JVM that is waiting for a match. */
const idle = new Map<string, { host: RefereeProcess; timer: NodeJS.Timeout }>();

function refuseIfEdited({ versions, info }: RefereeCode): void {
  const edited = Object.keys(versions).find((path) => versionOf(path) !== versions[path]);
  if (edited)
    throw new UserError(
      printable(
        `${edited} has changed since ${info.title} was loaded, and one run plays one version of a game.`,
      ),
    );
}

function programChannel({ command }: RefereeCode, { seed }: Opening): Channel {
  const own = String(BigInt.asUintN(31, seed));
  const env = { PYTHONHASHSEED: own, ...command.env, SHOWDOWN_SEED: own };
  // Python, for one, answers Ctrl-C with its traceback.
  const referee = new RefereeProcess({ ...command, env }, ({ tree }) => tree.child!.kill('SIGINT'));
  return {
    send: (block) => referee.send(block),
    receive: () => referee.receive(),
    close: () => void referee.tree.stop(),
  };
}

/** See media/referee-host/ShowdownHost.java. */
function hostChannel({ command }: RefereeCode, { settings, names }: Opening): Channel {
  const key = JSON.stringify(command);
  const kept = idle.get(key);
  idle.delete(key);
  clearTimeout(kept?.timer);
  const host =
    kept && !kept.host.tree.ending
      ? kept.host
      : new RefereeProcess(command, (one) => one.send({ command: 'SHOWDOWN_WHERE', lines: [] }));
  host.holds = true;
  host.beginMatch();
  host.send({
    command: 'SHOWDOWN_MATCH',
    lines: [String(settings.league ?? 1), String(names !== undefined)],
  });
  let begun: Promise<void> | undefined;
  // It can take another match if it was last seen waiting for us.
  let isSound = false;
  let isClosed = false;
  return {
    send: (block) => host.send(block),
    async receive() {
      isSound = false;
      await (begun ??= host.skipTo('[[SHOWDOWN_MATCH] 0]'));
      const block = await host.receive();
      isSound = block.command === 'NEXT_PLAYER_INFO' || block.command === 'SCORES';
      return block;
    },
    close() {
      if (isClosed) return;
      isClosed = true;
      if (!isSound || idle.has(key)) return void host.tree.stop();
      host.holds = false;
      const timer = setTimeout(() => idle.delete(key) && void host.tree.stop(), IDLE_MS).unref();
      idle.set(key, { host, timer });
    },
  };
}

/** The innermost call of a trace that is in the game's own sources. */
function placeOf({ sdk, script, command }: RefereeCode, trace: string): SourceLocation | undefined {
  const dialect = (script?.dialect ?? 'java') as DialectName;
  for (const { file, line } of readTrace(dialect, trace).frames) {
    const path = sdk ? join(sdk.sources, file) : resolve(command.cwd, file);
    const own = (sdk ?? (script && looksOwn(script.file, path))) && SourceFile.read(path, dialect);
    if (own) return own.locateLine(line);
  }
  return undefined;
}

function explained(
  code: RefereeCode,
  { message, trace }: RefereeFault,
  when: string,
  turn: number,
): UserError {
  refuseIfEdited(code);
  const all = trace.trimEnd().split('\n');
  // Python's trace ends with its cause, and Java's starts with it.
  const lines = code.sdk ? all.slice(0, MAX_TRACE_LINES) : all.slice(-MAX_TRACE_LINES);
  const account =
    trace.trim() === '' ? '' : `\n${printableLines(lines.map((line) => shorten(line, 300)).join('\n'))}`;
  const location = placeOf(code, trace);
  const cause = code.script && location && readTrace(code.script.dialect as DialectName, trace).cause;
  const told = `${when}: the referee went wrong: ${message}${cause && !message.includes(cause) ? ` (${cause})` : ''}`;
  if (!location)
    return new UserError(
      printable(`${code.info.title} has an error, and no bot is to blame. ${told}`) + account,
    );
  const failure = gameFailure(told, location, turn);
  return new SourceError(failure.message + account, failure.violations);
}

export function gameOfReferee(code: RefereeCode): Game {
  return {
    ...code.info,
    builtins: [],
    code,
    start(opening) {
      refuseIfEdited(code);
      const parameters = Object.entries(opening.settings)
        .filter(([key]) => !code.sdk || key !== 'league')
        .map(([key, value]) => `${key}=${value}`.replace(/[\r\n]/g, ' '));
      const channel = (code.sdk ? hostChannel : programChannel)(code, opening);
      return new RefereeSession(channel, opening, parameters, (...fault) => explained(code, ...fault));
    },
  };
}
