import { surveyFolder } from '../bots/find/discover';
import { gameOfFolder, requireGame } from '../bots/find/games';
import type { GameRef } from '../core/game';
import { UserError } from '../core/result';
import { buildReferee } from '../game-hosts/referees/build';
import { describeReferee, isRefereed, whereaboutsOf } from '../game-hosts/referees/describe';
import { viewOf } from '../game-hosts/referees/view';
import { addToConfig, rulesOf, startersFor } from '../jobs/rules';
import { AddGame, FetchGameView, MakeStarters, ReadRules } from '../messages/games';
import { optionsOf, serve, type Server } from './handler';

function pathOf(ref: Required<GameRef>): string | undefined {
  const where = whereaboutsOf(ref);
  return 'path' in where ? where.path : undefined;
}

export function serveGames(server: Server): void {
  serve(server, AddGame, async (params, context) => {
    const { path } = params;
    await buildReferee(gameOfFolder(path), optionsOf(params, context));
    return describeReferee(await addToConfig(path, params.folder));
  });
  serve(server, ReadRules, ({ game, league, cwd }) => rulesOf(requireGame(game, [cwd]), league, cwd));
  serve(server, MakeStarters, ({ game, league, cwd }) => startersFor(requireGame(game, [cwd]), league, cwd));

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
