import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../core/result';
import { randomSeed } from '../core/seed';
import { printable } from '../core/text';
import type { TurnRef } from '../messages/actions';
import { StartPlay } from '../messages/play';
import { type BotRef, type MatchRequest, type PlayedMatch, RunMatch } from '../messages/server';
import { HUMAN_NAME, isHuman } from '../replay/human';
import { type Replay, versus } from '../replay/replay';
import { strayBetween } from '../replay/stray';
import type { Engine } from './engine';
import type { Memory } from './memory';
import { answered, inert } from './notify';
import { BotPicker } from './pick/bots';
import { chooseBot } from './pick/chosen-bot';
import { pickRivals } from './pick/rivals';
import { askSeed } from './pick/seed';
import { PlaySession } from './play-session';
import type { MatchPanel } from './replay/match-panel';
import { loadReplay, ReplayView, type Rerun, type Shown } from './replay/view';
import { noteMatch } from './walkthrough';

export function titleOf(bots: readonly BotRef[]): string {
  return versus(
    bots.map((bot) => (isHuman(bot) ? HUMAN_NAME : bot.words.map((word) => basename(word)).join(' '))),
  );
}

/** Plays single matches and shows them. */
export class Matches {
  private readonly shows = new vscode.EventEmitter<void>();
  readonly onShow = this.shows.event;
  private latest: Replay | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly memory: Memory,
    private readonly panel: MatchPanel,
    /** Where the replays of this workspace's matches are kept. */
    readonly folder: string,
  ) {}

  /** `before` is the match that this one may be a repeat of. */
  async play(request: MatchRequest, before = this.panel.shown?.replay ?? this.latest): Promise<void> {
    if (request.bots.some(isHuman)) return this.playByHand(request);
    const playing = this.engine.runJob(titleOf(request.bots), RunMatch, { ...request, folder: this.folder });
    if (vscode.workspace.isTrusted) this.memory.lastMatch = request;
    await this.show(await playing);
    this.latest = this.panel.shown?.replay;
    if (this.latest) noteMatch(this.memory, this.latest);
    const stray = before && this.latest && strayBetween(before, this.latest);
    // With no button, a notification is cut off after one line.
    if (stray) void vscode.window.showWarningMessage(inert(stray), 'OK');
  }

  private async playByHand(request: MatchRequest): Promise<void> {
    const terms = { ...request, match: randomUUID(), folder: this.folder };
    const starting = this.engine.runJob(titleOf(request.bots), StartPlay, terms);
    if (vscode.workspace.isTrusted) this.memory.lastMatch = request;
    const step = await starting;
    if ('played' in step) return this.show(step.played);
    this.panel.play(
      new PlaySession(this.engine, terms.match, step.question, {
        onEnd: (played, lastTurn) => this.show(played, lastTurn),
        playAgain: () => this.play(request),
      }),
    );
  }

  async show(played: PlayedMatch, opensAt?: number, avoid?: vscode.ViewColumn): Promise<void> {
    this.shows.fire();
    if ('path' in played) {
      const shown = await loadReplay(vscode.Uri.file(played.path));
      this.panel.show({ ...shown, opensAt }, undefined, avoid);
      return;
    }
    this.panel.show({ replay: played.replay, opensAt }, undefined, avoid);
    void vscode.window.showWarningMessage(inert(`The replay was not saved. ${played.unsaved}`));
  }

  async showTurn({ replay, turn }: TurnRef): Promise<void> {
    this.showAt(await loadReplay(vscode.Uri.file(replay)), turn);
  }

  showAt(shown: Shown, turn: number): void {
    this.panel.show(shown, turn);
  }

  /** In the view that has this match already, else in the panel. */
  seek(shown: Shown, turn: number): void {
    if (!ReplayView.showing(shown)?.seek(turn)) this.panel.show(shown, turn);
  }

  async rerun(shown: Shown, how: Rerun): Promise<void> {
    const { game, about, settings, seed } = shown.replay;
    let bots = await this.botsOf(shown);
    if (how === 'opponent')
      bots = await pickRivals(
        new BotPicker(this.engine, this.memory),
        shown.replay,
        bots,
        this.memory.ownBot,
      );
    if (how === 'swapSeats') bots.push(bots.shift()!);
    await this.play(
      {
        bots,
        game: this.memory.pathNow(about?.file ?? game),
        settings,
        seed: how === 'newSeed' ? String(randomSeed()) : how === 'typeSeed' ? await askSeed(seed) : seed,
      },
      shown.replay,
    );
  }

  /** The one bot of a seat, which must be a program. In a game from the site, the user says which is theirs. */
  async botOf(shown: Shown, seat: number): Promise<BotRef> {
    const bot = shown.replay.bots[seat]!;
    if (shown.standIn?.seat === seat) return shown.standIn.bot;
    if (shown.replay.site) {
      const question = { title: `In the seat of ${bot.name}`, target: undefined };
      const { ref } = (await chooseBot(new BotPicker(this.engine, this.memory), this.memory, question)).bot;
      shown.standIn = { seat, bot: ref };
      return ref;
    }
    if (bot.words.length === 0) throw new UserError(`${bot.label} is built in, so it has no source.`);
    return (await this.botsOf({ ...shown, replay: { ...shown.replay, about: undefined, bots: [bot] } }))[0]!;
  }

  /** A replay from elsewhere can name any command, and any file as its game, so the user sees it first. */
  async botsOf({ replay, uri }: Shown): Promise<BotRef[]> {
    const bots = replay.bots.map(({ words, cwd = homedir(), env }) =>
      this.memory.botNow({ words, cwd, env }),
    );
    if (!vscode.workspace.isTrusted || !uri || uri.fsPath.startsWith(this.folder + sep)) return bots;
    const commands = bots.map(({ words, cwd }) =>
      printable(
        `${words.map((word) => (/^[^\s"]+$/.test(word) ? word : JSON.stringify(word))).join(' ')}  (in ${cwd})`,
      ),
    );
    if (replay.about?.file !== undefined) commands.push(printable(`${replay.about.file}  (the game)`));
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
