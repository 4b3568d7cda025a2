import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join, relative } from 'node:path';
import { allFilesIn } from '../../src/storage/files';

const RELAY = join(__dirname, '..', 'games', 'relay');

/** A copy of the stand-in for a CodinGame game, compiled into its `out`. */
export function buildRelay(folder: string): string {
  cpSync(RELAY, folder, { recursive: true });
  cpSync(join(folder, 'src/main/resources'), join(folder, 'out'), { recursive: true });
  const source = 'src/main/java/com/codingame/gameengine/core/RefereeMain.java';
  execFileSync('javac', ['-J-XX:TieredStopAtLevel=1', '-d', 'out', source], { cwd: folder });
  return folder;
}

export const RELAY_ENTRY = { codingame: 'relay', classPath: ['out'] };

/** The same game with a JVM for each match, as other runners play it. */
export const RELAY_PER_MATCH = {
  referee: 'java -XX:TieredStopAtLevel=1 -cp relay/out com.codingame.gameengine.core.RefereeMain',
  seats: [2, 3],
};

/** The same for the stand-in that has the SDK's inner names, and a real game's weight. */
export function buildMaze(folder: string): string {
  cpSync(join(RELAY, '..', 'maze'), folder, { recursive: true });
  const sources = allFilesIn(join(folder, 'src')).map((path) => relative(folder, path));
  execFileSync('javac', ['-J-XX:TieredStopAtLevel=1', '-d', 'out', ...sources], { cwd: folder });
  return folder;
}

export const MAZE_ENTRY = { codingame: 'maze', classPath: ['out'] };

export const MAZE_PER_MATCH = {
  referee: 'java -XX:TieredStopAtLevel=1 -cp maze/out com.codingame.gameengine.core.RefereeMain',
  seats: [2, 3],
};
