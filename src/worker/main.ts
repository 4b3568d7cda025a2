// Work that computes for long must let the event loop turn now and then, or it would outlive a killed parent.
import { FixturePlayer } from '../batch/play/fixture-player';
import type { BatchCalls } from '../batch/play/match-worker';
import type { RatingCalls } from '../batch/stats/rate-apart';
import { rate } from '../batch/stats/ratings';
import { connect, type ParentFunctions } from '../bots/run/worker-channel';
import { serveBuild } from '../bots/sandbox/builder';
import { AS_BUILDER } from '../bots/sandbox/builder-protocol';
import { gameOfCode, loadGame } from '../game-hosts/load';
import { exactOdds } from '../games/potato/exact';
import type { PotatoCalls } from '../jobs/potato/apart';
import { simulate } from '../jobs/potato/simulate';

function serveParent(): void {
  let player: FixturePlayer;

  const functions: BatchCalls & RatingCalls & PotatoCalls = {
    rate,
    async join(lineup, game) {
      player = new FixturePlayer({
        ...lineup,
        game: await (typeof game === 'string' ? loadGame({ id: game }) : gameOfCode(game)),
      });
    },
    play: async (fixtures, wishes) => JSON.stringify(await player.playAll(fixtures, wishes)),
    simulate: (strategy, seed, games) =>
      simulate(strategy, { seed, games, onProgress: (played) => void parent.report.asEvent(played) }),
    exactOdds: (strategies) => strategies.map(exactOdds),
  };
  const parent = connect<ParentFunctions>(process, functions);

  // Ctrl-C reaches the whole process group. It is the parent that decides what follows.
  process.on('SIGINT', () => undefined);
  process.on('disconnect', () => process.exit());
}

if (process.argv.includes(AS_BUILDER)) void serveBuild();
else serveParent();
