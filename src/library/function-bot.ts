import { messageOf } from '../core/result';
import { printable, shorten } from '../core/text';
import { type SeatedBot, seatPlayer } from '../bots/seat';
import { type Answer, functionPlayer, silent } from '../match/player';
import type { FunctionBot } from './options';

/** A script's function in a seat. What it throws is a crash, as a program's would be. */
export function seatFunction(bot: FunctionBot, signal: AbortSignal | undefined): SeatedBot {
  const player = functionPlayer(async (input) => {
    const output: unknown = await bot(input);
    return typeof output === 'string' || typeof output === 'number' ? String(output) : '';
  });
  let crashed = false;
  let release = (): void => undefined;
  return seatPlayer(
    {
      async ask(ask, occasion) {
        if (crashed || signal?.aborted) return silent(ask.seat, 'gone');
        const stopped = new Promise<Answer>((resolve) => (release = () => resolve(silent(ask.seat, 'gone'))));
        return Promise.race([player.ask(ask, occasion), stopped]).catch((error: unknown) => {
          crashed = true;
          const message = `the bot threw: ${printable(shorten(messageOf(error), 200)).replace(/\.?$/, '.')}`;
          return silent(ask.seat, 'gone', { code: 'crash', message });
        });
      },
    },
    () => Promise.resolve().then(release),
  );
}
