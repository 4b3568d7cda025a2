import { playLineup } from '../arena/match';
import { deriveSeed } from '../core/seed';
import type { BossMatch } from '../messages/challenge';
import type { Job, MatchRequest } from '../messages/server';
import { tellOutcome } from '../replay/story';
import { deliver } from '../storage/replay-store';
import { type Context, reporter } from './handler';
import { lineupOf } from './match';
import { type Recorded, violationsOf } from './published';

const MATCHES = 5;

export async function challengeBoss(
  params: Job & MatchRequest & { folder: string },
  context: Context,
): Promise<BossMatch[]> {
  const report = reporter(params, context);
  const lineup = await lineupOf(params, context);
  const matches: (BossMatch & Recorded)[] = [];
  for (let number = 0; number < MATCHES; number++) {
    const seat = number % 2;
    const bots = seat === 0 ? lineup.bots : lineup.bots.toReversed();
    const won = matches.filter(({ result }) => result === 'won').length;
    const message = `match ${number + 1} of ${MATCHES}, ${won} won`;
    // Short enough to read out and type again.
    const seed = BigInt.asUintN(30, deriveSeed(BigInt(params.seed), number));
    const replay = await playLineup({ ...lineup, bots }, seed, {
      signal: context.signal,
      onTurn: () => report(() => ({ message, share: number / MATCHES })),
    });
    const { winner } = replay.outcome;
    const result = winner === null ? 'drew' : winner === seat ? 'won' : 'lost';
    const played = await deliver(params.folder, replay);
    matches.push({ result, seat, story: tellOutcome(replay), played, replay, bots });
    context.signal.throwIfAborted();
  }
  context.diagnostics.replace(violationsOf(matches), lineup.bots);
  return matches.map(({ result, seat, story, played }) => ({ result, seat, story, played }));
}
