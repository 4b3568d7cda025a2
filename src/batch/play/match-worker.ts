import { setImmediate } from 'node:timers/promises';
import { WorkerProcess } from '../../bots/run/worker';
import type { Game, GameCode, RefereeCode } from '../../core/game';
import { sweepScratch } from '../../storage/scratch';
import type { BatchLineup } from '../entrants/entrants';
import type { MatchResult } from '../plan';
import type { Wish } from '../replays/kept';
import type { Fixture } from '../schedule';
import { FixturePlayer } from './fixture-player';

/** What a worker process does for a batch. There is no call to cancel one of these: the worker is killed. */
export interface BatchCalls {
  /** Tells the worker whose matches it plays from now on. */
  join(lineup: Omit<BatchLineup, 'game'>, game: string | GameCode | RefereeCode): Promise<void>;
  /** The results come as JSON, which is read several times as fast as a message of many objects. */
  play(fixtures: Fixture[], wishes?: Wish[]): Promise<string>;
}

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
  const worker = new WorkerProcess<BatchCalls>({ signal });
  let joined: Promise<void> | undefined;
  return {
    async play(...work) {
      await (joined ??= worker.call.join(rest, game.code ?? game.id));
      if (worker.failure) throw worker.failure;
      return JSON.parse(await worker.call.play(...work)) as MatchResult[];
    },
    // One that is killed leaves its copies behind.
    stop: () => worker.stop().then(() => sweepScratch()),
  };
}
