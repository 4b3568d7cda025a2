import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import * as vscode from 'vscode';
import { randomSeed } from '../core/seed';
import { printable } from '../core/text';
import type { TurnRef } from '../messages/actions';
import { type BotRef, type PlayedMatch, RunMatch } from '../messages/server';
import type { Engine } from './engine';
import type { MatchRequest, Memory } from './memory';
import { answered, inert } from './notify';
import type { MatchPanel } from './replay/match-panel';
import { loadReplay, type Rerun, type Shown } from './replay/view';

export function titleOf(bots: readonly BotRef[]): string {
  return bots.map(({ words }) => words.map((word) => basename(word)).join(' ')).join(' vs ');
}

/** Plays single matches and shows them. */
export class Matches {
  constructor(
    private readonly engine: Engine,
    private readonly memory: Memory,
    private readonly panel: MatchPanel,
    /** Where the replays of this workspace's matches are kept. */
    readonly folder: string,
  ) {}

  async play(request: MatchRequest): Promise<void> {
    const playing = this.engine.runJob(titleOf(request.bots), RunMatch, { ...request, folder: this.folder });
    if (vscode.workspace.isTrusted) this.memory.lastMatch = request;
    await this.show(await playing);
  }

  async show(played: PlayedMatch): Promise<void> {
    if ('path' in played) {
      this.panel.show(await loadReplay(vscode.Uri.file(played.path)));
      return;
    }
    this.panel.show({ replay: played.replay });
    void vscode.window.showWarningMessage(inert(`The replay was not saved. ${played.unsaved}`));
  }

  async showTurn({ replay, turn }: TurnRef): Promise<void> {
    this.panel.show(await loadReplay(vscode.Uri.file(replay)), turn);
  }

  async rerun(shown: Shown, how: Rerun): Promise<void> {
    const { game, settings, seed } = shown.replay;
    const bots = await this.botsOf(shown);
    if (how === 'swapSeats') bots.reverse();
    await this.play({ bots, game, settings, seed: how === 'newSeed' ? String(randomSeed()) : seed });
  }

  /** A replay from elsewhere can name any command, so the user sees it first. */
  async botsOf({ replay, uri }: Shown): Promise<BotRef[]> {
    const bots = replay.bots.map(({ words, cwd = homedir() }) => ({ words, cwd }));
    if (!vscode.workspace.isTrusted || !uri || uri.fsPath.startsWith(this.folder + sep)) return bots;
    const commands = bots.map(({ words, cwd }) =>
      printable(
        `${words.map((word) => (/^[^\s"]+$/.test(word) ? word : JSON.stringify(word))).join(' ')}  (in ${cwd})`,
      ),
    );
    const detail = `They run with your rights, so go on only if you trust them:\n\n${commands.join('\n\n')}`;
    await answered(
      vscode.window.showWarningMessage(
        'Run the programs that this replay names?',
        { modal: true, detail },
        'Run',
      ),
    );
    return bots;
  }
}
