import { bundleBot } from '../jobs/bundle';
import { bundleAgain } from '../jobs/bundle-again';
import { BundleAgain, BundleBot } from '../messages/bundle';
import { tellBundle } from '../report/bundle';
import { optionsOf, serve, type Server } from './handler';

export function serveBundles(server: Server): void {
  serve(server, BundleBot, async (params, context) => {
    const { bot, game, replays } = params;
    const result = await bundleBot({ bot, replays }, { ...optionsOf(params, context), game });
    return { ...result, summary: tellBundle(result) };
  });
  serve(server, BundleAgain, async (params, context) => {
    const { bot, game, out, replays } = params;
    // It follows every save, and must not nag.
    const choices = { ...optionsOf(params, context), notify: undefined, game };
    const { report, ...rest } = await bundleAgain({ bot, out, replays }, choices);
    const summary = report ? [tellBundle(report), ...report.warnings].join(' ') : '';
    return { ...rest, summary, hasWarnings: report && report.warnings.length > 0 };
  });
}
