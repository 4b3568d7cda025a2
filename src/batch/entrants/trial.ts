import { type Recording, whyNoStart } from '../../arena/echo';
import { withSeats } from '../../arena/seats';
import type { ReadyBot } from '../../bots/build/prepare';
import { type Ask, firstTurnOf } from '../../core/session';
import { isFatal, type Violation, violationOf } from '../../core/violation';
import { conductViolation } from '../../match/conduct';
import { type Player, silent } from '../../match/player';
import { type Match, scaled } from '../../match/referee';

/** A bot that fails in less time than this is tried again, in case it fails only now and then. */
const RETRY_MS = 5000;
const ATTEMPTS = 3;

/** What is wrong with a bot's answer to the first ask of a match. No turn is played on it, but for a greeting. */
async function firstAnswer(
  { game, seed, settings, limits }: Match,
  seats: number,
  player: Player,
): Promise<Violation[]> {
  const session = game.start({ seed, seats, settings });
  try {
    let { asks } = await session.step([]);
    const told: Ask[] = [];
    while (asks.length > 0 && asks.every(({ lines }) => lines === 0)) {
      told.push(...asks);
      ({ asks } = await session.step(asks.map(({ seat }) => ({ seat, lines: [] }))));
    }
    const first = asks.find(({ lines }) => lines !== 0);
    if (!first) return [];
    const others = asks.filter((one) => one !== first);
    const input = [...told, first].flatMap((one) => (one.seat === first.seat ? one.input : [])).join('');
    const [turn, ask] = [firstTurnOf(game), scaled({ ...first, input }, limits)];
    const answer = await player.ask(ask, { turn, limits });
    const found = [conductViolation(game, session, ask, turn, answer) ?? []].flat();
    if (game.greets)
      found.push(
        ...(await session.step([answer, ...others.map(({ seat }) => silent(seat, 'barred'))])).violations,
      );
    const printed = answer.cause?.output === undefined ? answer.lines : [answer.cause.output];
    return found.map((one) => violationOf(one, turn, printed));
  } finally {
    session.close?.();
  }
}

/** What kept it from giving its first line. Nothing, if it gave one at any attempt. */
export async function tryBot(
  lineup: Omit<Match, 'seed'> & { seats: number },
  bot: ReadyBot,
  signal?: AbortSignal,
): Promise<Violation[]> {
  let violations: Violation[] = [];
  for (let attempt = 0; attempt < ATTEMPTS && bot.start.kind === 'program'; attempt++) {
    const [seed, startedAt] = [BigInt(attempt), performance.now()];
    violations = await withSeats(
      { ...lineup, bots: [bot] },
      seed,
      { signal, trace: true },
      async ([seated]) => {
        const found = await firstAnswer({ ...lineup, seed }, lineup.seats, seated!.player);
        signal?.throwIfAborted();
        return found.filter(isFatal).map((one) => seated!.place(one));
      },
    );
    if (violations.length === 0 || performance.now() - startedAt > RETRY_MS) break;
  }
  return violations;
}

/** The same, if a bot's inspection has shown it already. A failure in a copy shows nothing. */
export function verdictIn({ start }: ReadyBot, recording: Recording | undefined): Violation[] | undefined {
  if (!recording || start.kind === 'builtin') return undefined;
  // The match went on after the first answer, so that was in order.
  if (recording.steps.filter(({ answer }) => answer.lines.length > 0).length > 1) return [];
  const isSure = start.watchesFiles && recording.ms > RETRY_MS && whyNoStart(recording) !== undefined;
  return isSure && recording.fatal.length > 0 ? recording.fatal : undefined;
}
