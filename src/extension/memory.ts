import { isAbsolute } from 'node:path';
import type * as vscode from 'vscode';
import type { Settings } from '../core/settings';
import type { SimulationAnswer, SimulationRequest } from '../messages/potato';
import type { BotRef, MatchRequest } from '../messages/server';
import { statOf } from '../storage/files';
import { type Rename, renamed } from '../storage/renames';
import type { Known } from './walkthrough-steps';

const KEPT_RENAMES = 200;

export type Simulated = SimulationAnswer & { request: SimulationRequest };

/** What the user has told us in this workspace, so that we need not ask again. */
export class Memory {
  private readonly listeners = new Set<() => void>();

  constructor(private readonly state: vscode.Memento) {}

  get lastMatch(): MatchRequest | undefined {
    const last = this.state.get<MatchRequest>('lastMatch');
    return last && { ...last, bots: last.bots.map((bot) => this.botNow(bot)), game: this.pathNow(last.game) };
  }

  set lastMatch(match: MatchRequest | undefined) {
    void this.state.update('lastMatch', match);
  }

  /** The bot that the user last ran a command on. */
  get ownBot(): BotRef | undefined {
    const bot = this.state.get<BotRef>('ownBot');
    return bot && this.botNow(bot);
  }

  set ownBot(bot: BotRef | undefined) {
    void this.state.update('ownBot', bot);
  }

  rememberRenames(renames: readonly Rename[]): void {
    void this.state.update(
      'renames',
      [...this.state.get<Rename[]>('renames', []), ...renames].slice(-KEPT_RENAMES),
    );
  }

  /** The same bot, if the user has renamed or moved it since. */
  botNow({ words, cwd, env }: BotRef): BotRef {
    return { ...(env && { env }), words: words.map((word) => this.pathNow(word)), cwd: this.pathNow(cwd) };
  }

  /** Any word but the whole path of something that is gone stays as it is. `bot.py@v1` goes with `bot.py`. */
  pathNow(word: string): string {
    if (!isAbsolute(word) || statOf(word)) return word;
    const renames = this.state.get<Rename[]>('renames', []);
    const [, path = word, when = ''] = /^(.+\.\w+)(@[^\\/]+)$/.exec(word) ?? [];
    return statOf(path) ? word : renamed(renames, path) + when;
  }

  /** What Potato's report last showed. */
  get simulated(): Simulated | undefined {
    return this.state.get('simulated');
  }

  set simulated(simulated: Simulated | undefined) {
    void this.state.update('simulated', simulated);
  }

  get walkthrough(): Known | undefined {
    return this.state.get('walkthrough');
  }

  set walkthrough(known: Known | undefined) {
    void this.state.update('walkthrough', known);
  }

  gameOf(words: BotRef['words']): string | undefined {
    return this.state.get(`game ${words.join(' ')}`);
  }

  rememberGame(words: BotRef['words'], game: string): void {
    this.store(`game ${words.join(' ')}`, game);
  }

  /** The rank, from 0, of the best rung earned. It is one past the last once that is beaten. */
  bestLeague(game: string): number {
    return this.state.get(`best league ${game}`, 0);
  }

  rememberBeaten(game: string, rank: number): void {
    this.store(`best league ${game}`, Math.max(this.bestLeague(game), rank + 1));
  }

  settingsOf(game: string): Settings {
    return this.state.get(`settings ${game}`, {});
  }

  rememberSettings(game: string, settings: Settings): void {
    this.store(`settings ${game}`, { ...this.settingsOf(game), ...settings });
  }

  /** Calls back when a bot's game, a setting or a league changes. Returns how to stop. */
  onChange(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  private store(key: string, value: unknown): void {
    void this.state.update(key, value);
    for (const listener of this.listeners) listener();
  }
}
