// Checks a script's options, which no compiler may have seen, and puts them in the engine's terms.
import { resolve } from 'node:path';
import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import type { MatchOptions } from '../arena/lineup';
import { MAX_TUNING_GAMES } from '../batch/kinds/tuner';
import { MAX_ELO, MAX_GAMES } from '../batch/plan';
import type { BotRef } from '../bots/find/bot';
import { wordsOfBot } from '../bots/find/words';
import type { GameDefinition } from '../core/definition';
import { MAX_JOBS, MAX_LIMIT_MS, MAX_SEATS } from '../core/game';
import { orRefuse, UserError } from '../core/result';
import { parseSeed } from '../core/seed';
import { definedGame } from '../game-hosts/defined/defined-game';
import { count, ordinal } from '../replay/schemas';
import type { BotSpec, CommonOptions } from './options';

const whole = (least: number, most: number): z.ZodMiniOptional<z.ZodMiniInt> =>
  z.optional(z.int().check(z.gte(least), z.lte(most)));
const path = z.optional(z.string().check(z.minLength(1)));
const BOT = 'Expected a bot, as a text or a list of words';
const bot = z.union([z.string(), z.array(z.string())], `${BOT}. Only runMatch takes a function`);
const elo = z.number().check(z.gte(-MAX_ELO), z.lte(MAX_ELO));

const common = {
  game: z.optional(z.union([z.string(), z.looseObject({})])),
  seed: z.optional(z.union([z.int(), z.bigint(), z.string()], 'Expected a whole number')),
  settings: z.optional(z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]))),
  cwd: path,
  startMs: whole(1, MAX_LIMIT_MS),
  turnMs: whole(1, MAX_LIMIT_MS),
  timeScale: z.optional(z.number().check(z.gt(0), z.lte(100))),
  memoryMiB: whole(16, 2 ** 20),
  sandbox: z.optional(z.boolean()),
  signal: z.optional(z.instanceof(AbortSignal)),
};
const ofReplay = { cwd: path, signal: common.signal, seat: whole(0, MAX_SEATS - 1) };
const texts = z.array(z.string()).check(z.minLength(1));
const flag = z.optional(z.boolean());
const rating = { games: whole(1, MAX_GAMES), jobs: whole(1, MAX_JOBS), sameBots: flag };
const batch = {
  ...common,
  ...rating,
  bots: z.array(bot),
  seats: whole(2, MAX_SEATS),
  cold: flag,
  journal: path,
};
const shard = z.optional(
  z.tuple([ordinal, ordinal]).check(z.refine(([k, n]) => k <= n, 'Expected [K, N] with K from 1 to N')),
);

const SCHEMAS = {
  runMatch: z.strictObject({
    ...common,
    bots: z.array(z.union([bot, z.custom((value) => typeof value === 'function')], `${BOT}, or a function`)),
    replay: path,
  }),
  runSeries: z.strictObject({
    ...batch,
    shard,
    seeds: path,
    sprt: z.optional(
      z.tuple([elo, elo]).check(z.refine(([low, high]) => low < high, 'Expected the smaller first')),
    ),
  }),
  runTournament: z.strictObject({ ...batch, shard, gauntlet: flag }),
  runTuning: z.strictObject({
    ...batch,
    params: z.array(z.string()).check(z.minLength(1)),
    games: whole(1, MAX_TUNING_GAMES),
    testGames: whole(1, MAX_TUNING_GAMES),
  }),
  keepVersion: z.strictObject({ ...common, ...rating, bot, note: z.optional(z.string()) }),
  checkBot: z.strictObject({ ...common, bot }),
  profileBot: z.strictObject({
    ...ofReplay,
    replay: z.string(),
    turn: z.optional(count),
    bot: z.optional(bot),
  }),
  importGames: z.strictObject({
    game: z.union([z.string(), z.looseObject({})]),
    settings: common.settings,
    cwd: path,
    signal: common.signal,
    files: texts,
    out: z.string(),
  }),
  diffBot: z.strictObject({ ...ofReplay, bot, replays: texts }),
  readStandings: z.strictObject({
    cwd: path,
    journals: texts,
    by: path,
    where: z.optional(z.array(z.string())),
    bot: path,
    sameBots: flag,
  }),
  readRules: z.strictObject({ game: z.string(), league: z.optional(ordinal), cwd: path }),
  bundleBot: z.strictObject({ ...common, bot, out: path }),
};

export function checked(
  call: keyof typeof SCHEMAS,
  options: CommonOptions,
): MatchOptions & { cwd: string; seed?: bigint } {
  const issue = SCHEMAS[call].safeParse(options, { error: english().localeError }).error?.issues[0];
  if (issue) throw new UserError(`${call}: ${issue.path.join('.') || 'options'}: ${issue.message}.`);
  const { game, seed, settings = {}, cwd = '.', startMs, turnMs, timeScale, memoryMiB, signal } = options;
  return {
    game: typeof game === 'object' ? definedGame(game as GameDefinition) : game,
    seed: seed === undefined ? undefined : orRefuse(parseSeed(String(seed))),
    set: Object.fromEntries(
      Object.entries(settings).map(([key, value]) => [
        key,
        typeof value === 'boolean' ? String(value) : value,
      ]),
    ),
    cwd: resolve(cwd),
    limits: { startMs, turnMs },
    timeScale,
    memoryMiB,
    sandbox: options.sandbox,
    tools: { python: process.env.SHOWDOWN_PYTHON },
    notify: (message: string) => process.emitWarning(message),
    signal,
  };
}

export function refOf(spec: BotSpec, cwd: string): BotRef {
  return { words: typeof spec === 'string' ? orRefuse(wordsOfBot(spec, cwd)) : [...spec], cwd };
}
