// Each bot has 9 coins, reads "coins lots-left", and prints a bid. The higher bid takes the lot, and both are paid.
import * as z from 'zod/mini';
import type { Game } from '../../src/core/game';
import { ok } from '../../src/core/result';

export const auction: Game = {
  id: 'auction',
  title: 'Auction',
  seats: 2,
  limits: { startMs: 1000, turnMs: 1000 },
  settings: [
    {
      key: 'lots',
      flag: 'lots',
      title: 'Lots',
      default: 5,
      values: { min: 1, max: 9 },
      describe: (lots) => `${lots} lots`,
    },
  ],
  builtins: [
    {
      name: 'spendthrift',
      usage: '',
      summary: 'Bids all it has',
      create: () => ok((input) => input.split(' ')[0]),
    },
  ],
  drills: [{ title: 'against a miser', seat: 0, partner: () => () => '0' }],
  mayPrintAhead: false,
  frameSchema: z.object({ won: z.array(z.int()) }),

  setup: (_seed, { lots }) => ({ lots, coins: [9, 9], won: [0, 0] }),
  input: ({ coins, lots }, seat) => `${coins[seat]} ${lots}\n`,
  play(state, replies) {
    const isBid = ({ line }, seat) => /^\d+$/.test(line) && Number(line) <= state.coins[seat];
    const faults = replies.flatMap((reply, seat) =>
      'line' in reply && !isBid(reply, seat)
        ? {
            code: 'invalid-command',
            seat,
            message: 'that is no bid.',
            span: { start: 0, end: reply.line.length },
          }
        : [],
    );
    const bids = replies.map((reply, seat) => (isBid(reply, seat) ? Number(reply.line) : 0));
    state.coins = state.coins.map((coins, seat) => coins - bids[seat]);
    state.won = state.won.map((won, seat) => won + Number(bids[seat] > bids[1 - seat]));
    state.lots--;
    return faults;
  },
  outcome: ({ lots, won }) =>
    lots > 0
      ? undefined
      : { winner: won[0] === won[1] ? null : Number(won[1] > won[0]), reason: 'lots', scores: won },
  frame: ({ won }) => ({ won }),
  explainSilence: () => 'It bids nothing.',
  readInput: (_turn, nextLine) => nextLine(),
  recognise: () => 0,
  tellTurn: (before, after) => (before === after ? '' : `Lots: ${after.won.join(' to ')}`),
  tellOutcome: ({ winner }, _last, names) => (winner === null ? 'A draw.' : `${names[winner]} wins.`),
};
