import { diffReplays } from '../jobs/diff';
import { importGames } from '../jobs/import';
import { profile } from '../jobs/profile';
import { DiffReplays, ImportGames } from '../messages/learn';
import { Profile } from '../messages/profile';
import type { Job } from '../messages/server';
import { type Context, optionsOf, reporter, serve, type Server } from './handler';

function counting(job: Job, context: Context): (done: number, total: number) => void {
  const report = reporter(job, context);
  return (done, total) => report(() => ({ message: `${done + 1} of ${total}`, share: done / total }));
}

/** The jobs that work on recorded matches. */
export function serveLearning(server: Server): void {
  serve(server, Profile, (params, context) => profile(params, optionsOf(params, context)));
  serve(server, ImportGames, (params, context) =>
    importGames(
      { ...params, onProgress: counting(params, context) },
      { ...optionsOf(params, context), game: params.game },
    ),
  );
  serve(server, DiffReplays, (params, context) =>
    diffReplays({ ...params, onProgress: counting(params, context) }, optionsOf(params, context)),
  );
}
