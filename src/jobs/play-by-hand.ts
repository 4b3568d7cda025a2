// A match in which a person has one of the seats.
import { BUILTIN_PREFIX } from '../core/game';
import { UserError } from '../core/result';
import { listOf, plural, printable } from '../core/text';
import { BUILTIN_GAMES } from '../games';
import { type BotRef, findBot } from '../bots/find/bot';
import { seatPlayer } from '../bots/seat';
import { type Choose, HumanPlayer } from '../match/human';
import { HUMAN_LABEL, isHuman } from '../replay/human';
import type { Replay } from '../replay/replay';
import {
  buildLineup,
  checkSeats,
  chooseLineup,
  guest,
  type Lineup,
  type MatchOptions,
} from '../arena/lineup';
import { playLineup } from '../arena/match';

/** One of `refs` is the human. The game's usual opponent fills any seats that it still needs. */
export async function prepareHumanLineup(refs: readonly BotRef[], options: MatchOptions): Promise<Lineup> {
  const own = refs.findIndex(isHuman);
  const lineup = await chooseLineup(
    refs.map((ref) => findBot(ref)),
    options,
  );
  const { game } = lineup;
  if (!game.byHand) {
    const titles = BUILTIN_GAMES.flatMap(({ byHand, title }) => (byHand ? title : []));
    const others = game.isBuiltin ? `${listOf(titles, 'and')} can.` : 'Give it a byHand.';
    throw new UserError(printable(`${game.title} cannot be played by hand. ${others}`));
  }
  if (game.seats[1] === 1 && refs.length > 1)
    throw new UserError(printable(`${game.title} is played alone, so it takes no bot.`));
  const ref = refs[own]!;
  const others = lineup.bots.toSpliced(own, 1);
  const { opponent } = game.byHand;
  while (opponent && others.length + 1 < game.seats[0])
    others.push(findBot({ words: [BUILTIN_PREFIX + opponent], cwd: ref.cwd }));
  if (others.length >= game.seats[1])
    throw new UserError(
      `One seat is yours, so give at most ${plural(game.seats[1] - 1, 'bot')}, as in: showdown play bot.py`,
    );
  checkSeats(game, others.length + 1);
  const { bots } = await buildLineup({ ...lineup, bots: others }, options);
  return { ...lineup, bots: bots.toSpliced(own, 0, guest(ref, HUMAN_LABEL)) };
}

/** The bot is asked when the human is, so its clock stops at its own answer, however long the human takes. */
export async function runHumanMatch(
  lineup: Lineup,
  seed: bigint,
  choose: Choose,
  signal?: AbortSignal,
): Promise<Replay> {
  const { bots } = lineup;
  const own = bots.findIndex(({ ref }) => isHuman(ref));
  const labels = bots.map(({ label }) => label);
  const player = new HumanPlayer({ ...lineup, seed }, labels, own, choose);
  const replay = await playLineup(lineup, seed, {
    signal,
    human: own,
    onTurn: (turn) => player.see(turn),
    start: (seat) => (seat === own ? seatPlayer(player, () => player.stop()) : undefined),
  });
  return {
    ...replay,
    // A wasted move is the human's own business: there is no source to mend.
    violations: replay.violations.filter(({ seat }) => seat !== own),
  };
}
