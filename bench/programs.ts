// What the runner adds to the cost of the bots' own programs.
import { type ChildProcessWithoutNullStreams, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';
import { prepareEntrants } from '../src/batch/entrants/entrants';
import { FixturePlayer } from '../src/batch/play/fixture-player';
import { prepareLineup } from '../src/arena/lineup';
import type { BotRef } from '../src/bots/find/bot';
import { shippedPath } from '../src/storage/places';
import { compare, type Comparison, timeMs } from './sampling';

const BOTS = shippedPath('bench', 'bots');
const twice = (file: string): BotRef[] => [0, 1].map(() => ({ words: [file], cwd: BOTS }));

export function showdown(args: string, cwd = BOTS): Promise<unknown> {
  return promisify(execFile)(process.execPath, [shippedPath('dist', 'cli.js'), ...args.split(' ')], { cwd });
}

/** Starts the bot's program as bare as it can be: built, past any shim, and with no launcher. */
async function bareStarter(file: string): Promise<() => ChildProcessWithoutNullStreams> {
  const { start } = (await prepareLineup(twice(file), { tools: {} })).bots[0]!;
  if (start.kind !== 'program') throw new Error(`${file} is not a program.`);
  return () => spawn(start.program, start.args.slice(-1), { env: { ...process.env, PYTHONUNBUFFERED: '1' } });
}

async function end(children: readonly ChildProcessWithoutNullStreams[]): Promise<void> {
  for (const child of children) child.kill('SIGKILL');
  await Promise.all(children.map((child) => once(child, 'close')));
}

/** Duels a second, the command's own start-up included. */
async function bulkRate(file: string, duels: number, options = ''): Promise<number> {
  return (1000 * duels) / (await timeMs(() => showdown(`bulk ${duels}${options} ${file} -vs- ${file}`)));
}

/** Python from a warm interpreter, against C. */
export function measureWarm(duels: number): Promise<Comparison> {
  return compare(
    3,
    () => bulkRate('duellist.py', duels),
    () => bulkRate('duellist.c', duels),
  );
}

export async function measureBulk(file: string, duels: number): Promise<Comparison> {
  const start = await bareStarter(file);
  const onlyStart = (): Promise<unknown> => {
    let left = duels;
    const core = async (): Promise<void> => {
      while (left-- > 0) {
        const pair = [start(), start()];
        await Promise.all(pair.map(({ stdout }) => once(stdout, 'data')));
        await end(pair);
      }
    };
    return Promise.all(Array.from({ length: availableParallelism() }, core));
  };
  return compare(
    3,
    () => bulkRate(file, duels, ' --cold'),
    async () => (1000 * duels) / (await timeMs(onlyStart)),
  );
}

/** Milliseconds for a match of 300 turns, as a batch plays it. Both sides start and end the programs. */
export async function measureLongMatch(file: string): Promise<Comparison> {
  const lineup = await prepareEntrants('bulk', twice(file), {
    tools: {},
    settings: { league: 3 },
    cold: true,
  });
  const player = new FixturePlayer(lineup);
  const fixture = { match: 0, seed: 1n, bots: [0, 1], round: 0 };
  const { turns } = await (await player.play(fixture)).replay();
  if (turns.length !== 301) throw new Error(`The match ended on turn ${turns.length - 1}.`);
  const inputs = turns.slice(1).map(({ seats }) => seats.map(({ input }) => Buffer.from(input)));
  const start = await bareStarter(file);

  const bareLoop = async (): Promise<void> => {
    const pair = [start(), start()];
    let [due, answered] = [0, (): void => undefined];
    for (const { stdout } of pair) stdout.on('data', () => --due === 0 && answered());
    for (const input of inputs) {
      due = 2;
      for (const [seat, { stdin }] of pair.entries()) stdin.write(input[seat]!);
      await new Promise<void>((resolve) => (answered = resolve));
    }
    await end(pair);
  };
  return compare(
    61,
    () => timeMs(() => player.play(fixture)),
    () => timeMs(bareLoop),
  );
}

/** Matches a second with two jobs, against one. */
export function measureScaling(bots: string, matches: number): Promise<Comparison> {
  const rate = async (jobs: number): Promise<number> =>
    (1000 * matches) / (await timeMs(() => showdown(`bulk ${matches} --seed 1 --jobs ${jobs} ${bots}`)));
  return compare(
    5,
    () => rate(2),
    () => rate(1),
  );
}
