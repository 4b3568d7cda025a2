// From where a referee is to the command that starts it.
import { readdirSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, delimiter, dirname, join, relative, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { digest, hashOfFile } from '../../bots/build/cache';
import { BuildFailure } from '../../bots/build/failure';
import { BUILD_MS } from '../../bots/build/job';
import { plainPath } from '../../bots/build/plain-path';
import { type BuildOptions, prepareProgram } from '../../bots/build/prepare';
import { findProgram } from '../../bots/build/tools';
import { type Built, MAX_INPUT_BYTES, trackedBuild } from '../../bots/build/tracked';
import { findBot } from '../../bots/find/bot';
import { runTool } from '../../bots/run/run-tool';
import { isOwnFile } from '../../bots/source/own-files';
import type { GameRef, RefereeCode } from '../../core/game';
import { UserError } from '../../core/result';
import { printable, printableLines } from '../../core/text';
import {
  filesIn,
  isFile,
  isFolder,
  isInside,
  readText,
  realPath,
  statOf,
  versionOf,
} from '../../storage/files';
import { shippedPath } from '../../storage/places';
import { gameFailure } from '../defined/modules';
import { describeReferee, type SdkGame, whereaboutsOf } from './describe';

type Options = Partial<BuildOptions>;

/** Guice, and our host as it puts static fields back, need `--add-opens`. An old JDK knows no such option. */
const JVM = [
  ...[
    '-XX:+IgnoreUnrecognizedVMOptions',
    ...['lang', 'text', 'util', 'util.concurrent', 'util.concurrent.atomic'].map(
      (name) => `--add-opens=java.base/java.${name}=ALL-UNNAMED`,
    ),
    '-Dguice_bytecode_gen_option=DISABLED',
  ],
  ...[
    '-XX:+UseSerialGC',
    '-XX:TieredStopAtLevel=1',
    '-XX:-UsePerfData',
    '-Dfile.encoding=UTF-8',
    '-Djava.awt.headless=true',
  ],
];
const NOT_BUILT_FROM = /^(?:\.git|target|node_modules|config|starterAIs)$/;
const MAX_ERROR_LINES = 8;

/** Folders and files, in order. */
function treeOf(path: string): string[] {
  if (!isFolder(path)) return [path];
  const names = readdirSync(path).filter((name) => name !== 'node_modules');
  return [path, ...names.sort().flatMap((name) => treeOf(join(path, name)))];
}

function builtFrom(paths: readonly string[], classPath: string[], watched: string[]): Built {
  return {
    inputs: paths.filter(isFile),
    watched: [...paths.filter(isFolder), ...watched],
    values: { classPath },
  };
}

/** In a copy, so that the clone stays as it is. */
async function withMaven(home: string, title: string, out: string, signal?: AbortSignal): Promise<Built> {
  const program = findProgram('mvn', home);
  if (!program)
    throw new UserError(
      `${title} is built with Maven, which could not be found. Get it from https://maven.apache.org, or name the game's JAR or its "classPath".`,
    );
  const project = join(out, 'project');
  await cp(home, project, {
    recursive: true,
    filter: (path) =>
      dirname(path) !== home ? basename(path) !== 'node_modules' : !NOT_BUILT_FROM.test(basename(path)),
  });
  const args = [
    '-B',
    '-q',
    'compile',
    'org.apache.maven.plugins:maven-dependency-plugin:build-classpath',
    '-Dmdep.outputFile=libraries.txt',
    '-Dproject.build.sourceEncoding=UTF-8',
  ];
  const { ok, timedOut, stdout, stderr } = await runTool(
    { program, args, cwd: project, env: {} },
    BUILD_MS,
    signal,
  );
  if (!ok) {
    const lines = stripVTControlCharacters(`${stdout}\n${stderr}`)
      .replaceAll(realPath(project), home)
      .split(/\r?\n/)
      .filter((line) => line.trim() !== '');
    const errors = lines.filter(
      (line) => /^\[ERROR\] \S/.test(line) && !/\[Help|re-run|Re-run|For more/.test(line.slice(0, 60)),
    );
    const said = timedOut
      ? `It took more than ${BUILD_MS / 60_000} minutes.`
      : (errors.length > 0 ? errors : lines).slice(0, MAX_ERROR_LINES).join('\n');
    const advice = /resolve|transfer|offline/i.test(said)
      ? 'Its first build needs the network.'
      : `Run "mvn compile" in ${home} to see all that it says.`;
    throw new UserError(
      printableLines(`Maven could not build ${title}, and no bot is to blame. ${advice}\n${said}`),
    );
  }
  const list = join(project, 'libraries.txt');
  const libraries = isFile(list)
    ? readText(list, MAX_INPUT_BYTES).trim().split(delimiter).filter(Boolean)
    : [];
  const own = libraries.map((path) => (isInside(realPath(out), path) ? relative(realPath(out), path) : path));
  return builtFrom(
    [join(home, 'pom.xml'), ...treeOf(join(home, 'src', 'main'))],
    [join('project', 'target', 'classes'), ...own],
    [],
  );
}

/** The user's own parts are copied, so that a batch keeps the game that it began with. */
async function asBuilt(parts: readonly string[], home: string, out: string): Promise<Built> {
  const folders = parts.filter((part) => basename(part) === '*').map((part) => dirname(part));
  const paths = parts.flatMap((part) =>
    basename(part) === '*' ? filesIn(dirname(part)).filter((file) => /\.jar$/i.test(file)) : part,
  );
  const missing = [...folders, ...paths].find((path) => !statOf(path));
  if (missing)
    throw new UserError(
      printable(`The game's "classPath" has ${missing}, but there is no such file or folder.`),
    );
  const own = paths.filter((path) => isOwnFile(join(home, 'pom.xml'), realPath(path)));
  // A JAR may name its neighbours in its manifest.
  const copied = own.filter((path) => isFolder(path) || paths.length > 1);
  const copyOf = (path: string): string =>
    `${copied.indexOf(path)}-${basename(path).replace(/[^\w.-]/g, '_')}`;
  for (const path of copied) await cp(path, join(out, copyOf(path)), { recursive: true, dereference: true });
  return builtFrom(
    own.flatMap(treeOf),
    paths.map((path) => (copied.includes(path) ? copyOf(path) : path)),
    folders,
  );
}

/** Our host is in `folder`, and the parts may start from there. */
async function classPathOf(folder: string, parts: readonly string[]): Promise<string> {
  const entries = ['.', ...parts].map((part) => plainPath(resolve(folder, part)));
  return (await Promise.all(entries)).join(delimiter);
}

async function ofSdkGame(
  { path, home, classPath }: SdkGame,
  title: string,
  { signal, onBuild }: Options,
): Promise<Omit<RefereeCode, 'info'>> {
  const javac = findProgram('javac', home);
  const java = javac && (findProgram('java', home, dirname(realPath(javac))) ?? findProgram('java', home));
  if (!javac || !java)
    throw new UserError(
      `${title} is written in Java, and needs a JDK. Install one, such as that from https://adoptium.net.`,
    );
  const parts = classPath ?? (isFolder(path) ? undefined : [path]);
  if (!parts && !isFile(join(home, 'pom.xml')))
    throw new UserError(
      printable(
        `${home} has no pom.xml, so it is not the repository of a CodinGame game. If it is built already, name its JAR or its "classPath".`,
      ),
    );
  const host = filesIn(shippedPath('media', 'referee-host'));
  const build = await trackedBuild(
    ['codingame', path, parts, versionOf(realPath(javac)), host.map(hashOfFile)],
    async (out) => {
      onBuild?.(title);
      const built = await (parts ? asBuilt(parts, home, out) : withMaven(home, title, out, signal));
      const { ok, stderr } = await runTool(
        {
          program: javac,
          args: ['-nowarn', '-d', '.', ...(await Promise.all(host.map((file) => plainPath(file))))],
          cwd: out,
          env: {},
        },
        BUILD_MS,
        signal,
      );
      if (!ok) throw new UserError(printableLines(`${javac} does not work: ${stderr.trim()}`));
      const all = await classPathOf(out, built.values!.classPath!);
      const check = { program: java, args: ['-cp', all, 'ShowdownHost', 'check'], cwd: out, env: {} };
      if (!(await runTool(check, BUILD_MS, signal)).ok)
        throw new UserError(
          printable(
            `${basename(path)} is not built on CodinGame's SDK, as the referees from before 2018 are not, so Showdown cannot play it.`,
          ),
        );
      return built;
    },
  );
  const entries = build.values!.classPath!.map((part) => resolve(build.folder, part));
  const lost = entries.find((entry) => !statOf(entry));
  if (lost)
    throw new UserError(
      printable(`${title} needs ${lost}, which is gone. Delete ${build.folder} to have it built again.`),
    );
  return {
    fingerprint: digest(Object.values(build.inputs).sort()),
    command: {
      program: java,
      args: [...JVM, '-cp', await classPathOf(build.folder, entries), 'ShowdownHost'],
      cwd: home,
      env: {},
    },
    sdk: { classPath: entries, sources: join(home, 'src', 'main', 'java') },
    versions: Object.fromEntries(
      entries.filter((entry) => entry in build.inputs).map((entry) => [entry, versionOf(entry)]),
    ),
  };
}

/** It is found and built as a bot would be. */
async function ofProgram(words: string[], cwd: string, options: Options): Promise<Omit<RefereeCode, 'info'>> {
  try {
    const found = findBot({ words, cwd });
    if (found.origin.kind === 'builtin') throw new UserError('a built-in bot is no referee.');
    const { start, source } = await prepareProgram(found, { tools: {}, ...options });
    const { code, sources } = start.manifest;
    return {
      fingerprint: digest([words, [...Object.values(code), ...Object.values(sources)].sort()]),
      command: { program: start.program, args: start.args, cwd: start.cwd, env: start.env },
      script: source && { file: source.file, dialect: source.dialect },
      versions: Object.fromEntries(Object.keys(code).map((path) => [path, versionOf(path)])),
    };
  } catch (error) {
    if (error instanceof BuildFailure)
      throw gameFailure(`It does not compile: ${error.errors[0]!.message}`, error.errors[0]!.location);
    if (error instanceof UserError)
      error.message = error.message.replace(/(?<=^Cannot \w+ the )bot\b/, 'referee');
    throw error;
  }
}

export async function buildReferee(ref: Required<GameRef>, options: Options): Promise<RefereeCode> {
  const where = whereaboutsOf(ref);
  const info = describeReferee(ref, where);
  return {
    info,
    ...(await ('path' in where
      ? ofSdkGame(where, info.title, options)
      : ofProgram(where.words, where.cwd, options))),
  };
}
