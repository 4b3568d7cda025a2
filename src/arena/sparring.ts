// Who else sits at a drill.
import type { ReadyBot } from '../bots/build/prepare';
import type { Drill, Partner } from '../core/drill';
import { BUILTIN_PREFIX, type Game } from '../core/game';
import { Random } from '../core/random';
import type { MaybePromise } from '../core/session';
import { type Answer, answerOf, type Player } from '../match/player';

/** The bot, and a partner that answers only once it has seen the bot's line. */
function withPeeking(bot: Player, partner: Partner): [Player, Player] {
  let latest: MaybePromise<Answer>;
  const peeking: Player = {
    async ask(ask) {
      // The referee asks every seat before it waits for any, so by now the bot has been asked too.
      await Promise.resolve();
      return answerOf(ask, partner(ask.input, (await latest).lines[0]));
    },
  };
  return [{ ask: (ask, occasion) => (latest = bot.ask(ask, occasion)) }, peeking];
}

/** By seat. A partner's seat has none. */
export function botsOfDrill(game: Game, drill: Drill, bot: ReadyBot): (ReadyBot | undefined)[] {
  const { against: name, seats = game.seats[0] } = drill;
  const label = BUILTIN_PREFIX + (name ?? '');
  const other: ReadyBot =
    name === undefined
      ? bot
      : {
          ref: { words: [label], cwd: bot.ref.cwd },
          label,
          source: undefined,
          start: { kind: 'builtin', name, args: [] },
        };
  return Array.from({ length: seats }, (_, seat) =>
    seat === drill.seat ? bot : drill.partner ? undefined : other,
  );
}

/** For one match. */
export function withPartner(players: readonly Player[], drill: Drill, seed: bigint): readonly Player[] {
  if (!drill.partner) return players;
  const pair = withPeeking(players[drill.seat]!, drill.partner(new Random(seed)));
  return drill.seat === 0 ? pair : pair.toReversed();
}
