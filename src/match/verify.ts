import { type Game, inLeague, tellSeats } from '../core/game';
import { orRefuse } from '../core/result';
import { resolveSettings } from '../core/settings';
import { builtinGame } from '../games';
import { isHuman } from '../replay/human';
import { askOf, displayNames, limitOn, type Replay, shareable } from '../replay/replay';
import { type Answer, echoPlayer, silent } from './player';
import { recordMatch } from './record';

/** What a seat said in a replay, ask by ask. */
function answersOf(replay: Replay, seat: number): Answer[] {
  return replay.turns.flatMap(({ seats }, turn) => {
    const { output, silence, ms, graceMs } = seats[seat]!;
    if (!askOf(seats[seat]!, seat)) return [];
    return silence
      ? silent(seat, silence)
      : {
          seat,
          lines: output?.split('\n') ?? [],
          ms,
          limitMs: limitOn(replay, seat, turn),
          includesGrace: graceMs === undefined,
          stderr: '',
        };
  });
}

/** Equal as JSON, whatever the order of the keys. */
function sameData(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return a === b;
  const [left, right] = [a as Record<string, unknown>, b as Record<string, unknown>];
  return Object.keys({ ...left, ...right }).every((key) => sameData(left[key], right[key]));
}

/** Plays the recorded lines by today's rules. Returns the first difference in words, if there is one. */
export async function verifyReplay(
  replay: Replay,
  today: Game = builtinGame(replay.game)!,
): Promise<string | undefined> {
  const game = inLeague(today, replay.settings);
  if (replay.bots.length < game.seats[0] || replay.bots.length > game.seats[1])
    return `it is played by ${tellSeats(game)}`;
  const settings = game.takesAnySetting
    ? replay.settings
    : orRefuse(resolveSettings(game.settings, [replay.settings]));
  const match = { game, seed: BigInt(replay.seed), settings, limits: replay.limits };
  const human = replay.bots.findIndex(isHuman);
  const play = (names?: string[]): Promise<Replay> =>
    recordMatch(
      match,
      replay.bots,
      replay.bots.map((_, seat) => echoPlayer(answersOf(replay, seat))),
      { names, human: human < 0 ? undefined : human },
    );
  const difference = differenceOf(replay, await play());
  // The frames of an earlier release's replay may have the bots' arguments in their names.
  const hasArguments = replay.bots.some((bot) => shareable(bot).label !== bot.label);
  return difference && hasArguments ? differenceOf(replay, await play(displayNames(replay))) : difference;
}

function differenceOf(replay: Replay, again: Replay): string | undefined {
  for (const [number, recorded] of replay.turns.entries()) {
    const turn = again.turns[number];
    if (!turn) return `the match ends on turn ${number - 1}, but the recording goes on`;
    const seat = turn.seats.findIndex(({ input }, index) => input !== recorded.seats[index]!.input);
    if (seat >= 0) return `the input of seat ${seat} differs on turn ${number}`;
    if (!sameData(turn.frame, recorded.frame)) return `the state differs after turn ${number}`;
  }
  if (again.turns.length > replay.turns.length) return 'the recording stops before the match ends';
  return sameData(again.outcome, replay.outcome) ? undefined : 'the result differs';
}
