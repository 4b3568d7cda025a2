import { type GameInfo, nameOfGame } from '../../core/game';
import { randomSeed } from '../../core/seed';
import type { Settings } from '../../core/settings';
import type { BotRef } from '../../messages/server';
import { isBeingPlayed, storedBatches, type StoredRequest } from '../../storage/batch-store';
import type { GameFilter } from '../pick/bots';
import { pickSettings } from '../pick/settings';
import type { Services } from '../services';
import { askLength, type LengthQuestion } from './questions';

export const isForSeveral: GameFilter = ({ seats }) => seats[1] > 1;

export interface Proposal extends Pick<
  StoredRequest,
  'kind' | 'title' | 'bots' | 'seats' | 'params' | 'gauntlet' | 'fields'
> {
  game: GameInfo;
  settings: Settings;
}

/** The last step of every command: the length is asked for, and the batch begins or an earlier one goes on. */
export async function begin(
  services: Services,
  proposal: Proposal,
  lengths: Pick<LengthQuestion, 'choices' | 'prompt'>,
): Promise<void> {
  const { batches, memory } = services;
  const { kind, title, bots, game, settings } = proposal;
  const keyOf = (refs: readonly BotRef[]): string => {
    const keys = refs.map(({ words }) => words.join('\0'));
    return JSON.stringify(kind === 'tournament' ? keys.sort() : keys);
  };
  const unfinished = (await storedBatches(batches.root)).find(
    ({ finished, request, folder }) =>
      !finished &&
      folder !== batches.runner.folder &&
      !isBeingPlayed(folder) &&
      request.kind === kind &&
      JSON.stringify(request.params) === JSON.stringify(proposal.params) &&
      request.bots[request.gauntlet ?? -1]?.words.join() === bots[proposal.gauntlet ?? -1]?.words.join() &&
      request.game === nameOfGame(game) &&
      keyOf(request.bots) === keyOf(bots),
  );
  const pairings = (bots.length * (bots.length - 1)) / 2;
  const answer = await askLength({ title, game, settings, pairings, unfinished, ...lengths });
  if ('resume' in answer) return batches.resume(answer.resume.folder);
  if ('changeSettings' in answer)
    return begin(
      services,
      { ...proposal, settings: await pickSettings(game, memory, settings, true) },
      lengths,
    );
  const about = game.file === undefined ? undefined : { title: game.title };
  return batches.start({
    ...proposal,
    game: nameOfGame(game),
    about,
    seed: String(randomSeed()),
    ...answer.length,
  });
}
