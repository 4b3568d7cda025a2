import type * as vscode from 'vscode';
import type { Settings } from '../core/settings';
import type { BotRef, Terms } from '../messages/server';

export interface MatchRequest extends Terms {
  seed: string;
}

/** What the user has told us in this workspace, so that we need not ask again. */
export class Memory {
  constructor(private readonly state: vscode.Memento) {}

  get lastMatch(): MatchRequest | undefined {
    return this.state.get('lastMatch');
  }

  set lastMatch(match: MatchRequest | undefined) {
    void this.state.update('lastMatch', match);
  }

  gameOf(words: BotRef['words']): string | undefined {
    return this.state.get(`game ${words.join(' ')}`);
  }

  rememberGame(words: BotRef['words'], game: string): void {
    void this.state.update(`game ${words.join(' ')}`, game);
  }

  /** The rank, from 0, of the best league earned. It is one past the last once the last boss is beaten. */
  bestLeague(game: string): number {
    return this.state.get(`best league ${game}`, 0);
  }

  rememberBeaten(game: string, rank: number): void {
    void this.state.update(`best league ${game}`, Math.max(this.bestLeague(game), rank + 1));
  }

  settingsOf(game: string): Settings {
    return this.state.get(`settings ${game}`, {});
  }

  rememberSettings(game: string, settings: Settings): void {
    void this.state.update(`settings ${game}`, { ...this.settingsOf(game), ...settings });
  }
}
