// The library. Importing it starts nothing, and nothing that a call starts outlives it.
import { resolve } from 'node:path';
import type { Terms } from './batch/kinds/kind';
import type { Results } from './batch/results/results';
import { requireGame } from './bots/find/games';
import { parseCondition } from './core/conditions';
import { type Param, parseParam } from './core/params';
import { orRefuse } from './core/result';
import { type BatchRequest, playBatch } from './jobs/batch';
import { bundleBot as bundle } from './jobs/bundle';
import { checkBots } from './jobs/check';
import { diffReplays } from './jobs/diff';
import { importGames as importAll } from './jobs/import';
import { keepVersion as keep } from './jobs/keep';
import { playOneMatch } from './jobs/match';
import { profileReplay } from './jobs/profile';
import { readStandings as standingsOf } from './jobs/standings';
import { checked, refOf } from './library/arguments';
import { seatFunction } from './library/function-bot';
import type {
  BundleBotOptions,
  CheckBotOptions,
  CommonBatchOptions,
  DiffBotOptions,
  ImportGamesOptions,
  KeepVersionOptions,
  ProfileBotOptions,
  ReadRulesOptions,
  ReadStandingsOptions,
  RunMatchOptions,
  RunSeriesOptions,
  RunTournamentOptions,
  RunTuningOptions,
} from './library/options';
import type { Replay } from './replay/replay';
import { seriesJson, tournamentJson } from './report/batch';
import type {
  BundleReport,
  CheckReport,
  DiffReport,
  ImportReport,
  KeepReport,
  MatchReport,
  ProfileReport,
  RulesReport,
  SeriesReport,
  StandingsReport,
  TournamentReport,
  TuningReport,
} from './report/documents';
import { matchJson } from './report/match';
import { journalJson } from './report/standings';
import { tuningJson } from './report/tuning';
import { checkOutputs } from './storage/outputs';
import { readReplay as readReplayFile, writeReplay } from './storage/replay-file';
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
  BundleBotOptions,
  CheckBotOptions,
  FunctionBot,
  DiffBotOptions,
  ImportGamesOptions,
  KeepVersionOptions,
  ProfileBotOptions,
  ReadRulesOptions,
  ReadStandingsOptions,
  RunMatchOptions,
  RunSeriesOptions,
  RunTournamentOptions,
  RunTuningOptions,
} from './library/options';
export type { PictureFrame, Replay } from './replay/replay';
export type {
  BundleReport,
  CheckReport,
  DiffReport,
  ImportReport,
  KeepReport,
  MatchReport,
  ProfileReport,
  RulesReport,
  SeriesReport,
  StandingReport,
  StandingsReport,
  TournamentReport,
  TuningReport,
} from './report/documents';

/** Fields that are undefined go, as they do in the printed document. */
function asJson<Document>(document: Document): Document {
  return JSON.parse(JSON.stringify(document)) as Document;
}

/** Plays one match. The result is what `showdown run --json` prints. */
export async function runMatch(options: RunMatchOptions): Promise<MatchReport> {
  const chosen = checked('runMatch', options);
  const { cwd, seed, signal } = chosen;
  const bots = options.bots.map((bot) =>
    typeof bot === 'function'
      ? { label: bot.name || 'function', seat: () => seatFunction(bot, signal) }
      : refOf(bot, cwd),
  );
  if (options.replay !== undefined) {
    const inputs = bots.flatMap((bot) => ('words' in bot ? bot.words : []));
    await checkOutputs([{ kind: 'replay', path: options.replay, option: '`replay`' }], inputs, cwd);
  }
  const { replay } = await playOneMatch({ bots, seed }, chosen);
  if (options.replay !== undefined) await writeReplay(resolve(cwd, options.replay), replay);
  return asJson(matchJson(replay));
}

async function runBatch(
  call: 'runSeries' | 'runTournament' | 'runTuning',
  options: CommonBatchOptions,
  termsOf: () => Pick<BatchRequest, 'kind' | 'seedsFrom' | Exclude<keyof Terms, 'seeds'>>,
): Promise<Results> {
  const chosen = checked(call, options);
  const { seed, cwd } = chosen;
  const { games, shard, seats, journal, jobs, cold, sameBots } = options;
  await sweepScratch();
  const bots = options.bots.map((bot) => refOf(bot, cwd));
  return playBatch(
    {
      ...termsOf(),
      bots,
      games,
      seed,
      jobs,
      sameBots,
      shard: shard && [...shard],
      journal: journal && resolve(cwd, journal),
    },
    { ...chosen, seats, cold },
  );
}

