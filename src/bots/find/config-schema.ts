import * as z from 'zod/mini';
import { MAX_LEAGUE, MAX_SEATS } from '../../core/game';
import type { Setting } from '../../core/settings';
import { BUILTIN_GAMES } from '../../games';

const CONFIG_VERSION = 1;

function described<T extends z.ZodMiniType>(schema: T, description: string): z.ZodMiniOptional<T> {
  return z.optional(schema).check(z.describe(description));
}

const word = z.string().check(z.minLength(1));
const words = z.array(z.string());
const command = z.union(
  [word, words.check(z.minLength(1))],
  'Expected a command, as text or as a list of words',
);

function settingSchema({ choices, range }: Setting): z.ZodMiniType<string | number> {
  return choices
    ? z.literal(choices.map(({ value }) => value))
    : z.int().check(z.gte(range!.min), z.lte(range!.max));
}

const seatCount = z.int().check(z.gte(1), z.lte(MAX_SEATS));

const leagueSchema = z.int().check(z.gte(1), z.lte(MAX_LEAGUE));

const gameSchema = z
  .strictObject({
    file: described(word, "The game's TypeScript or JavaScript file, relative to this file."),
    codingame: described(word, "A CodinGame game's repository, which Maven builds, or its JAR."),
    classPath: described(
      z.array(word).check(z.minLength(1)),
      'With "codingame": its folders and JARs, if it is built already. "lib/*" is every JAR in lib.',
    ),
    referee: described(command, "A program that speaks the referees' protocol."),
    league: described(leagueSchema, 'With "codingame": the league to play. The full game, if left out.'),
    stub: described(
      word,
      "A file that describes a bot's input, as CodinGame's stub.txt does. Starters are made from it.",
    ),
    seats: described(
      z.union(
        [seatCount, z.tuple([seatCount, seatCount])],
        `Expected a number from 1 to ${MAX_SEATS}, or the least and the most`,
      ),
      'How many bots a referee takes: a number, or the least and the most.',
    ),
  })
  .check(
    z.refine(
      ({ file, codingame, referee }) => [file, codingame, referee].filter(Boolean).length === 1,
      'A game needs one of "file", "codingame" and "referee"',
    ),
    z.refine(
      ({ classPath, codingame }) => !classPath || Boolean(codingame),
      '"classPath" goes with "codingame"',
    ),
    z.refine(({ league, codingame }) => !league || Boolean(codingame), '"league" goes with "codingame"'),
    z.refine(({ stub, file }) => !stub || !file, 'A game in a file has its own "stub"'),
    z.refine(({ seats, file }) => seats === undefined || !file, 'A game in a file has its own "seats"'),
    z.refine(({ seats }) => !Array.isArray(seats) || seats[0] <= seats[1], '"seats" has the least first'),
  );

export type GameEntry = z.infer<typeof gameSchema>;

const botFields = {
  file: described(word, "The bot's main file, manifest or folder, relative to this file."),
  args: described(words, 'Arguments for the bot.'),
  command: described(command, 'A command that starts the bot, in place of a file. No shell is used.'),
  build: described(
    command,
    'A command that builds the bot before each use, such as make. With it, a "command" may have its "file" too.',
  ),
  cwd: described(word, 'The folder that the bot runs in, relative to this file.'),
  env: described(z.record(z.string(), z.string()), 'Environment variables for the bot.'),
  data: described(
    z.union([word, z.array(word)], 'Expected a path or a list of paths'),
    'The files that the bot reads as it plays, in place of those that its strings name: files, folders or patterns such as nets/*.bin, relative to this file. A "!" in front rules one out.',
  ),
};

const languageSchema = z.strictObject({
  extensions: described(
    z.array(z.string().check(z.regex(/^\.\w+$/, 'Expected an extension such as ".lua"'))),
    'File extensions, each with its dot.',
  ),
  tool: described(command, 'The compiler or interpreter.'),
  flags: described(words, "The tool's flags, in place of the usual ones."),
  build: described(
    words.check(z.minLength(1)),
    'The command that compiles a bot into the folder {out}. {tool}, {flags} and {file} are filled in too.',
  ),
  run: described(
    words.check(z.minLength(1)),
    'The command that starts a bot. {tool}, {flags}, {file} and {out} are filled in.',
  ),
});
export type LanguageEntry = z.infer<typeof languageSchema>;

/** The game and its settings, which stand both at the top and in each bot. */
export interface GameFields {
  game?: string;
  buildAs?: 'showdown' | 'codingame';
  [setting: string]: unknown;
}

export type BotEntry = z.infer<z.ZodMiniObject<typeof botFields>> & GameFields;

export interface ConfigData extends GameFields {
  games?: Record<string, GameEntry>;
  bots?: Record<string, BotEntry>;
  languages?: Record<string, LanguageEntry>;
  ignore?: string[];
}

/** The shape of `showdown.json`. */
export function configSchema(): z.ZodMiniType<ConfigData> {
  const settings = BUILTIN_GAMES.flatMap((game) =>
    game.settings.map(
      (setting) =>
        [setting.key, described(settingSchema(setting), `${game.title}: ${setting.title}.`)] as const,
    ),
  );
  const gameFields = {
    game: described(
      z.union([z.enum(BUILTIN_GAMES.map(({ id }) => id)), word]),
      'The game that is played: a built-in one, a name from "games", or a file.',
    ),
    buildAs: described(
      z.enum(['showdown', 'codingame']),
      'With "codingame", a bot has that site\'s memory and libraries, and C and C++ have no optimisation but what their pragmas ask for.',
    ),
    ...Object.fromEntries(settings),
    league: described(
      leagueSchema,
      'The league to play, in Clash of Bits or any other game that has leagues.',
    ),
  };
  const bot = z
    .strictObject({ ...botFields, ...gameFields })
    .check(
      z.refine(
        (entry) =>
          (entry.file === undefined) !== (entry.command === undefined) || Boolean(entry.build && entry.file),
        'A bot needs either "file" or "command"',
      ),
    );
  return z.strictObject({
    $schema: z.optional(z.string()),
    version: described(
      z.literal(
        CONFIG_VERSION,
        `This release reads version ${CONFIG_VERSION}; for a later one, update Showdown Arena`,
      ),
      "This file's format. 1 if left out.",
    ),
    ...gameFields,
    games: described(z.record(z.string(), gameSchema), 'Your own games, by name.'),
    bots: described(z.record(z.string(), bot), 'Bots by name.'),
    languages: described(z.record(z.string(), languageSchema), 'Changes to a known language, or a new one.'),
    ignore: described(words, 'Files and folders that hold no bots, written as in .gitignore.'),
  });
}
