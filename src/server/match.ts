import { type Lineup, prepareLineup } from '../arena/lineup';
import { playOneMatch } from '../jobs/match';
import type { Job, MatchRequest, PlayedMatch } from '../messages/server';
import type { Replay } from '../replay/replay';
import { deliver } from '../storage/replay-store';
import { type Context, optionsOf, reporter } from './handler';
import { violationsOf } from './published';

export function lineupOf(params: Job & MatchRequest, context: Context): Promise<Lineup> {
  const { bots, game, settings } = params;
  return prepareLineup(bots, { ...optionsOf(params, context), game, settings });
}

/** Saves a match, and publishes its diagnostics unless the user has moved on. */
export async function conclude(
  folder: string,
  replay: Replay,
  { bots }: Lineup,
  context: Pick<Context, 'diagnostics'> & { signal?: AbortSignal },
): Promise<PlayedMatch> {
  const played = await deliver(folder, replay);
  context.signal?.throwIfAborted();
  context.diagnostics.replace(violationsOf([{ replay, played, bots }]), bots);
  return played;
}

export async function serveMatch(
  params: Job & MatchRequest & { folder: string },
  context: Context,
): Promise<PlayedMatch> {
  const report = reporter(params, context);
  const { bots, game, settings } = params;
  const { replay, lineup } = await playOneMatch(
    { bots, seed: BigInt(params.seed) },
    { ...optionsOf(params, context), game, settings },
    { onTurn: (_turn, number) => report(() => ({ message: `turn ${number + 1}` })) },
  );
  return conclude(params.folder, replay, lineup, context);
}
