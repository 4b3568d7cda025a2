// What goes into a kept version. The docs say to commit it, so it has only what the bot is made of, and no secret.
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { CONFIG_NAME } from '../../storage/config-file';
import {
  allFoldersUp,
  commonFolder,
  filesIn,
  isInside,
  slashed,
  statOf,
  writeAtomically,
} from '../../storage/files';
import type { Version } from '../../storage/versions';
import type { ReadyProgram } from '../build/prepare';
import type { Bot } from '../find/bot';
import { hasEntry, NO_CONFIG, wordsOfCommand } from '../find/config';
import type { BotEntry, ConfigData } from '../find/config-schema';
import { type ProgramOrigin, scriptOf } from '../find/origin';
import { isManifestOf } from '../languages';
import { contentsOf, copyContents, inCopy } from '../manifest/copy';
import { filesOf, fingerprintOf, nameIn } from '../manifest/manifest';
import { variablesOf } from '../manifest/of-start';
import { isSecretFile, withoutSecrets, withoutSecretWords } from '../manifest/secrets';
import { foldersUp } from '../source/project';
import { ignoredAmong } from './git';

const MAX_BYTES = 256 * 2 ** 20;
const SETTINGS = /^(?:package\.json|\.python-version)$/;

export interface Keeping {
  /** Today's folder that has it all. */
  root: string;
  files: string[];
  folders: string[];
  /** The files, variables and options that are left out, by name. */
  secrets: string[];
  fingerprint: string;
}

/** Its manifest, and the project's own settings, which decide how it is built and run. */
export function keepingOf({ origin, config }: Bot, { manifest, build, cwd }: ReadyProgram): Keeping {
  const made = [...Object.keys(filesOf(manifest)), ...(build?.support ?? [])];
  const language = scriptOf(origin)?.language;
  const isSetting = (path: string): boolean =>
    SETTINGS.test(basename(path)) || (language !== undefined && isManifestOf(language, path));
  const homes = [
    cwd,
    (origin as ProgramOrigin).cwd,
    ...(config.data === NO_CONFIG.data ? [] : [config.folder]),
  ];
  // Node goes by the nearest package.json, however far up that is.
  const nearby = foldersUp(dirname(manifest.main))
    .flatMap(filesIn)
    .filter((path) => SETTINGS.test(basename(path)));
  const project = commonFolder([...homes, dirname(manifest.main)]);
  const secrets = made.filter((path) => path !== manifest.main && isSecretFile(project, path));
  const open = [...made, ...nearby].filter((path) => !secrets.includes(path));
  const root = commonFolder([...homes, ...open.map((path) => dirname(path))]);
  const above = Object.keys({ ...manifest.sources, ...manifest.code }).flatMap((path) =>
    allFoldersUp(dirname(path)),
  );
  const settings = [...new Set(above)]
    .filter((folder) => isInside(root, folder))
    .flatMap(filesIn)
    .filter(isSetting);
  const { args, env } = manifest.launch;
  const data = Object.fromEntries(Object.entries(manifest.data).filter(([path]) => !secrets.includes(path)));
  return {
    root,
    files: [...new Set([...open, ...settings])].sort(),
    folders: [...homes, ...manifest.folders].filter((folder) => isInside(root, folder)),
    secrets: [
      ...secrets.map((path) => nameIn(manifest, path)),
      ...Object.keys(env).filter((name) => !(name in withoutSecrets(env))),
      ...args
        .filter((word) => !withoutSecretWords(args).includes(word))
        .flatMap((word) => /^-[\w-]+|^\w+(?==)/.exec(word)?.[0] ?? []),
    ],
    fingerprint: fingerprintOf({ ...manifest, data }),
  };
}

export function whyTooLarge({ files }: Keeping): string | undefined {
  const sizes = files.map((path) => statOf(path)?.size ?? 0);
  if (sizes.reduce((sum, size) => sum + size, 0) <= MAX_BYTES) return undefined;
  return `its files come to more than ${MAX_BYTES / 2 ** 20} MiB. The largest is ${files[sizes.indexOf(Math.max(...sizes))]!}.`;
}

