// Feeds a bot one seat's recorded input, to see whether it answers as the recording has it.
import { seatProgram } from '../bots/seat';
import { seatSeed } from '../core/seed';
import { asksIn, type SeatRecord } from '../replay/seat-record';
import type { ReadyProgramBot } from './watch';

/** What matters is the answer, so a busy machine must not make the bot late. */
export const patiently = (limitMs: number): number => 10 * limitMs + 2000;

export interface Answered {
  turn: number;
  /** Null if it gave none. */
  text: string | null;
  /** Why it gave none. */
  cause?: string;
}

export const recordedOn = ({ exchanges }: SeatRecord, turn: number): string | null =>
  exchanges[turn]!.silence ? null : (exchanges[turn]!.output ?? '');

/** Its answers, up to the end of the recording, its own end, or so many after the first that differs. */
export async function answerAgain(
  { start, source }: ReadyProgramBot,
  record: SeatRecord,
  beyond: number,
  signal?: AbortSignal,
): Promise<Answered[]> {
  const { exchanges, limits, seed, seat } = record;
  const seated = seatProgram(start, source, seatSeed(BigInt(seed), seat), false);
  const stop = (): void => void seated.stop();
  signal?.addEventListener('abort', stop);
  const answers: Answered[] = [];
  let last = Infinity;
  try {
    for (const { turn, ask } of asksIn(record)) {
      const { limitMs, silence: was } = exchanges[turn]!;
      // Where it was late before, it must be in time now to count as different.
      const timed =
        was === 'late' ? { ...ask, limitMs } : { ...ask, limitMs: patiently(limitMs), graceMs: undefined };
      const { lines, silence, cause } = await seated.player.ask(timed, { turn, limits });
      signal?.throwIfAborted();
      const text = silence ? null : lines.join('\n');
      answers.push({ turn, text, cause: cause?.message });
      if (text !== recordedOn(record, turn)) last = Math.min(last, answers.length + beyond);
      if (silence || answers.length >= last) break;
    }
    return answers;
  } finally {
    signal?.removeEventListener('abort', stop);
    await seated.stop();
  }
}
