// What keeping a referee's JVM saves, on the stand-in for a CodinGame game.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../scripts/setup';
import { buildMaze, MAZE_ENTRY, MAZE_PER_MATCH } from '../test/support/relay';
import { showdown } from './programs';
import { compare, type Comparison, timeMs } from './sampling';

const MATCHES = 100;
const BOT = 'read -r size id; while read -r distance; do echo STEP $((1 + (RANDOM + id) % 3)); done\n';

/** Matches a second. Both ways must give the same journal. */
export async function measureReferee(): Promise<Comparison> {
  const cwd = scratchFolder('referee');
  buildMaze(join(cwd, 'maze'));
  writeFileSync(join(cwd, 'bot.sh'), BOT);
  writeFileSync(
    join(cwd, 'showdown.json'),
    JSON.stringify({ games: { kept: MAZE_ENTRY, fresh: MAZE_PER_MATCH } }),
  );
  await showdown('--game kept bot.sh -vs- bot.sh', cwd);
  const played: string[][] = [];
  const rate = async (game: string): Promise<number> => {
    const journal = join(cwd, `${played.length}.jsonl`);
    const ms = await timeMs(() =>
      showdown(
        `series --seed 1 --games ${MATCHES} --time-scale 30 --game ${game} --journal ${played.length}.jsonl bot.sh -vs- bot.sh`,
        cwd,
      ),
    );
    played.push(
      readFileSync(journal, 'utf8')
        .replace(/,"times":.*/g, '')
        .split('\n')
        .slice(1)
        .sort(),
    );
    assert.deepEqual(played.at(-1), played[0]);
    return (1000 * MATCHES) / ms;
  };
  return compare(
    3,
    () => rate('kept'),
    () => rate('fresh'),
  );
}
