// Work that computes for long must let the event loop turn now and then, or it would outlive a killed parent.
import { FixturePlayer } from '../batch/play/fixture-player';
import { simulate } from '../jobs/potato/simulate';
import { rate } from '../batch/stats/ratings';
import { exactOdds } from '../games/potato/exact';
import { connect, type ParentFunctions, type WorkerFunctions } from '../bots/run/worker-channel';
import { gameOfCode, loadGame } from '../game-hosts/load';

let player: FixturePlayer;

const functions: WorkerFunctions = {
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
