import { join } from 'node:path';
import { parseParams } from '../../../src/core/params';
import { exactOdds } from '../../../src/games/potato/exact';
import { potato } from '../../../src/games/potato/game';
import { Simulator } from '../../../src/games/potato/simulator';
import { STANDARD_STRATEGIES, titleOf } from '../../../src/games/potato/strategies';
import type { PanelAction } from '../../../src/messages/panel';
import type { PotatoReport } from '../../../src/messages/potato-panel';
import type { Replay } from '../../../src/replay/replay';
import { viewOfBatch } from '../../../src/report/batch-view';
import { planOf, resultsOf, TYPO } from '../../support/batches';
import { RELAY } from '../../support/games';
import { playByHand } from '../../support/questions';
import { record, scripted } from '../../support/scripted';
import { ROOT } from '../../support/workspace';
import { busiestTurn, playClash } from './clashes';
import { LATE, playDuel, sampleDuel } from './duels';
import { playOwn, playSource } from './own-games';
import type { Panel } from './panel';

/** A panel with as much in it as it can have. */
interface Subject {
  bundle: string;
  fill(panel: Panel): Promise<void>;
}

export const ACTIONS: PanelAction[] = [
  'rerun',
  'newSeed',
  'typeSeed',
  'opponent',
  'swapSeats',
  'save',
  'export',
];
const bundle = (name: string) => join(ROOT, 'dist', name);

export const REPLAYS: Record<string, () => Promise<Replay>> = {
  duel: sampleDuel,
  clash: () => playClash('boss1', 'boss2'),
  potato: () => record(potato, [scripted(['1', 'lots', '1'])], 2n),
};

function replayed(play: () => Promise<Replay>, turnOf: (replay: Replay) => number, pin?: string): Subject {
  return {
    bundle: bundle('webview'),
    async fill(panel) {
      const replay = await play();
      await panel.send({ type: 'replay', id: 'one', replay, actions: ACTIONS, debuggable: [0, 1] });
      await panel.seek(turnOf(replay));
      const off = panel.page.locator('.toggle[aria-pressed=false]');
      while (await off.count()) await off.first().press('Enter');
      if (pin) await panel.button(pin).press('Enter');
    },
  };
}

function potatoReport(): PotatoReport {
  const strategy = { name: 'best', goal: 'survive' } as const;
  const simulator = new Simulator(strategy, 7n);
  simulator.playUpTo(2000);
  const severities = ['error', 'warning', 'info'] as const;
  const location = { file: '/bots/thrifty.py', line: 4, column: 1 };
  const violation = {
    code: 'invalid-spend',
    seat: 0,
    turn: 2,
    message: 'Turn 2: "lots" is no number.',
    location,
  };
  return {
    title: titleOf(strategy),
    seed: '-9223372036854775808',
    wanted: 5000,
    odds: simulator.tally.sampledOdds(),
    exact: STANDARD_STRATEGIES.map((each) => ({ title: titleOf(each), odds: exactOdds(each) })),
    goal: strategy.goal,
    samples: { destiny: 1, potatoes: 2, orcs: 3, unfinished: 2001 },
    violations: severities.map((severity) => ({ violation: { ...violation, severity }, count: 3 })),
  };
}

async function batchNews(kind: 'series' | 'tournament' | 'tune', seats?: number) {
  const names = ['sharpshooter.js', 'gambler.py', 'sloppy.js', 'copycat', 'equilibrium'];
  const terms =
    kind === 'series'
      ? planOf(kind, names.slice(0, 2), 1000, { sprt: [0, 20] })
      : kind === 'tune'
        ? planOf(kind, names.slice(0, 2), 80, {
            tuning: { params: parseParams('DEPTH=1..8 GREED=0.0..1.0').value, testGames: 40 },
          })
        : planOf(kind, names, 20, { seats });
  const results = resultsOf(terms, seats ? 60 : 120, (match) => ({
    winner: [0, 1, 0, null, 1][match % 5],
    ranks:
      seats &&
      [
        [1, 2, 3],
        [3, 1, 1],
        [2, 3, 1],
      ][match % 3],
    findings: match === 3 ? [TYPO] : [],
    figures: [[{ name: 'ammo', last: match % 3, values: [0, 1, match % 4, 2] }], []],
    times: [{ first: [30, 1000], slowest: [match, 200], answers: 5, ms: 20 }, null],
  }));
  const query = { page: 0 };
  const view = { ...(await viewOfBatch(results, query)), keptReplays: 3 };
  return {
    type: 'batch',
    title: `A ${kind}`,
    subtitle: 'Duel',
    state: 'stopped',
    budgetMiB: 256,
    query,
    view,
  };
}

function reported(name: string, ...messages: (() => unknown)[]): Subject {
  return {
    bundle: bundle(name),
    async fill(panel) {
      for (const message of messages) await panel.send((await message()) as never);
    },
  };
}

function byHand(game: string, ...bots: string[]): Subject {
  return reported('webview', async () => {
    const { questions } = await playByHand(bots, ({ choices }) => choices.at(-1), { game });
    return { type: 'play', match: 'one', question: questions[2], waiting: false };
  });
}

export const SUBJECTS: Record<string, Subject> = {
  'the duel': replayed(sampleDuel, () => 3),
  'a forfeit': replayed(
    () => playDuel(['A very long name indeed', LATE], ['Bob', 'dodge']),
    () => 1,
  ),
  Clash: replayed(REPLAYS.clash, (replay) => busiestTurn(replay as never)),
  "Clash's inspector": replayed(REPLAYS.clash, () => 20, 'Robot 3'),
  'a picture': replayed(
    () => playOwn('examples/trails/trails.ts', 8),
    () => 5,
  ),
  'a text view': replayed(
    () => playSource(RELAY, 2),
    () => 3,
  ),
  Potato: replayed(REPLAYS.potato, () => 2),
  'the Potato report': reported('potato-report', () => ({ report: potatoReport() })),
  'a series': reported('batch-report', () => batchNews('series')),
  'a tuning': reported('batch-report', () => batchNews('tune')),
  'a tournament': reported('batch-report', () => batchNews('tournament')),
  'a tournament of three seats': reported('batch-report', () => batchNews('tournament', 3)),
  'a presentation': reported(
    'batch-presentation',
    () => batchNews('tournament'),
    async () => ({ type: 'feature', match: 1, replay: await playDuel(['Ann', 'dodge'], ['Bob', 'dodge']) }),
  ),
  'a duel by hand': byHand('duel', 'human', 'builtin:copycat'),
  'Potato by hand': byHand('potato', 'human'),
};
