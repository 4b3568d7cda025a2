import { isAbsolute, relative, resolve, sep } from 'node:path';
import { UserError } from '../core/result';
import { AddGame, FetchGameView } from '../messages/games';
import { findConfig } from '../bots/find/config';
import { surveyFolder } from '../bots/find/discover';
import { configuredGames, gameOfFolder } from '../bots/find/games';
import { buildReferee } from '../game-hosts/referees/build';
import { describeReferee, isRefereed, whereaboutsOf } from '../game-hosts/referees/describe';
import { viewOf } from '../game-hosts/referees/view';
import { addGameEntry } from '../storage/config-file';
import { optionsOf, serve, type Server } from './handler';
import type { GameRef } from '../core/game';

function pathOf(ref: Required<GameRef>): string | undefined {
  const where = whereaboutsOf(ref);
  return 'path' in where ? where.path : undefined;
}

export function serveGames(server: Server): void {
  serve(server, AddGame, async (params, context) => {
    const { path } = params;
    const { id } = (await buildReferee(gameOfFolder(path), optionsOf(params, context))).info;
    const config = findConfig(params.folder);
    const known = Object.entries(config.data.games ?? {}).find(
      ([, { codingame }]) => codingame && resolve(config.folder, codingame) === path,
    );
    const way = relative(config.folder, path);
    if (!known)
      await addGameEntry(config.folder, id, {
        codingame: isAbsolute(way) ? path : way.replaceAll(sep, '/') || '.',
      });
    return describeReferee(
      configuredGames(findConfig(params.folder)).find((game) => game.id === (known?.[0] ?? id))!,
    );
  });

  serve(server, FetchGameView, async ({ id, file, folders }, { signal }) => {
    try {
      const surveys = await Promise.all(folders.map((folder) => surveyFolder(folder)));
      const games = surveys.flatMap((survey) => survey.games).filter(isRefereed) as Required<GameRef>[];
      const game =
        games.find((one) => one.file === file) ??
        games.find((one) => one.id === id) ??
        games.find((one) => pathOf(one) === file);
      if (!game) return { reason: 'the game is not in this workspace. Bring it in with Showdown: Add Game…' };
      return { view: await viewOf(await buildReferee(game, { signal })) };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { reason: error.message };
    }
  });
}
