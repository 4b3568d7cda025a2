import * as vscode from 'vscode';
import { messageOf } from '../core/result';
import type { Question } from '../match/human';
import type { FromPanel } from '../messages/panel';
import { EndPlay, MakeMove } from '../messages/play';
import type { PlayMove, PlayNews } from '../messages/play-panel';
import type { PlayedMatch } from '../messages/server';
import type { Engine } from './engine';

interface Sequel {
  onEnd(played: PlayedMatch, lastTurn: number): Promise<void>;
  playAgain(): Promise<void>;
}

/** The extension's side of a match by hand. It holds the state, as the page is destroyed when hidden. */
export class PlaySession {
  news: PlayNews;
  /** Set by the view that shows it. */
  onNews: (() => void) | undefined;
  private running = true;
  private readonly jobListener: vscode.Disposable;

  constructor(
    private readonly engine: Engine,
    match: string,
    question: Question,
    private readonly sequel: Sequel,
  ) {
    this.news = { type: 'play', match, question, waiting: false };
    this.jobListener = engine.onJobStart(() => this.halt('Another run has ended this match.'));
  }

  async receive(message: FromPanel): Promise<void> {
    if (message.type === 'move') await this.move(message);
    if (message.type === 'action') await this.sequel.playAgain();
  }

  /** Ends the match and its bot, unless they have ended. */
  dispose(): void {
    if (this.over) return;
    this.finish();
    // It fails only if the server has gone, and then so has the bot.
    this.engine.tellIfRunning(EndPlay, { match: this.news.match });
  }

  private async move({ turn, line }: PlayMove): Promise<void> {
    const { match, question, waiting } = this.news;
    // A move counts only for the turn that its page was showing.
    if (!this.running || waiting || turn !== question.soFar.turns.length) return;
    this.update({ waiting: true });
    const step = await this.engine.request(MakeMove, { match, line }).catch((error: unknown) => {
      this.halt(error instanceof vscode.CancellationError ? 'The engine stopped.' : messageOf(error));
    });
    if (!step || this.over) return;
    if ('question' in step) {
      this.update({ question: step.question, waiting: false });
    } else {
      this.finish();
      await this.sequel.onEnd(step.played, turn);
    }
  }

  private get over(): boolean {
    return !this.running;
  }

  private finish(): void {
    this.running = false;
    this.jobListener.dispose();
  }

  private halt(halted: string): void {
    if (this.over) return;
    this.dispose();
    this.update({ halted, waiting: false });
  }

  private update(change: Partial<PlayNews>): void {
    this.news = { ...this.news, ...change };
    this.onNews?.();
  }
}
