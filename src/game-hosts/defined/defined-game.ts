// A user's definition as a game like any other, in the process that has it.
import type { GameDefinition } from '../../core/definition';
import type { BotFunction, BuiltinBot, Game, GameInfo } from '../../core/game';
import { Random } from '../../core/random';
import { fail, ok } from '../../core/result';
import { deriveSeed } from '../../core/seed';
import { type Opening, type Reply, type Rules, type Session, sessionOf } from '../../core/session';
import type { Settings } from '../../core/settings';
import { plural, quote, slugOf } from '../../core/text';
import { tellTurnNumber } from '../../core/violation';
import { describeGame } from './describe';
import { framer } from './frames';
import { expect, GameError, within } from './game-error';
import { asksOf, figuresIn, movesIn, outcomeIn, violationsIn } from './returns';

/** A game that goes on longer has most likely no end. */
export const MAX_TURNS = 10_000;

function rulesOf(game: GameDefinition, opening: Opening): Rules {
  const { seats } = opening;
  const frameOf = framer(game, opening);
  let [turns, last]: [number, readonly Reply[]] = [0, []];
  return {
    setup: (seed, given) =>
      within('setup', game, () => {
        const typed = Object.entries(given).map(([key, value]) => [
          key,
          typeof game.settings?.[key] === 'boolean' ? value === 'true' : value,
        ]);
        const settings = Object.fromEntries(typed) as Settings;
        const state = game.setup({ seats, settings, random: new Random(deriveSeed(seed, 'setup')) });
        expect(
          typeof state === 'object' && state !== null && !(state instanceof Promise),
          'setup must return the state, as an object',
          state,
        );
        return state;
      }),
    ask: (state) => within('ask', game, () => asksOf(game.ask(state), seats)),
    play(state, replies, turn) {
      [turns, last] = [turn, replies];
      const copies = replies.map(({ seat, lines, silence }) => ({
        seat,
        lines: [...lines],
        ...(silence && { silence }),
      }));
      return within('play', game, () => violationsIn(game.play(state, copies as [Reply]), seats, replies));
    },
    outcome: (state) =>
      within('outcome', game, () => {
        const outcome = outcomeIn(game.outcome(state), seats);
        if (outcome || turns < MAX_TURNS) return outcome;
        throw new GameError(`there is still no outcome, and a match may last ${plural(MAX_TURNS, 'turn')}.`);
      }),
    frame: (state) => frameOf(state, last),
    figures:
      game.figures && ((state) => within('figures', game, () => figuresIn(game.figures!(state), seats))),
    moves: (state, seat) => within('moves', game.byHand!, () => movesIn(game.byHand!.moves(state, seat))),
  };
}

/** Says when it went wrong, so that its author can see it happen again. */
export function dated(
  error: GameError,
  { seed }: Opening,
  turn: number,
  replies: readonly Reply[],
): GameError {
  const mute = replies.find(({ silence }) => silence);
  const hint = mute
    ? ` Seat ${mute.seat} had timed out or ended, so its reply had no lines: the game must allow for that.`
    : '';
  error.message = `${tellTurnNumber(turn)} of seed ${seed}: ${error.message}${hint}`;
  return Object.assign(error, { turn });
}

export function startDefined(definition: GameDefinition, opening: Opening): Session {
  const session = sessionOf(rulesOf(definition, opening), opening);
  let turn = 0;
  return {
    step(replies) {
      try {
        return session.step(replies);
      } catch (error) {
        throw error instanceof GameError ? dated(error, opening, turn, replies) : error;
      } finally {
        turn++;
      }
    },
  };
}

export function definedBot(definition: GameDefinition, name: string, seed: bigint): BotFunction {
  const given = definition.builtins![name]!;
  const play = typeof given === 'function' ? given : given.play;
  const random = new Random(seed);
  return (input) =>
    within(`builtin:${name}`, { [`builtin:${name}`]: play }, () => {
      const output: unknown = play(input, random);
      expect(
        typeof output === 'string' || typeof output === 'number',
        `builtin:${name} must return what a bot would print`,
        output,
      );
      return String(output);
    });
}

/** A game from what is known of it, and from ways to start its matches and its bots. */
export function gameOf(
  info: GameInfo,
  start: Game['start'],
  botOf: (name: string, seed: bigint) => BotFunction,
): Game {
  const builtins = info.builtins.map((bot): BuiltinBot => ({
    ...bot,
    create: ([extra], random) =>
      extra === undefined
        ? ok(botOf(bot.name, deriveSeed(BigInt(random.nextInt(2 ** 30)), 'bot')))
        : fail(`It takes no arguments, but got ${quote(extra)}.`),
  }));
  return { ...info, builtins, start };
}

/** A game that a script has defined. It runs in the script's own process. */
export function definedGame(definition: GameDefinition): Game {
  const info = describeGame(definition, { id: 'game' });
  return gameOf(
    { ...info, id: slugOf(info.title) },
    (opening) => startDefined(definition, opening),
    (name, seed) => definedBot(definition, name, seed),
  );
}
