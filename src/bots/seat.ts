import type { Game } from '../core/game';
import { Random } from '../core/random';
import { orRefuse } from '../core/result';
import type { SourceLocation, Violation } from '../core/violation';
import { functionPlayer, type Player } from '../match/player';
import { builtinOf, type ReadyBot, type ReadyProgram } from './build/prepare';
import { warmUp } from './build/warm-up';
import { readTrace } from './languages/dialects';
import { removeCopy } from './manifest/copy';
import { atHome, sourceIn, startIn } from './manifest/relocate';
import { copyOfPast } from './past/past';
import { ProcessPlayer, type Reading } from './run/process-player';
import type { BotHost, ProcessTree } from './run/process-tree';
import { isShown } from './sandbox/territory';
import { wallIn } from './sandbox/which-wall';
import { Placer } from './source/placer';
import { bufferingIn } from './source/search';
import { readSources, type Source } from './source/source-file';
import { Tracer } from './trace/tracer';

/** A bot that has been started. */
export interface SeatedBot {
  player: Player;
  /** A program's processes. */
  tree?: ProcessTree;
  /** Settles once a program's runtime is up, or it has ended. */
  whenUp?(): Promise<void>;
  stop(): Promise<void>;
  /** What it wrote to standard error after its last answer. */
  lastWords(): string;
  /** After the match: how many lines it prints for this input, if it has run ahead. */
  linesPerInput?(input: string): Promise<number | undefined>;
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
  if (start.past) {
    const copy = copyOfPast(start.past);
    const seated = seatProgram(startIn(copy, start), sourceIn(copy, start, source), seed, trace);
    return { ...seated, stop: () => seated.stop().then(() => removeCopy(copy)) };
  }
  const tracer = trace && start.tracing ? Tracer.create(start.tracing, start.cwd) : undefined;
  const launch = { ...start, env: { ...start.env, SHOWDOWN_SEED: String(seed) } };
  const own = start.confinement?.own;
  let unflushed: SourceLocation | undefined;
  const reading: Reading = {
    traceOf: (stderr) => readTrace(source?.dialect ?? 'generic', stderr),
    wallIn: own && ((said) => wallIn(said, own, start.cwd)),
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
    whenUp: () => player.whenUp(),
    stop: () => player.stop().then(() => tracer?.close()),
    lastWords: () => player.lastWords(),
    linesPerInput: (input) => player.linesPerInput(input),
    place(violation) {
      if (!source) return violation;
      placer ??= new Placer(source, {
        cwd: start.cwd,
        stderrTail: player.stderrTail,
        linesBefore,
        unflushed,
        ...tracer?.traced,
      });
      const found = placer.place(violation);
      // A report quotes the line, and a trace may name any file.
      const isForged = own && [found.location, found.printedAt].some((at) => at && !isShown(own, at.file));
      return isForged ? violation : atHome(found, start.homes);
    },
  };
}
