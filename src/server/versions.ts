import { Batch } from '../batch/batch';
import { prepareEntrants } from '../batch/entrants/entrants';
import { Results } from '../batch/results/results';
import { keepVersion, poolOf, ratedVersions, VERSION_GAMES } from '../jobs/keep';
import { UserError } from '../core/result';
import { KeepVersion, ListVersions } from '../messages/versions';
import { findBot } from '../bots/find/bot';
import { optionsOf, reporter, serve, type Server } from './handler';

export function serveVersions(server: Server): void {
  serve(server, KeepVersion, async (params, context) => {
    const { bot, note, game, settings } = params;
    const { pool, name, isNew, gauntlet } = await keepVersion(bot, note, {
      ...optionsOf(params, context),
      game,
      settings,
    });
    if (gauntlet) {
      const { refs, journal, options } = gauntlet;
      const lineup = await prepareEntrants('tournament', refs, options);
      const batch = await Batch.open(lineup, { games: VERSION_GAMES, gauntlet: true, journal, Results });
      const [report, { results }] = [reporter(params, context), batch];
      const had = results.games;
      const onProgress = (): void =>
        report(() => ({
          message: `rating ${name}`,
          share: (results.games - had) / (results.schedule.total - had),
        }));
      await batch.run({ signal: context.signal, onProgress });
    }
    return { name, isNew, versions: await ratedVersions(pool) };
  });

  serve(server, ListVersions, ({ bots }) =>
    Promise.all(
      bots.map(async (ref) => {
        try {
          const { origin } = findBot(ref);
          return origin.kind === 'file' ? await ratedVersions(poolOf(origin)) : [];
        } catch (error) {
          // Keeping a version says what is wrong.
          if (error instanceof UserError) return [];
          throw error;
        }
      }),
    ),
  );
}
