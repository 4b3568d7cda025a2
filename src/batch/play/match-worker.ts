import { setImmediate } from 'node:timers/promises';
import type { Game } from '../../core/game';
import { WorkerProcess } from '../../bots/run/worker';
import type { BatchLineup } from '../entrants/entrants';
import { FixturePlayer } from './fixture-player';
import type { MatchResult } from '../plan';

/** Plays a batch's matches, one at a time. */
export interface MatchWorker {
  play: FixturePlayer['playAll'];
  stop(): Promise<unknown>;
}

/** Whether another process can play it. One that a script has defined exists only there. */
export function isPortable({ isBuiltin, code }: Game): boolean {
  return isBuiltin ?? code !== undefined;
}

function inThisProcess(lineup: BatchLineup, signal?: AbortSignal): MatchWorker {
  const controller = new AbortController();
  const player = new FixturePlayer(lineup, AbortSignal.any([controller.signal, ...(signal ? [signal] : [])]));
  let playing = Promise.resolve<MatchResult[]>([]);
  return {
    play: (...work) => (playing = setImmediate().then(() => player.playAll(...work))),
    stop() {
      controller.abort();
      return playing.catch(() => undefined).then(() => player.close());
    },
  };
}

export function matchWorker({ game, ...rest }: BatchLineup, signal?: AbortSignal): MatchWorker {
  if (!isPortable(game)) return inThisProcess({ game, ...rest }, signal);
  const worker = new WorkerProcess({ signal });
  let joined: Promise<void> | undefined;
  return {
    async play(...work) {
      await (joined ??= worker.call.join(rest, game.code ?? game.id));
      if (worker.failure) throw worker.failure;
      return JSON.parse(await worker.call.play(...work)) as MatchResult[];
    },
    stop: () => worker.stop(),
  };
}
