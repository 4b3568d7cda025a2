import type { Game } from '../core/game';
import { Random } from '../core/random';
import { orRefuse } from '../core/result';
import type { Violation } from '../core/violation';
import { brainPlayer, type Player } from '../referee/player';
import { builtinOf, type ReadyBot } from './build/prepare';
import { readTrace } from './dialects';
import { ProcessPlayer } from './process/process-player';
import { Placer } from './source/placer';

/** A bot that has been started. */
export interface SeatedBot {
  player: Player;
  stop(): Promise<void>;
  /** What it wrote to standard error after its last answer. */
  lastWords(): string;
  /** Its violation, with the place in its source if it has one. */
  place(violation: Violation): Violation;
}

/** `seed` is the seat's own. */
export function seatBot({ start, source }: ReadyBot, game: Game, seed: bigint): SeatedBot {
  if (start.kind === 'builtin') {
    const player = brainPlayer(orRefuse(builtinOf(game, start.name).create(start.args, new Random(seed))));
    return { player, stop: () => Promise.resolve(), lastWords: () => '', place: (violation) => violation };
  }
  const launch = { ...start, env: { ...start.env, SHOWDOWN_SEED: String(seed) } };
  const player = new ProcessPlayer(launch, (stderr) => readTrace(source?.dialect ?? 'generic', stderr).cause);
  let placer: Placer | undefined;
  return {
    player,
    stop: () => player.stop(),
    lastWords: () => player.lastWords(),
    place(violation) {
      if (!source) return violation;
      placer ??= new Placer(source, { cwd: start.cwd, stderrTail: player.stderrTail });
      return placer.place(violation);
    },
  };
}
