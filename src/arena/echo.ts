// Whether two programs are the same bot: one plays the start of a match, and the other is asked the same.
import type { Ask } from '../core/session';
import type { ReadyBot } from '../bots/build/prepare';
import type { Answer, Occasion, Player } from '../match/player';
import { playMatch } from '../match/referee';
import type { Lineup } from './lineup';
import { withSeats } from './seats';

/** From the first answer on. A bot that uses all its time would take a minute over a whole match. */
const RECORD_MS = 2000;
const ENOUGH = new Error('Enough has been recorded.');

export interface Recording {
  /** Of the first seat, up to its first silence. */
  steps: { ask: Ask; occasion: Occasion; answer: Answer }[];
  /** What a script had loaded by its first line. */
  loaded: string[];
}

/** The bot has every seat. */
export function record(lineup: Lineup, seed: bigint, signal?: AbortSignal): Promise<Recording> {
  const bots = Array<ReadyBot>(lineup.game.seats[0]).fill(lineup.bots[0]!);
  return withSeats({ ...lineup, bots }, seed, { signal, trace: true }, async ([own, ...others]) => {
    const steps: Recording['steps'] = [];
    let until = Infinity;
    const noting: Player = {
      begin: () => own!.player.begin?.(),
      async ask(ask, occasion) {
        const answer = await own!.player.ask(ask, occasion);
        steps.push({ ask, occasion, answer });
        if (ask.lines !== 0) until = answer.silence ? 0 : Math.min(until, performance.now() + RECORD_MS);
        return answer;
      },
    };
    const throwIfAborted = (): void => {
      signal?.throwIfAborted();
      if (performance.now() > until) throw ENOUGH;
    };
    const players = [noting, ...others.map(({ player }) => player)];
    await playMatch({ ...lineup, seed }, players, { signal: { throwIfAborted } }).catch((error: unknown) => {
      if (error !== ENOUGH) throw error;
    });
    return { steps, loaded: own!.loadedAtStart?.() ?? [] };
  });
}

export interface Difference {
  /** In the recording's steps. */
  index: number;
  answer: Answer;
}

/** Where the lineup's bot first answers otherwise, if it does. */
export function firstDifference(
  lineup: Lineup,
  seed: bigint,
  { steps }: Recording,
  signal?: AbortSignal,
): Promise<Difference | undefined> {
  return withSeats(lineup, seed, { signal }, async ([seated]) => {
    for (const [index, { ask, occasion, answer: recorded }] of steps.entries()) {
      if (recorded.silence) break;
      const answer = await seated!.player.ask(ask, occasion);
      signal?.throwIfAborted();
      if (answer.silence || answer.lines.join('\n') !== recorded.lines.join('\n')) return { index, answer };
    }
    return undefined;
  });
}
