import { type Lineup, prepareLineup } from '../arena/lineup';
import { runMatch } from '../arena/match';
import { UserError } from '../core/result';
import { GAMES } from '../games';
import type { Job, PlayedMatch, Terms } from '../messages/server';
import type { Replay } from '../replay/replay';
import { storeReplay } from '../storage/replay-store';
import { type Context, reporter } from './handler';
import { reportsOf } from './reports';

export function lineupOf(
  { bots, game, settings, preferences }: Job & Terms,
  { signal }: Context,
): Promise<Lineup> {
  return prepareLineup(bots, GAMES, { ...preferences, game, settings, signal });
}

export async function deliver(folder: string, replay: Replay, kept?: number): Promise<PlayedMatch> {
  try {
    return { path: await storeReplay(folder, replay, kept) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { replay, unsaved: error.message };
  }
}

export async function playMatch(
  params: Job & Terms & { seed: string; folder: string },
  context: Context,
): Promise<PlayedMatch> {
  const report = reporter(params, context);
  const lineup = await lineupOf(params, context);
  const replay = await runMatch(lineup, BigInt(params.seed), {
    signal: context.signal,
    onTurn: (_turn, number) => report(() => ({ message: `turn ${number + 1}` })),
  });
  const played = await deliver(params.folder, replay);
  context.diagnostics.replace(reportsOf([{ replay, played, bots: lineup.bots }]));
  return played;
}
