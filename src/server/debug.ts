import { setMaxListeners } from 'node:events';
import { prepareProgram } from '../bots/build/prepare';
import { checkDebuggable, NoDebugger } from '../bots/debug/debuggers';
import { findBot } from '../bots/find/bot';
import { debugMatch } from '../jobs/debug/match';
import type { DebugOptions, DebugRun } from '../jobs/debug/run';
import { debugTurn } from '../jobs/debug/turn';
import {
  AwaitDebugNews,
  type DebugJob,
  DebugMatch,
  type DebugNews,
  type DebugStart,
  DebugTurn,
  EndDebugRun,
  LocateDebugRun,
  ReleaseDebugRun,
} from '../messages/debug';
import type { BotRef } from '../messages/server';
import { NewsQueue } from './debug-news';
import { type Context, optionsOf, serve, type Server } from './handler';
import { conclude, lineupOf } from './match';

type Start = (options: DebugOptions) => Promise<DebugRun<DebugNews['end']>>;

/** Debug runs outlive the request that starts them. */
class DebugRuns {
  private readonly runs = new Map<
    number,
    { news: NewsQueue; controller: AbortController; running: DebugRun<unknown> }
  >();
  private count = 0;

  async start(own: BotRef, job: DebugJob, context: Context, start: Start): Promise<DebugStart> {
    const { debuggers } = job;
    const [news, controller] = [new NewsQueue(), new AbortController()];
    const { signal } = controller;
    const abort = (): void => controller.abort();
    setMaxListeners(0, signal);
    context.signal.addEventListener('abort', abort);
    try {
      checkDebuggable(findBot(own), debuggers);
      const running = await start({
        debuggers,
        watch: news,
        signal,
        onBuild: optionsOf(job, context).onBuild,
      });
      const { attachments, file, done } = running;
      news.endWith(
        done.catch((error: unknown) => {
          if (signal.aborted) return {};
          throw error;
        }),
      );
      this.runs.set(++this.count, { news, controller, running });
      return { run: this.count, attachments, file };
    } catch (error) {
      abort();
      if (error instanceof NoDebugger) return { lack: error.lack, message: error.message };
      throw error;
    } finally {
      context.signal.removeEventListener('abort', abort);
    }
  }

  async news(run: number): Promise<DebugNews> {
    let news: DebugNews | undefined;
    try {
      news = await this.runs.get(run)?.news.next();
      return news ?? { lines: [], differences: [], end: {} };
    } finally {
      if (!news || news.end) this.runs.delete(run);
    }
  }

  running(run: number): DebugRun<unknown> | undefined {
    return this.runs.get(run)?.running;
  }

  end(run: number): void {
    this.runs.get(run)?.controller.abort();
  }
}

export function serveDebugging(server: Server): void {
  const runs = new DebugRuns();
  serve(server, DebugTurn, (params, context) =>
    runs.start(params.bot, params, context, async (options) => {
      const found = findBot(params.bot);
      const building = { ...optionsOf(params, context), signal: options.signal };
      const bot = await prepareProgram(found, building);
      const run = await debugTurn(bot, params.recording, params.turn, options);
      return { ...run, done: run.done.then(() => ({})) };
    }),
  );
  serve(server, DebugMatch, (params, context) =>
    runs.start(params.bots[0]!, params, context, async (options) => {
      const lineup = await lineupOf(params, context);
      const run = await debugMatch(lineup, BigInt(params.seed), options);
      const shown = run.done.then(async (replay) => ({
        played: await conclude(params.folder, replay, lineup, { diagnostics: context.diagnostics }),
      }));
      return { ...run, done: shown };
    }),
  );
  serve(server, AwaitDebugNews, ({ run }) => runs.news(run));
  serve(server, ReleaseDebugRun, ({ run }) => runs.running(run)?.release());
  serve(server, LocateDebugRun, ({ run }) => runs.running(run)?.place());
  serve(server, EndDebugRun, ({ run }) => runs.end(run));
}