/** Finds out which bot is better. The result is what `showdown series --json` prints. */
export async function runSeries(options: RunSeriesOptions): Promise<SeriesReport> {
  return asJson(
    seriesJson(
      await runBatch('runSeries', options, () => ({
        kind: 'series',
        sprt: options.sprt && [...options.sprt],
        seedsFrom: options.seeds && resolve(options.cwd ?? '.', options.seeds),
      })),
    ),
  );
}

/** Plays every bot against every other. The result is what `showdown tournament --json` prints. */
export async function runTournament(options: RunTournamentOptions): Promise<TournamentReport> {
  return asJson(
    tournamentJson(
      await runBatch('runTournament', options, () => ({ kind: 'tournament', gauntlet: options.gauntlet })),
    ),
  );
}

/** Finds good values for the first bot. The result is what `showdown tune --json` prints. */
export async function runTuning(options: RunTuningOptions): Promise<TuningReport> {
  const termsOf = (): Pick<BatchRequest, 'kind' | 'params' | 'testGames'> => ({
    kind: 'tune',
    params: options.params.reduce<Param[]>(
      (earlier, text) => orRefuse(parseParam(text, earlier), 'runTuning: params: '),
      [],
    ),
    testGames: options.testGames,
  });
  return asJson(tuningJson(await runBatch('runTuning', options, termsOf)));
}

/** Stores a bot as it is now, and rates it against its earlier versions. The result is what `showdown keep --json` prints. */
export async function keepVersion(options: KeepVersionOptions): Promise<KeepReport> {
  const chosen = checked('keepVersion', options);
  const { note, games, jobs, sameBots } = options;
  return asJson(
    await keep(
      { bot: refOf(options.bot, chosen.cwd), note, games, jobs, sameBots, seed: chosen.seed },
      chosen,
    ),
  );
}

/** Plays a bot's drills. The result is what `showdown check --json` prints. */
export async function checkBot(options: CheckBotOptions): Promise<CheckReport> {
  const chosen = checked('checkBot', options);
  return asJson(await checkBots([refOf(options.bot, chosen.cwd)], chosen));
}

/** Makes one file of a project. The result is what `showdown bundle --json` prints. */
export async function bundleBot(options: BundleBotOptions): Promise<BundleReport> {
  const chosen = checked('bundleBot', options);
  return asJson(
    await bundle({ bot: refOf(options.bot, chosen.cwd), out: options.out, seed: chosen.seed }, chosen),
  );
}

/** Says where a bot's time went in a match. The result is what `showdown profile --json` prints. */
export async function profileBot(options: ProfileBotOptions): Promise<ProfileReport> {
  const chosen = checked('profileBot', options);
  const { cwd } = chosen;
  const bot = options.bot === undefined ? undefined : refOf(options.bot, cwd);
  return asJson(
    await profileReplay(readReplayFile(resolve(cwd, options.replay)), { ...options, bot }, chosen),
  );
}

/** Turns games saved from CodinGame's site into replays. The result is what `showdown import --json` prints. */
export async function importGames(options: ImportGamesOptions): Promise<ImportReport> {
  const chosen = checked('importGames', options);
  const pathOf = (path: string): string => resolve(chosen.cwd, path);
  return asJson(await importAll({ files: options.files.map(pathOf), out: pathOf(options.out) }, chosen));
}

/** Finds where a bot now answers differently. The result is what `showdown diff --json` prints. */
export async function diffBot(options: DiffBotOptions): Promise<DiffReport> {
  const chosen = checked('diffBot', options);
  const { cwd } = chosen;
  const replays = options.replays.map((path) => resolve(cwd, path));
  return asJson(await diffReplays({ bot: refOf(options.bot, cwd), replays, seat: options.seat }, chosen));
}

/** Merges or splits journals, and plays nothing. The result is what `showdown standings --json` prints. */
export async function readStandings(options: ReadStandingsOptions): Promise<StandingsReport> {
  const { cwd } = checked('readStandings', options);
  const where = options.where?.map((text) => orRefuse(parseCondition(text), 'readStandings: where: '));
  const journals = options.journals.map((path) => resolve(cwd, path));
  return asJson(journalJson(await standingsOf({ ...options, journals, where })));
}

/** The result is what `showdown rules --json` prints. */
export async function readRules(options: ReadRulesOptions): Promise<RulesReport> {
  const { cwd } = checked('readRules', options);
  // Its HTML libraries look at the terminal as they load, which importing ours must not do.
  const { rulesJson, rulesOf } = await import('./jobs/rules');
  return asJson(rulesJson(await rulesOf(requireGame(options.game, [cwd]), options.league, cwd)));
}

/** Reads and checks a `.showdown` file. It runs nothing. */
export function readReplay(path: string): Replay {
  return readReplayFile(path);
}
