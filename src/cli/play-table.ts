// A match by hand, as a conversation in the terminal.
import { stripVTControlCharacters } from 'node:util';
import type { HumanMove } from '../core/session';
import { listOf, quote } from '../core/text';
import type { Question } from '../match/human';
import type { Replay } from '../replay/replay';
import { endingSections, headingLines, positionLines, toldTurns } from '../report/match';
import type { View } from '../report/violations';
import type { Typing } from './play-input';
import { clearProgress, viewOf } from './terminal';

const GIVE_UP = ['q', 'quit'];

/** Enter alone takes a choice that is the only one. */
function choiceOf(typed: string, choices: readonly HumanMove[]): HumanMove | undefined {
  if (typed === '' && choices.length === 1) return choices[0];
  return choices.find(({ key, line }) => typed === key || typed === line.toLowerCase());
}

function rowsOf(offers: readonly string[], columns: number): string[] {
  const rows: string[] = [];
  for (const offer of offers) {
    const longer = `${rows.at(-1) ?? ''}  ${offer}`;
    if (rows.length > 0 && stripVTControlCharacters(longer).length < columns) rows[rows.length - 1] = longer;
    else rows.push(offer);
  }
  return rows;
}

export class Table {
  private readonly view: View;
  /** The first turn that is still to be told. */
  private untold = 0;
  /** The height of the prompt above the cursor, if it can be erased. */
  private promptRows = 0;

  constructor(
    private readonly typing: Typing,
    private readonly output: NodeJS.WriteStream,
  ) {
    this.view = viewOf(output);
  }

  /** Asks until it has an answer. At the end of the input, the human gives up. */
  async choose({ soFar, choices, goal }: Question): Promise<HumanMove | undefined> {
    this.catchUp(soFar, goal);
    this.say(...positionLines(soFar));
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
    for (const lines of endingSections(replay, this.view)) if (lines.length > 0) this.say('', ...lines);
  }

  close(): void {
    this.say();
    this.typing.close();
  }

  private catchUp(replay: Replay, ...goal: string[]): void {
    const { view } = this;
    if (this.untold === 0) this.say(...headingLines(replay, view), ...goal, '');
    this.say(...toldTurns(replay, view, this.untold));
    this.untold = replay.turns.length;
  }

  private prompt(choices: readonly HumanMove[]): void {
    const { output, view } = this;
    const offers = [
      ...choices.map(
        ({ key, label, note }) => `[${view.style('bold', key)}] ${label}${note && ` (${note})`}`,
      ),
      `[${view.style('bold', 'q')}] Give up`,
    ];
    const redraws = output.isTTY && process.env.TERM !== 'dumb';
    const rows = rowsOf(offers, (redraws && output.columns) || Infinity);
    this.say(...rows);
    if (redraws) this.promptRows = rows.length;
  }

  /** On a terminal the lines take the prompt's place, so that the turns read as one story. */
  private say(...lines: string[]): void {
    clearProgress();
    const erase = this.promptRows > 0 ? `\x1b[${this.promptRows}A\r\x1b[J` : '';
    this.output.write(erase + lines.map((line) => `${line}\n`).join(''));
    this.promptRows = 0;
  }
}
