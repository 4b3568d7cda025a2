// A match by hand, as a conversation in the terminal.
import type { Choice, Game } from '../core/game';
import { listOf, quote } from '../core/text';
import type { Question } from '../referee/human';
import type { Replay } from '../replay/replay';
import { endingSections, headingLines, toldTurns } from '../report/match';
import type { View } from '../report/violations';
import type { Typing } from './play-input';
import { clearProgress, viewOf } from './terminal';

const GIVE_UP = ['q', 'quit'];

/** Enter alone takes a choice that is the only one. */
function choiceOf(typed: string, choices: readonly Choice[]): Choice | undefined {
  if (typed === '' && choices.length === 1) return choices[0];
  return choices.find(({ key, line }) => typed === key || typed === line);
}

export class Table {
  private readonly view: View;
  /** The first turn that is still to be told. */
  private untold = 0;
  /** Whether the prompt is on the screen, and the cursor after it. */
  private prompting = false;

  constructor(
    private readonly game: Game,
    private readonly typing: Typing,
    private readonly output: NodeJS.WriteStream,
  ) {
    this.view = viewOf(output);
  }

  /** Asks until it has an answer. At the end of the input, the human gives up. */
  async choose({ soFar, choices }: Question): Promise<Choice | undefined> {
    this.catchUp(soFar);
    for (;;) {
      this.prompt(choices);
      const typed = await this.typing.next();
      if (typed === undefined || GIVE_UP.includes(typed.toLowerCase())) {
        this.say(typed === undefined ? 'The input has ended, so you give up.' : 'You give up.');
        return undefined;
      }
      const choice = choiceOf(typed.toLowerCase(), choices);
      if (choice) return choice;
      const keys = listOf(
        choices.map(({ key }) => key),
        'or',
      );
      this.say(`${typed === '' ? '' : `${quote(typed)} is not a choice. `}Type ${keys}, or q to give up.`);
    }
  }

  tellEnding(replay: Replay): void {
    this.catchUp(replay);
    for (const lines of endingSections(this.game, replay, this.view))
      if (lines.length > 0) this.say('', ...lines);
  }

  close(): void {
    this.say();
    this.typing.close();
  }

  private catchUp(replay: Replay): void {
    const { game, view } = this;
    if (this.untold === 0) this.say(...headingLines(game, replay, view), game.byHand!.goal, '');
    this.say(...toldTurns(game, replay, view, this.untold));
    this.untold = replay.turns.length;
  }

  private prompt(choices: readonly Choice[]): void {
    const { style } = this.view;
    const offers = choices.map(
      ({ key, label, note }) => `[${style('bold', key)}] ${label} ${style('dim', `(${note})`)}`,
    );
    const text = [...offers, `[${style('bold', 'q')}] Give up`].join('  ');
    this.say();
    this.output.write(this.output.isTTY ? `${text} ` : `${text}\n`);
    this.prompting = this.output.isTTY;
  }

  private say(...lines: string[]): void {
    clearProgress();
    this.output.write([...(this.prompting ? [''] : []), ...lines].map((line) => `${line}\n`).join(''));
    this.prompting = false;
  }
}
