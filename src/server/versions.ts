import { findBot } from '../bots/find/bot';
import { poolOf } from '../bots/find/origin';
import { UserError } from '../core/result';
import { keepVersion, ratedVersions } from '../jobs/keep';
import { KeepVersion, ListVersions } from '../messages/versions';
import { optionsOf, reporter, serve, type Server } from './handler';

export function serveVersions(server: Server): void {
  serve(server, KeepVersion, async (params, context) => {
    const { bot, note, game, settings } = params;
    const options = { ...optionsOf(params, context), game, settings };
    const report = reporter(params, context);
    let had = 0;
    return keepVersion({ bot, note, jobs: options.jobs }, options, {
      onBegin: ({ results }) => void (had = results.games),
      onProgress: ({ results }) =>
        report(() => ({
          message: 'rating it',
          share: (results.games - had) / (results.schedule.total - had),
        })),
    });
  });

  serve(server, ListVersions, ({ bots }) =>
    Promise.all(
      bots.map(async (ref) => {
        try {
          const { origin, label } = findBot(ref);
          return origin.kind === 'builtin' ? [] : await ratedVersions(poolOf(origin, label));
        } catch (error) {
          // Keeping a version says what is wrong.
          if (error instanceof UserError) return [];
          throw error;
        }
      }),
    ),
  );
}