function openEntry(entry: BotEntry, folder: string): BotEntry {
  const open = <Line extends string | string[]>(line: Line | undefined): Line | string[] | undefined => {
    const words = line === undefined ? [] : wordsOfCommand(line, folder);
    return withoutSecretWords(words).length < words.length ? withoutSecretWords(words) : line;
  };
  const { env, args, command, build } = entry;
  return {
    ...entry,
    env: env && withoutSecrets(env),
    args: open(args),
    command: open(command),
    build: open(build),
  };
}

/** The showdown.json of a version in `folder`: with no other bot's entry, and with its games where they are today. */
function configFor({ ref, origin, config }: Bot, folder: string): ConfigData {
  const { bots = {}, games = {}, ...rest } = config.data;
  const named = [scriptOf(origin)?.file, resolve(ref.cwd, ref.words[0]!)];
  const isOwn = ([name, { file }]: [string, BotEntry]): boolean =>
    hasEntry(config, ref.words[0]!)
      ? name === ref.words[0]
      : file !== undefined && named.includes(resolve(config.folder, file));
  const entries = Object.entries(bots).filter(isOwn).slice(0, 1);
  const pointed = (path: string): string =>
    statOf(resolve(config.folder, path.replace(/\*$/, '')))
      ? slashed(relative(folder, resolve(config.folder, path)))
      : path;
  const pointedGames = Object.entries(games).map(
    ([name, { file, codingame, classPath, referee, stub, ...rest }]) => {
      const game = {
        file: file && pointed(file),
        codingame: codingame && pointed(codingame),
        classPath: classPath?.map(pointed),
        referee: referee && wordsOfCommand(referee, config.folder).map(pointed),
        stub: stub && pointed(stub),
        ...rest,
      };
      return [name, game] as const;
    },
  );
  return {
    ...rest,
    ignore: undefined,
    ...(pointedGames.length > 0 && { games: Object.fromEntries(pointedGames) }),
    bots: Object.fromEntries(entries.map(([name, entry]) => [name, openEntry(entry, config.folder)])),
  };
}

/** Returns the version, which is not listed yet. */
export async function writeVersion(
  found: Bot,
  start: ReadyProgram,
  { root, files, folders, fingerprint }: Keeping,
  { pool, name, note }: { pool: string; name: string; note: string },
  signal?: AbortSignal,
): Promise<Version> {
  const { ref, config } = found;
  const origin = found.origin as ProgramOrigin;
  const home = { copy: join(pool, name), original: root };
  const nameOf = (path: string): string => slashed(relative(root, path)) || '.';
  copyContents(contentsOf(files, folders), home);
  const names = files.map(nameOf);
  if (config.data !== NO_CONFIG.data) {
    const folder = inCopy(home, config.folder);
    await writeAtomically(
      join(folder, CONFIG_NAME),
      `${JSON.stringify(configFor(found, folder), null, 2)}\n`,
    );
    names.push(nameOf(join(config.folder, CONFIG_NAME)));
  }
  // What its owner keeps out of git stays out, wherever the rule that says so starts from.
  const ignored = await ignoredAmong(files, signal);
  const rules = ignored.map((path) => `/${nameOf(path).replace(/[\\*?[ ]/g, '\\$&')}\n`);
  if (rules.length > 0) await writeAtomically(join(home.copy, '.gitignore'), rules.join(''));

  const [first = '', ...args] = withoutSecretWords(ref.words);
  const isEntry = hasEntry(config, first);
  const fromCwd = (word: string): string =>
    isAbsolute(word) && isInside(root, word) ? `./${slashed(relative(origin.cwd, word))}` : word;
  const inherited = Object.entries(start.manifest.launch.env).filter(([key]) => !(key in origin.env));
  const isFileBot = !isEntry && origin.kind === 'file';
  return {
    name,
    note,
    date: new Date().toISOString(),
    words: [isFileBot ? `./${nameOf(resolve(ref.cwd, first))}` : fromCwd(first), ...args.map(fromCwd)],
    cwd: isFileBot ? '.' : nameOf(isEntry ? config.folder : origin.cwd),
    file: nameOf(start.manifest.main),
    fingerprint,
    root: slashed(relative(pool, root)),
    files: [...new Set(names)],
    folders: [...new Set(folders.map(nameOf))].filter((one) => one !== '.'),
    variables: withoutSecrets({ ...variablesOf(start.build), ...Object.fromEntries(inherited) }),
  };
}
