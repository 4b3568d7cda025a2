import { bundleBot } from '../jobs/bundle';
import { BundleBot } from '../messages/bundle';
import { tellBundle } from '../report/bundle';
import { optionsOf, serve, type Server } from './handler';

export function serveBundles(server: Server): void {
  serve(server, BundleBot, async (params, context) => {
    const result = await bundleBot(params.bot, {
      ...optionsOf(params, context),
      game: params.game,
      seed: 1n,
    });
    return { ...result, summary: tellBundle(result) };
  });
}
