// What the runner adds to the cost of the bots' own programs.
import { type ChildProcessWithoutNullStreams, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { prepareEntrants } from '../src/batch/entrants/entrants';
import { FixturePlayer } from '../src/batch/play/fixture-player';
import { prepareLineup } from '../src/arena/lineup';
import type { BotRef } from '../src/bots/find/bot';
import { shippedPath } from '../src/storage/places';
import { requireScratch } from '../src/storage/scratch';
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

function bulkMs(file: string, duels: number, options = ''): Promise<number> {
  return timeMs(() => showdown(`bulk ${duels}${options} ${file} -vs- ${file}`));
}

/** Duels a second of Python from a warm interpreter, against C. Both include the command's start-up. */
export function measureWarm(duels: number): Promise<Comparison> {
  const rate = async (file: string): Promise<number> => (1000 * duels) / (await bulkMs(file, duels));
  return compare(
    3,
    () => rate('duellist.py'),
    () => rate('duellist.c'),
  );
}

/** A tournament of two such bots, against the same with no sandbox. */
export function measureConfined(file: string, duels: number): Promise<Comparison> {
  // These are kept from a confined bot, and would slow only the baseline.
  for (const name of ['NODE_EXTRA_CA_CERTS', 'NODE_OPTIONS']) Reflect.deleteProperty(process.env, name);
  const cwd = requireScratch();
  for (const entrant of ['ann', 'bo']) cpSync(join(BOTS, file), join(cwd, 'class', entrant, file));
  const rate = async (flag: string): Promise<number> =>
    (1000 * duels) /
    (await timeMs(() =>
      showdown(`tournament ${flag} --games ${duels} class/ann/${file} class/bo/${file}`, cwd),
    ));
  return compare(
    3,
    () => rate('--sandbox'),
    () => rate('--no-sandbox'),
  );
}

/** Duels a second, against only starting the programs. Neither side's own start-up counts. */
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
  const ours = async (): Promise<number> => {
    const few = availableParallelism();
    const startUpMs = await bulkMs(file, few, ' --cold');
    return (1000 * duels) / ((await bulkMs(file, few + duels, ' --cold')) - startUpMs);
  };
  return compare(5, ours, async () => (1000 * duels) / (await timeMs(onlyStart)));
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

/** Matches a second with two jobs, against two commands that play half each. Those get what the cores give just then. */
export function measureScaling(bots: string, matches: number): Promise<Comparison> {
  const bulk = (count: number, jobs: number): Promise<unknown> =>
    showdown(`bulk ${count} --seed 1 --jobs ${jobs} ${bots}`);
  const rate = async (work: () => unknown): Promise<number> => (1000 * matches) / (await timeMs(work));
  return compare(
    5,
    () => rate(() => bulk(matches, 2)),
    () => rate(() => Promise.all([bulk(matches / 2, 1), bulk(matches / 2, 1)])),
  );
}
