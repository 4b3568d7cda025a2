import type { Game } from '../core/game';
import { Random } from '../core/random';
import { orRefuse } from '../core/result';
import type { SourceLocation, Violation } from '../core/violation';
import { functionPlayer, type Player } from '../match/player';
import { builtinOf, type ReadyBot, type ReadyProgram } from './build/prepare';
import { warmUp } from './build/warm-up';
import { readTrace } from './languages/dialects';
import type { Reading } from './run/process-player';
import { ProcessPlayer } from './run/process-player';
import type { ProcessTree, BotHost } from './run/process-tree';
import { Placer } from './source/placer';
import { bufferingIn } from './source/search';
import { readSources, type Source } from './source/source-file';
import { Tracer } from './trace/tracer';

/** A bot that has been started. */
export interface SeatedBot {
  player: Player;
  /** A program's processes. */
  tree?: ProcessTree;
  stop(): Promise<void>;
  /** What it wrote to standard error after its last answer. */
  lastWords(): string;
  /** After the match: how many lines it prints for this input, if it has run ahead. */
  linesPerInput?(input: string): Promise<number | undefined>;
  /** The files that a traced script had loaded by its first line. */
  loadedAtStart?(): string[];
  /** Its violation, with the place in its source if it has one. */
  place(violation: Violation): Violation;
}

/** A player that has no process, and no source. */
export function seatPlayer(player: Player, stop = () => Promise.resolve()): SeatedBot {
  return { player, stop, lastWords: () => '', place: (violation) => violation };
}

/** Comes before any bot of a match is seated. The bot may have been prepared in another process than this one. */
export async function warmUpBot({ start }: ReadyBot, game: Game, signal?: AbortSignal): Promise<void> {
  if (start.kind === 'builtin')
    await warmUp(
      game.builtins.find(({ name }) => name === start.name),
      signal,
    );
}

/** `seed` is the seat's own. Tracing finds the statement that printed or hung, and costs time. */
export function seatBot(
  { start, source }: ReadyBot,
  game: Game,
  seed: bigint,
  trace = false,
  host?: BotHost,
): SeatedBot {
  if (start.kind === 'program') return seatProgram(start, source, seed, trace, host);
  const bot = orRefuse(builtinOf(game, start.name).create(start.args, new Random(seed)));
  return seatPlayer(functionPlayer(bot), () => Promise.resolve(bot.close?.()));
}

/** Notes, by turn, how many lines had been asked for before it. */
function counting(player: Player, linesBefore: Map<number, number>): Player {
  let lines = 0;
  return {
    begin: () => player.begin?.(),
    ask(ask, occasion) {
      linesBefore.set(occasion.turn, lines);
      lines += ask.lines ?? 1;
      return player.ask(ask, occasion);
    },
  };
}

export function seatProgram(
  start: ReadyProgram,
  source: Source | undefined,
  seed: bigint,
  trace: boolean,
  host?: BotHost,
): SeatedBot {
  const tracer = trace && start.tracing ? Tracer.create(start.tracing, start.cwd) : undefined;
  const launch = { ...start, env: { ...start.env, SHOWDOWN_SEED: String(seed) } };
  let unflushed: SourceLocation | undefined;
  const reading: Reading = {
    traceOf: (stderr) => readTrace(source?.dialect ?? 'generic', stderr),
    flushAdvice() {
      const found = source && bufferingIn(readSources(source));
      unflushed = found?.location;
      return found && `Its answer is probably still in a buffer, which it must flush. ${found.advice}.`;
    },
  };
  const player = new ProcessPlayer(tracer?.applyTo(launch) ?? launch, reading, tracer, host);
  const linesBefore = new Map<number, number>();
  let placer: Placer | undefined;
  return {
    player: tracer ? counting(player, linesBefore) : player,
    tree: player.tree,
    stop: () => player.stop().then(() => tracer?.close()),
    lastWords: () => player.lastWords(),
    linesPerInput: (input) => player.linesPerInput(input),
    loadedAtStart: () => tracer?.loadedAtStart ?? [],
    place(violation) {
      if (!source) return violation;
      placer ??= new Placer(source, {
        cwd: start.cwd,
        stderrTail: player.stderrTail,
        linesBefore,
        unflushed,
        ...tracer?.traced,
      });
      return placer.place(violation);
    },
  };
}
