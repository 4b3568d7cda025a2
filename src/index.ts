// The library. Importing it starts nothing, and nothing that a call starts outlives it.
import { resolve } from 'node:path';
import { Batch } from './batch/batch';
import { prepareEntrants } from './batch/entrants/entrants';
import { expandFolders, tellPassedOver } from './batch/entrants/folders';
import { USUAL_GAMES } from './batch/plan';
import { Results } from './batch/results/results';
import { buildLineup, checkSeats, chooseLineup, guest } from './arena/lineup';
import { playLineup } from './arena/match';
import { randomSeed } from './core/seed';
import { checked, refOf } from './library/arguments';
import { seatFunction } from './library/function-bot';
import type { RunMatchOptions, RunSeriesOptions, RunTournamentOptions } from './library/options';
import { findBot } from './bots/find/bot';
import type { Replay } from './replay/replay';
import { seriesJson, tournamentJson } from './report/batch';
import type { MatchReport, SeriesReport, TournamentReport } from './report/documents';
import { matchJson } from './report/match';
import { readReplay as readReplayFile, writeReplay } from './storage/replay-file';
import { checkOutputs } from './storage/outputs';
import { sweepScratch } from './storage/scratch';

export { defineGame } from './core/definition';
export type {
  BotDefinition,
  GameDefinition,
  GameViolation,
  SeatStyles,
  SettingDefinition,
} from './core/definition';
export type { Random } from './core/random';
export type { Ask, Reply } from './core/session';
export type { Violation } from './core/violation';
export type {
  BotSpec,
  FunctionBot,
  RunMatchOptions,
  RunSeriesOptions,
  RunTournamentOptions,
} from './library/options';
export type { PictureFrame, Replay } from './replay/replay';
export type { MatchReport, SeriesReport, StandingReport, TournamentReport } from './report/documents';

/** Plays one match. The result is what `showdown run --json` prints. */
export async function runMatch(options: RunMatchOptions): Promise<MatchReport> {
  const { seed = randomSeed(), ...chosen } = checked('runMatch', options);
  const { bots, signal } = options;
  const { cwd } = chosen;
  const programs = bots.flatMap((bot) => (typeof bot === 'function' ? [] : findBot(refOf(bot, cwd))));
  if (options.replay !== undefined) {
    const inputs = programs.flatMap(({ ref }) => ref.words);
    await checkOutputs([{ kind: 'replay', path: options.replay, option: '`replay`' }], inputs, cwd);
  }
  const found = await chooseLineup(programs, chosen);
  checkSeats(found.game, bots.length);
  const { bots: built, ...lineup } = await buildLineup(found, chosen);
  const seated = bots.map((bot) =>
    typeof bot === 'function' ? guest({ words: [], cwd }, bot.name || 'function') : built.shift()!,
  );
  const replay = await playLineup({ ...lineup, bots: seated }, seed, {
    signal,
    start(seat) {
      const bot = bots[seat];
      return typeof bot === 'function' ? seatFunction(bot, signal) : undefined;
    },
  });
  if (options.replay !== undefined) await writeReplay(resolve(cwd, options.replay), replay);
  return asJson(matchJson(replay));
}

/** Fields that are undefined go, as they do in the printed document. */
function asJson<Document>(document: Document): Document {
  return JSON.parse(JSON.stringify(document)) as Document;
}

async function runBatch(call: 'runSeries' | 'runTournament', options: RunSeriesOptions): Promise<Results> {
  const chosen = checked(call, options);
  const { seed, cwd, signal } = chosen;
  const { sprt, shard, seats, journal, jobs, cold } = options;
  const kind = call === 'runSeries' ? 'series' : 'tournament';
  await sweepScratch();
  const given = options.bots.map((bot) => refOf(bot, cwd));
  const { refs, passedOver } =
    kind === 'tournament' ? await expandFolders(given, chosen) : { refs: given, passedOver: [] };
  for (const file of passedOver) process.emitWarning(tellPassedOver(file, cwd));
  const batch = await Batch.open(await prepareEntrants(kind, refs, { ...chosen, seats, cold }), {
    games: options.games ?? USUAL_GAMES[sprt ? 'sprt' : kind],
    sprt: sprt && [...sprt],
    shard: shard && [...shard],
    journal: journal && resolve(cwd, journal),
    seed,
    Results,
  });
  await batch.run({ jobs, signal });
  return batch.results;
}

/** Finds out which bot is better. The result is what `showdown series --json` prints. */
export async function runSeries(options: RunSeriesOptions): Promise<SeriesReport> {
  return asJson(seriesJson(await runBatch('runSeries', options)));
}

/** Plays every bot against every other. The result is what `showdown tournament --json` prints. */
export async function runTournament(options: RunTournamentOptions): Promise<TournamentReport> {
  return asJson(tournamentJson(await runBatch('runTournament', options)));
}

/** Reads and checks a `.showdown` file. It runs nothing. */
export function readReplay(path: string): Replay {
  return readReplayFile(path);
}
