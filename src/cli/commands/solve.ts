import { type Command, InvalidArgumentError } from 'commander';
import { UserError } from '../../core/result';
import { plural } from '../../core/text';
import { percent } from '../../games/duel/analysis';
import { actionOf, CHAMBERS, LAST_TURN, MOVES } from '../../games/duel/rules';
import { bestMix, chanceToWin, worthOf } from '../../games/duel/solution';
import { earliestTurn, OPENING, type Position } from '../../games/duel/solution-position';
import { print, printJson, viewOf } from '../terminal';
import { wholeNumber } from '../values';

const LAST_CHOICE = LAST_TURN - 1;

interface Options {
  turn: number;
  bullets?: [number, number];
  dodges: number;
  json?: boolean;
}

function parseBullets(text: string): [number, number] {
  const [own = NaN, theirs = NaN] = /^(\d+), ?(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (own <= CHAMBERS && theirs <= CHAMBERS) return [own, theirs];
  throw new InvalidArgumentError(
    `It must be your bullets and the opponent's, each from 0 to ${CHAMBERS}, as in 2,1.`,
  );
}

function parseDodges(text: string): number {
  if (/^[+-]?\d+$/.test(text) && Math.abs(Number(text)) <= LAST_CHOICE) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from -${LAST_CHOICE} to ${LAST_CHOICE}.`);
}

function tellPosition({ own, theirs, dodges }: Position): string {
  const gap = `${plural(Math.abs(dodges), 'dodge')} ${dodges > 0 ? 'more' : 'fewer'}`;
  return `${plural(own, 'bullet')} against ${theirs}, with ${dodges === 0 ? 'equal dodges' : gap}`;
}

function refuseImpossible(position: Position): void {
  const earliest = earliestTurn(position) ?? Infinity;
  if (earliest <= position.turn) return;
  const cause =
    earliest > LAST_CHOICE
      ? 'the duel would be over first'
      : `that takes at least ${plural(earliest, 'turn')}. Give --turn ${earliest} or more`;
  throw new UserError(
    `No duel comes to ${tellPosition(position)}, after ${plural(position.turn, 'turn')}: ${cause}.`,
  );
}

function solve({
  turn,
  bullets: [own, theirs] = [OPENING.own, OPENING.theirs],
  dodges,
  json,
}: Options): void {
  const position = { turn, own, theirs, dodges };
  refuseImpossible(position);
  const [win, mix] = [chanceToWin(position), bestMix(position)];
  if (json) return printJson({ win, ...mix });
  const { style } = viewOf();
  const row = (move: string, share: string, worth: string): string =>
    move.padEnd(8) + share.padStart(8) + worth.padStart(30);
  print(`After ${plural(turn, 'turn')}: ${tellPosition(position)}.`);
  print(style('bold', `Chance to win under best play: ${percent(win, 2)}\n`));
  print(style('dim', row('Move', 'Best mix', 'Wins against their best mix')));
  for (const move of MOVES)
    print(row(move, percent(mix[move], 2), percent(worthOf(position, actionOf(move, own)), 2)));
}

export function addSolve(program: Command): void {
  program
    .command('solve')
    .description("print the duel's best play, and the chance to win with it")
    .option('--turn <t>', 'how many turns have been played', wholeNumber(0, LAST_CHOICE), OPENING.turn)
    .option('--bullets <a,b>', "your bullets and the opponent's (default: 1,1)", parseBullets)
    .option('--dodges <d>', "your dodges less the opponent's", parseDodges, OPENING.dodges)
    .option('--json', 'print one JSON document and nothing else')
    .action(solve);
}
