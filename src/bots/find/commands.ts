// Commands that run a project or a module, and name no file.
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../../core/result';
import { literally } from '../../core/text';
import { filesIn, isFile, isFolder, readText } from '../../storage/files';
import { interprets, languageCalled, languageOfPath } from '../languages';
import type { Language } from '../languages/language';
import { filesBelow, nearest, startsProgram } from '../source/project';
import { MAX_SOURCE_BYTES, SourceFile } from '../source/source-file';
import type { Config } from './config';
import { mainFileOf } from './main-file';

/** The source file that a command comes down to. */
export interface Meaning {
  file: string;
  language: Language;
  /** Of `python -m`. */
  isModule?: boolean;
  /** Of a command that builds and then runs: the flags for the build, and the bot's own arguments. */
  run?: { flags: string[]; args: string[] };
}

type Found = Omit<Meaning, 'language' | 'file'> & { file: string | undefined };

/** Undefined if there is an option that is not `known`, each of which says whether it has a value. */
function optionsOf(
  words: readonly string[],
  known: Record<string, boolean>,
): { options: Map<string, string>; args: string[] } | undefined {
  const options = new Map<string, string>();
  const rest = [...words];
  while (rest[0]?.startsWith('-')) {
    const [name = '', value] = rest.shift()!.split(/=(.*)/);
    if (name === '--') break;
    if (!Object.hasOwn(known, name) || options.has(name)) return undefined;
    options.set(name, value ?? (known[name] ? (rest.shift() ?? '') : ''));
  }
  return { options, args: rest };
}

function flagsOf(options: ReadonlyMap<string, string>, names: readonly string[]): string[] {
  return [...options].flatMap((option) => (names.includes(option[0]) ? option.filter(Boolean) : []));
}

function ofCargo(words: readonly string[], cwd: string, config: Config): Found | undefined {
  const plain = ['--offline', '--locked', '--frozen', '--all-features', '--no-default-features'];
  const valued = ['--features', '-F', '--bin', '-p', '--package', '--manifest-path'];
  const known = [...plain, ...valued, '-q', '--quiet', '-r', '--release'].map(
    (name) => [name, valued.includes(name)] as const,
  );
  const { options, args } = optionsOf(words, Object.fromEntries(known)) ?? {};
  const given = options?.get('--manifest-path');
  const manifest = given === undefined ? nearest(cwd, 'Cargo.toml') : resolve(cwd, given);
  if (!options || !args || manifest === undefined) return undefined;
  const member = options.get('-p') ?? options.get('--package');
  const name = options.get('--bin');
  const isCalled = (path: string, wanted: string): boolean =>
    new RegExp(`^name\\s*=\\s*"${literally(wanted)}"`, 'm').test(readText(path, MAX_SOURCE_BYTES));
  const manifests = filesBelow(dirname(manifest), ['.toml']).filter(
    (path) => basename(path) === 'Cargo.toml',
  );
  const own = member === undefined ? manifest : manifests.find((path) => isCalled(path, member));
  const inBin = (one: string): string[] =>
    [`${name!}.rs`, join(name!, 'main.rs')].map((path) => join(dirname(one), 'src', 'bin', path));
  const named = name !== undefined && own !== undefined ? inBin(own).find(isFile) : undefined;
  const file =
    name === undefined
      ? own && mainFileOf(config, own)
      : (named ??
        (own && isCalled(own, name) && !/^\[\[bin/m.test(readText(own, MAX_SOURCE_BYTES))
          ? join(dirname(own), 'src', 'main.rs')
          : undefined));
  const profile = options.has('-r') || options.has('--release') ? '--release' : '--profile=dev';
  return { file, run: { flags: [profile, ...flagsOf(options, [...plain, '--features', '-F'])], args } };
}

function ofGo(words: readonly string[], cwd: string): Found | undefined {
  const { options, args: [what = '', ...args] = [] } = optionsOf(words, { '-tags': true }) ?? {};
  if (!options || !isFolder(resolve(cwd, what))) return undefined;
  const file = filesIn(resolve(cwd, what)).find(
    (path) => path.endsWith('.go') && startsProgram(SourceFile.read(path, 'go')),
  );
  return { file, run: { flags: flagsOf(options, ['-tags']), args } };
}

function ofDotnet(words: readonly string[], cwd: string, config: Config): Found | undefined {
  const { options, args } =
    optionsOf(words, { '--project': true, '-c': true, '--configuration': true }) ?? {};
  const project = resolve(cwd, options?.get('--project') ?? '');
  return args && { file: mainFileOf(config, project), run: { flags: [], args } };
}

function ofPython(words: readonly string[], cwd: string): Found | undefined {
  const at = words.indexOf('-m');
  if (at < 0 || !words.slice(0, at).every((word) => /^-[uBOq]+$/.test(word))) return undefined;
  const path = join(cwd, ...(words[at + 1] ?? '').split('.'));
  return { file: [join(path, '__main__.py'), `${path}.py`].find(isFile), isModule: true };
}

const RUNNERS = new Map([
  ['cargo', ofCargo],
  ['go', ofGo],
  ['dotnet', ofDotnet],
]);

/** Undefined where there is any doubt: the command is then run as it is. */
export function meaningOf(
  [program = '', ...words]: readonly string[],
  cwd: string,
  config: Config,
): Meaning | undefined {
  const isPython = interprets(languageCalled('python')!, program);
  try {
    const found = isPython
      ? ofPython(words, cwd)
      : words[0] === 'run'
        ? RUNNERS.get(program)?.(words.slice(1), cwd, config)
        : undefined;
    const language =
      found?.file !== undefined && isFile(found.file)
        ? languageOfPath(config.languages, found.file)
        : undefined;
    return language && { ...found, file: found!.file!, language };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
