import { setMaxListeners } from 'node:events';
import { prepareHumanLineup, runHumanMatch } from '../jobs/play-by-hand';
import { UserError } from '../core/result';
import type { HumanMove } from '../core/session';
import { quote } from '../core/text';
import { EndPlay, MakeMove, type PlayStep, StartPlay } from '../messages/play';
import type { PlayedMatch } from '../messages/server';
import type { Choose, Question } from '../match/human';
import { optionsOf, serve, type Server } from './handler';
import { conclude } from './match';

/** A match by hand, which goes from one question to the next with each request. */
class HumanMatch {
  readonly controller = new AbortController();
  private open: { choices: HumanMove[]; answer: (choice: HumanMove | undefined) => void } | undefined;
  private onQuestion: ((question: Question) => void) | undefined;
  private readonly ended: Promise<PlayStep>;

  constructor(
    readonly id: string,
    play: (choose: Choose, signal: AbortSignal) => Promise<PlayedMatch>,
  ) {
    const choose: Choose = (question) =>
      new Promise((answer) => {
        this.open = { choices: question.choices, answer };
        this.onQuestion?.(question);
      });
    setMaxListeners(0, this.controller.signal);
    this.ended = play(choose, this.controller.signal).then((played) => ({ played }));
  }

  nextStep(): Promise<PlayStep> {
    const asked = new Promise<PlayStep>((resolve) => (this.onQuestion = (question) => resolve({ question })));
    return Promise.race([asked, this.ended]);
  }

  move(line: string | null): Promise<PlayStep> {
    const { open } = this;
    if (!open) throw new UserError('It is not your move.');
    const choice = open.choices.find((one) => one.line === line);
    if (line !== null && !choice) throw new UserError(`${quote(line)} is not a choice on this turn.`);
    this.open = undefined;
    open.answer(choice);
    return this.nextStep();
  }
}

export function servePlay(server: Server): void {
  const { diagnostics } = server;
  let current: HumanMatch | undefined;
  serve(server, StartPlay, (params, context) => {
    const { match, bots, game, settings, seed, folder } = params;
    current?.controller.abort();
    current = new HumanMatch(match, async (choose, signal) => {
      const lineup = await prepareHumanLineup(bots, {
        ...optionsOf(params, context),
        game,
        settings,
        signal,
      });
      const replay = await runHumanMatch(lineup, BigInt(seed), choose, signal);
      return conclude(folder, replay, lineup, { diagnostics, signal });
    });
    const { controller } = current;
    context.signal.addEventListener('abort', () => controller.abort());
    return current.nextStep();
  });
  serve(server, MakeMove, ({ match, line }) => {
    if (current?.id !== match || current.controller.signal.aborted)
      throw new UserError('This match is no longer running.');
    return current.move(line);
  });
  serve(server, EndPlay, ({ match }) => {
    if (current?.id === match) current.controller.abort();
  });
}
