import type { Replay } from '../../src/replay/replay';

/** A match as CodinGame's site would serve it, between "ann" and "bob". */
export function siteGameOf({ turns, bots, seed, outcome, about }: Replay) {
  const summaryOf = ({ text = '' }) =>
    about && bots.reduce((all, { name }, seat) => all.replaceAll(name, `$${seat}`), text);
  const frames = turns.flatMap(({ seats, frame }) => {
    const own = seats.flatMap(({ output, silence, stderr }, agentId) =>
      output === null && !silence ? [] : { agentId, stdout: silence ? '' : `${output}\n`, stderr },
    );
    const last = own.pop() ?? { agentId: -1 };
    return [...own, { ...last, summary: summaryOf(frame) }];
  }) as { agentId: number; stdout?: string; summary?: string }[];
  const agents = [
    { index: 1, arenaboss: { nickname: 'bob' } },
    { index: 0, codingamer: { pseudo: 'ann' } },
  ];
  const ranks = [0, 1].map((seat) => Number(outcome.winner === 1 - seat));
  return { refereeInput: `seed=${seed}\n`, scores: outcome.scores, ranks, agents, frames };
}

/** Its maps have from 10 to 49 cells. A bot bids once, and the higher bid wins, give or take some luck. */
export const MAPS = `import { defineGame } from 'showdown-arena';
export default defineGame({
  title: 'Maps',
  seats: 2,
  setup: ({ random }) => ({ cells: 10 + random.nextInt(40), luck: random.nextInt(9) - 4, bids: [] }),
  ask: ({ cells }) => [0, 1].map((seat) => ({ seat, input: cells + '\\n' })),
  play: (state, replies) => void (state.bids = replies.map(({ lines }) => Number(lines[0]) || 0)),
  outcome: ({ bids, luck }) => (bids.length > 0 ? { scores: [bids[0] + luck, bids[1]] } : undefined),
  builtins: { plain: () => 5 },
});
`;

/** It is weak on large maps. Its other figures mean nothing. */
export const WEAK_ON_LARGE = `# showdown: maps
read -r cells
echo "[TDATA] cells = $cells" >&2
echo "[TDATA] blue = $((RANDOM % 3))" >&2
echo "[PDATA+] steps = 2" >&2
echo "[PDATA+] steps = 3" >&2
echo $((cells > 39 ? 1 : \${BID:-6}))
read -r end
`;
