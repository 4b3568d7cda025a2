// Whether two programs are the same bot: one plays the start of a match, and the other is asked the same.
import type { ReadyBot } from '../bots/build/prepare';
import { asItWas } from '../bots/manifest/put-back';
import type { Drill } from '../core/drill';
import type { Ask } from '../core/session';
import { quote } from '../core/text';
import { isFatal, type Violation } from '../core/violation';
import type { Answer, Occasion, Player } from '../match/player';
import { playMatch } from '../match/referee';
import type { Lineup } from './lineup';
import { type SeatOptions, withSeats } from './seats';
import { botsOfDrill, withPartner } from './sparring';

/** A bot that uses all its time would take a minute over a whole match. */
export const RECORD_MS = 2000;
/** How much longer a turn that is under way then may take. */
const LAST_TURN_MS = 1000;
const REPEATS = 2;
const ENOUGH = new Error('Enough has been recorded.');

export interface Recording {
  ms: number;
  /** What ended it for the bot, if the match was played out. */
  fatal: Violation[];
  /** Of the bot's seat. */
  steps: { ask: Ask; occasion: Occasion; answer: Answer }[];
}

/** Why the bot gave no first line, if it gave none. */
export function whyNoStart({ steps }: Recording): string | undefined {
  const first = steps.find(({ ask }) => ask.lines !== 0)?.answer;
  return !first || first.lines.length > 0 ? undefined : (first.cause?.message ?? 'it gave no line.');
}

export interface RecordOptions extends Pick<SeatOptions, 'signal' | 'trace'> {
  /** From its first answer on. */
  forMs?: number;
  /** If left out, the first that has the bot in the first seat. */
  drill?: Drill;
}

/** The lineup's first bot plays a drill, as that shows it more of the game than most matches would. */
export function record(
  lineup: Lineup,
  seed: bigint,
  { signal, trace, forMs = RECORD_MS, drill: chosen }: RecordOptions,
): Promise<Recording> {
  const drill = chosen ?? lineup.game.drills.find(({ seat }) => seat === 0) ?? { title: '', seat: 0 };
  const bots = botsOfDrill(lineup.game, drill, lineup.bots[0]!);
  return withSeats({ ...lineup, bots }, seed, { signal, trace }, async (seats) => {
    const own = seats[drill.seat]!;
    const steps: Recording['steps'] = [];
    const startedAt = performance.now();
    let until = Infinity;
    let timer: NodeJS.Timeout | undefined;
    const noting: Player = {
      begin: () => own.player.begin?.(),
      async ask(ask, occasion) {
        const answer = await own.player.ask(ask, occasion);
        steps.push({ ask, occasion, answer });
        if (ask.lines === 0 || timer) return answer;
        until = performance.now() + forMs;
        timer = setTimeout(() => seats.forEach((seat) => void seat.stop()), forMs + LAST_TURN_MS);
        return answer;
      },
    };
    const throwIfAborted = (): void => {
      signal?.throwIfAborted();
      if (performance.now() > until) throw ENOUGH;
    };
    const players = withPartner(
      seats.map((seat) => (seat === own ? noting : seat.player)),
      drill,
      seed,
    );
    const verdict = await playMatch({ ...lineup, seed }, players, { signal: { throwIfAborted } })
      .catch((error: unknown) => {
        if (error !== ENOUGH) throw error;
      })
      .finally(() => clearTimeout(timer));
    const fatal =
      verdict?.violations.filter((violation) => violation.seat === drill.seat && isFatal(violation)) ?? [];
    return {
      steps,
      ms: performance.now() - startedAt,
      fatal: fatal.map((violation) => own.place(violation)),
    };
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
  // Each seat has a seed of its own.
  const bots = [...Array<undefined>(steps[0]?.ask.seat ?? 0), lineup.bots[0]];
  return withSeats({ ...lineup, bots }, seed, { signal }, async (seats) => {
    for (const [index, { ask, occasion, answer: recorded }] of steps.entries()) {
      if (recorded.silence) break;
      const answer = await seats.at(-1)!.player.ask(ask, occasion);
      signal?.throwIfAborted();
      if (answer.silence || answer.lines.join('\n') !== recorded.lines.join('\n')) return { index, answer };
    }
    return undefined;
  });
}

export interface Likeness {
  /** How many of its answers were the recorded ones. */
  sameAnswers: number;
  /** How it differs, as a sentence about "it". */
  failure?: string;
  /** Why not all answers could be compared. */
  warning?: string;
}

/** Holds `likeness` against the lineup's bot, which made the recording and which sentences call `original`. */
export async function compare(
  lineup: Lineup,
  likeness: ReadyBot,
  recording: Recording,
  { seed, signal, original }: { seed: bigint; signal?: AbortSignal; original: string },
): Promise<Likeness> {
  const { steps } = recording;
  const ask = (bot: ReadyBot): Promise<Difference | undefined> =>
    asItWas(bot, () => firstDifference({ ...lineup, bots: [bot] }, seed, recording, signal));
  const difference = await ask(likeness);
  const sameAnswers = steps
    .slice(0, difference?.index)
    .filter(({ answer }) => answer.lines.length > 0).length;
  if (!difference) return { sameAnswers };
  const { answer, index } = difference;
  const { occasion, answer: recorded } = steps[index]!;
  if (answer.silence) {
    const when = sameAnswers === 0 ? 'it does not start' : `it stops on turn ${occasion.turn}`;
    return { sameAnswers, failure: `${when}: ${answer.cause?.message ?? 'it gave no line.'}` };
  }
  for (let round = 0; round < REPEATS; round++) {
    const [first, again] = [await ask(lineup.bots[0]!), await ask(likeness)];
    if (
      (first && first.index <= index) ||
      again?.index !== index ||
      again.answer.lines.join() !== answer.lines.join()
    )
      return {
        sameAnswers,
        warning: `From turn ${occasion.turn} on, its answers could not be compared: the bot does not repeat its own.`,
      };
  }
  const [theirs, its] = [recorded, answer].map(({ lines }) => quote(lines.join('\n')));
  return {
    sameAnswers,
    failure: `on turn ${occasion.turn} it answers ${its!}, where ${original} answers ${theirs!}.`,
  };
}
