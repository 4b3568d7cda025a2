import { ranksOf } from '../core/session';
import { printable, printableLines, shorten } from '../core/text';
import { countViolations, type Violation } from '../core/violation';
import { displayNames, limitOn, type PictureFrame, type Replay } from '../replay/replay';
import { describeMatch, storyOf, tellOutcome, tellParting, tellTurn } from '../replay/story';
import type { MatchReport } from './documents';
import { figureLines } from './measures';
import { type View, violationLines } from './violations';

const LAST_WORDS = 12;

export function toldTurns(replay: Replay, { style }: View, from = 0): string[] {
  const { turns } = replay;
  const width = String(turns.length - 1).length;
  return turns.flatMap(({ frame }, turn) => {
    const notable = storyOf(replay).isNotable?.(turns[Math.max(0, turn - 1)]!.frame, frame) ?? true;
    const told = notable && turn >= from ? tellTurn(replay, turn) : '';
    const heading = turn === 0 ? 'Start-up' : `Turn ${String(turn).padStart(width)}`;
    return told === '' ? [] : `${style('dim', heading)}  ${told}`;
  });
}

/** The end of a crashed bot's standard error, which the terminal has no other place for. */
function lastWords({ turns }: Replay, { code, seat, turn }: Violation, { style }: View): string[] {
  const stderr = code === 'crash' ? turns[turn]!.seats[seat]!.stderr.trimEnd() : '';
  const lines = stderr === '' ? [] : printableLines(stderr).split('\n').slice(-LAST_WORDS);
  return lines.map((line) => style('dim', `  > ${shorten(line, 200)}`));
}

export function headingLines(replay: Replay, view: View): string[] {
  const entrants = displayNames(replay).map((name, seat) => {
    const label = printable(shorten(replay.bots[seat]!.label, 60));
    return view.style('bold', name) + (name.includes(label) ? '' : ` (${label})`);
  });
  return [describeMatch(replay), entrants.join(' vs '), tellParting(replay) ?? []].flat();
}

/** The last position, if a user's game has a text for it. */
export function positionLines({ about, turns }: Replay): string[] {
  const text = about && (turns.at(-1)!.frame as PictureFrame).text;
  return text ? printableLines(text).trimEnd().split('\n') : [];
}

/** The last position, the outcome, and the violations. Any but the outcome may be empty. */
export function endingSections(replay: Replay, view: View): string[][] {
  const violations = countViolations(replay.violations).flatMap((counted) => [
    ...violationLines(counted, replay.bots[counted.violation.seat]!.label, view),
    ...lastWords(replay, counted.violation, view),
  ]);
  return [positionLines(replay), [view.style('bold', tellOutcome(replay))], violations];
}

export function matchText(replay: Replay, view: View): string {
  const sections = [
    headingLines(replay, view),
    toldTurns(replay, view),
    figureLines(replay, view),
    ...endingSections(replay, view),
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

/** All that passed on one turn. */
export function turnText(replay: Replay, turn: number, view: View): string {
  const { style } = view;
  const part = (title: string, text: string | null): string[] =>
    text
      ? [
          style('dim', `  ${title}`),
          ...printableLines(text.replace(/\n$/, ''))
            .split('\n')
            .map((line) => `    ${line}`),
        ]
      : [];
  const seats = displayNames(replay).map((name, seat) => {
    const { input, output, stderr, ms, silence } = replay.turns[turn]!.seats[seat]!;
    const time = ms > 0 ? ` · ${ms} of ${limitOn(replay, seat, turn)} ms` : '';
    const state = output !== null ? '' : silence ? ' · no answer' : ' · not asked';
    const violations = replay.violations.filter((one) => one.turn === turn && one.seat === seat);
    return [
      style('bold', `Seat ${seat}: ${name}`) + state + time,
      ...part('Input', input),
      ...part('Output', output === '' ? '\n' : output),
      ...part('Standard error', stderr),
      ...violations.flatMap((violation) =>
        violationLines({ violation, count: 1 }, replay.bots[seat]!.label, view),
      ),
    ];
  });
  const heading = [
    describeMatch(replay),
    `Turn ${turn} of ${replay.turns.length - 1}  ${tellTurn(replay, turn)}`.trimEnd(),
  ];
  return [heading, ...seats].map((lines) => lines.join('\n')).join('\n\n');
}

/** A user's game may call a setting anything, `winner` included. */
export function headingJson({
  game,
  about,
  seed,
  settings,
}: Pick<Replay, 'game' | 'about' | 'seed' | 'settings'>): Pick<MatchReport, 'game' | 'seed'> {
  return { game, seed, ...(about ? { settings } : settings) };
}

export function matchJson(replay: Replay): MatchReport {
  const { turns, outcome, violations } = replay;
  const bots = replay.bots.map(({ name, label }) => ({ name, label }));
  return {
    ...headingJson(replay),
    turns: turns.length - 1,
    ...outcome,
    ranks: ranksOf(outcome),
    bots,
    violations,
    ...replay.site,
  };
}
