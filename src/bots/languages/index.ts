import { basename, delimiter, extname } from 'node:path';
import type { DialectName } from './dialects';

/** Which launcher notes where a bot prints or hangs. Python's is found through PYTHONPATH, and asked by a signal. */
export type Tracing = 'python' | 'shell' | 'launcher';

export type BuilderName = 'c' | 'rust' | 'go' | 'java' | 'kotlin' | 'dotnet' | 'typescript';

/**
 * How to build and start one language. In the word lists, `{tool}`, `{flags}` and `{launcher}` stand for the
 * fields of those names, `{file}` for the first source file and `{sources}` for all that are compiled, `{out}` for
 * the build's folder and `{launchers}` for ours.
 */
export interface Language {
  readonly id: string;
  readonly title: string;
  /** What else people call it. */
  readonly aliases?: readonly string[];
  /** The names of the files that make a folder a project in it. */
  readonly manifest?: string;
  /** Where the paths in its words start from, if showdown.json has changed it. */
  readonly folders?: readonly string[];
  readonly extensions: readonly string[];
  readonly dialect: DialectName;
  /** The commands that may be its compiler or interpreter. The first that works is used. */
  readonly tools: readonly (readonly string[])[];
  /** Arguments with which a tool prints the real program behind it, past any version manager's shim. */
  readonly probe?: readonly string[];
  /** Arguments with which a compiler prints its version, where the program itself may be a shim. */
  readonly version?: readonly string[];
  readonly install: string;
  /** Matches the name of its interpreter in a command or after `#!`. */
  readonly interpreter?: string;
  readonly flags: readonly string[];
  /** Added to the flags for a build as CodinGame's, if showdown.json asks for that. */
  readonly siteFlags?: readonly string[];
  /** Added to the flags for a build that says where it crashes. */
  readonly debugFlags?: readonly string[];
  /** Starts the bot, and says on standard error when the runtime is up. */
  readonly launcher?: readonly string[];
  /** Its runtime says that it is up, though `run` has no launcher. */
  readonly signalsReady?: boolean;
  readonly builder?: BuilderName;
  readonly tracing?: Tracing;
  readonly env?: Readonly<Record<string, string>>;
  /** From showdown.json, in place of the builder. */
  readonly build?: readonly string[];
  readonly run: readonly string[];
}

const INTERPRETED = ['{tool}', '{flags}', '{launcher}', '{file}'];

const NODE = {
  dialect: 'javascript',
  manifest: '(package|[jt]sconfig)\\.json',
  tools: [[process.execPath]],
  install: 'Get it from https://nodejs.org.',
  flags: [],
  launcher: ['--require', '{launchers}/node.cjs'],
  tracing: 'launcher',
  run: INTERPRETED,
} as const;

export const BINARY = process.platform === 'win32' ? 'bot.exe' : 'bot';
const NATIVE = [`{out}/${BINARY}`];

// Without safepoints in its counted loops, a bot that hangs in one cannot say where it is.
const JVM = [
  'java',
  '-XX:+UseSerialGC',
  '-XX:-UsePerfData',
  '-XX:+UseCountedLoopSafepoints',
  '-XX:LoopStripMiningIter=1000',
  '-Dfile.encoding=UTF-8',
  '-cp',
];

const JVM_MANIFEST = 'pom\\.xml|build\\.gradle(\\.kts)?';

/** MinGW has no sanitizers. media/launchers/unbuffered.c stands in. */
const CRASH_FLAGS =
  process.platform === 'win32'
    ? ['-DSHOWDOWN_IMAGE_BASE=0x400000', '-Wl,--image-base,0x400000']
    : ['-fsanitize=address,return'];

const C_FAMILY = {
  dialect: 'c',
  install:
    'Install build-essential on Linux, the Xcode command line tools on macOS, or MinGW-w64 on Windows.',
  debugFlags: ['-O0', '-g', '-fno-omit-frame-pointer', ...CRASH_FLAGS],
  manifest: 'CMakeLists\\.txt|Makefile',
  builder: 'c',
  run: NATIVE,
} as const;

export const LANGUAGES: readonly Language[] = [
  {
    ...NODE,
    id: 'javascript',
    title: 'JavaScript',
    extensions: ['.js', '.mjs', '.cjs'],
    aliases: ['js', 'node'],
    interpreter: 'node(js)?',
  },
  {
    ...NODE,
    id: 'typescript',
    title: 'TypeScript',
    extensions: ['.ts', '.mts', '.cts'],
    aliases: ['ts'],
    builder: 'typescript',
    run: ['{tool}', '{flags}', '{launcher}', '{launchers}/typescript.cjs', '{out}/modules.json', '{file}'],
  },
  {
    id: 'python',
    title: 'Python',
    extensions: ['.py'],
    aliases: ['py', 'python3'],
    manifest: 'pyproject\\.toml|setup\\.py|requirements\\.txt',
    dialect: 'python',
    tools: [['python3'], ['python'], ['py', '-3']],
    probe: [
      '-S',
      '-c',
      'import sys; assert sys.version_info >= (3,); sys.stdout.buffer.write(sys.executable.encode())',
    ],
    install:
      'Get Python 3 from https://www.python.org/downloads, or name yours in the setting showdown.pythonPath or the variable SHOWDOWN_PYTHON.',
    interpreter: String.raw`(python|pypy)[\d.]*|py`,
    flags: [],
    tracing: 'python',
    run: INTERPRETED,
  },
  {
    id: 'bash',
    title: 'Bash',
    extensions: ['.sh', '.bash'],
    dialect: 'shell',
    tools: [['bash']],
    install: 'On Windows, Git for Windows has it: https://git-scm.com.',
    interpreter: '(ba)?sh',
    flags: [],
    aliases: ['sh', 'shell'],
    tracing: 'shell',
    run: INTERPRETED,
  },
  {
    id: 'ruby',
    title: 'Ruby',
    extensions: ['.rb'],
    dialect: 'ruby',
    tools: [['ruby']],
    install: 'Get it from https://www.ruby-lang.org.',
    interpreter: 'ruby',
    flags: [],
    launcher: ['-r', '{launchers}/ruby.rb'],
    run: INTERPRETED,
  },
  {
    ...C_FAMILY,
    id: 'c',
    title: 'C',
    extensions: ['.c'],
    tools: [['gcc'], ['clang'], ['cc']],
    flags: ['-O2', '-std=gnu17', '-pthread', '-lm'],
  },
  {
    ...C_FAMILY,
    id: 'cpp',
    title: 'C++',
    extensions: ['.cpp', '.cc', '.cxx'],
    tools: [['g++'], ['clang++'], ['c++']],
    flags: ['-O2', '-std=gnu++20', '-pthread'],
  },
  {
    id: 'rust',
    title: 'Rust',
    extensions: ['.rs'],
    dialect: 'rust',
    tools: [['rustc']],
    version: ['--version'],
    install: 'Get it from https://rustup.rs.',
    flags: ['-O', '--edition=2021', '-Cdebuginfo=1'],
    env: { RUST_BACKTRACE: '1' },
    manifest: 'Cargo\\.toml',
    builder: 'rust',
    run: NATIVE,
  },
  {
    id: 'go',
    title: 'Go',
    extensions: ['.go'],
    dialect: 'go',
    tools: [['go']],
    version: ['version'],
    install: 'Get it from https://go.dev/dl.',
    flags: [],
    aliases: ['golang'],
    manifest: 'go\\.mod',
    builder: 'go',
    run: NATIVE,
  },
  {
    id: 'java',
    title: 'Java',
    extensions: ['.java'],
    dialect: 'java',
    tools: [['javac']],
    install: 'Install a JDK, such as the one from https://adoptium.net.',
    flags: ['-g'],
    launcher: ['ShowdownLauncher'],
    manifest: JVM_MANIFEST,
    builder: 'java',
    tracing: 'launcher',
    run: [...JVM, '{out}', '{launcher}', '{main}'],
  },
  {
    id: 'kotlin',
    title: 'Kotlin',
    aliases: ['kt'],
    extensions: ['.kt'],
    dialect: 'kotlin',
    tools: [['kotlinc']],
    install: 'Get the compiler from https://kotlinlang.org, and a JDK from https://adoptium.net.',
    flags: [],
    launcher: ['ShowdownLauncher'],
    manifest: JVM_MANIFEST,
    builder: 'kotlin',
    tracing: 'launcher',
    run: [...JVM, `{out}${delimiter}{out}/bot.jar`, '{launcher}', '{out}/bot.jar'],
  },
  {
    id: 'csharp',
    title: 'C#',
    aliases: ['cs'],
    extensions: ['.cs'],
    dialect: 'csharp',
    tools: [['dotnet']],
    version: ['--list-sdks'],
    install: 'Get the .NET SDK, 8 or later, from https://dotnet.microsoft.com.',
    flags: [],
    // With diagnostics on, every start would leave pipes in the temporary folder.
    env: { DOTNET_ROLL_FORWARD: 'Major', DOTNET_EnableDiagnostics: '0' },
    manifest: '.+\\.(csproj|slnx?)',
    builder: 'dotnet',
    signalsReady: true,
    run: ['{tool}', '{out}/bin/{main}'],
  },
];

export function languageOfPath(languages: readonly Language[], path: string): Language | undefined {
  const extension = extname(path).toLowerCase();
  return languages.find(({ extensions }) => extensions.includes(extension));
}

/** The language that someone means by this name, in any case. */
export function languageCalled(name: string): Language | undefined {
  const wanted = name.toLowerCase();
  return LANGUAGES.find(({ id, title, aliases = [] }) =>
    [id, title.toLowerCase(), ...aliases].includes(wanted),
  );
}

export function isManifestOf({ manifest }: Language, path: string): boolean {
  return manifest !== undefined && new RegExp(`^(?:${manifest})$`).test(basename(path));
}

export function interprets({ interpreter }: Language, program: string): boolean {
  return (
    interpreter !== undefined && new RegExp(`^(?:${interpreter})(?:\\.exe)?$`, 'i').test(basename(program))
  );
}

/** Fills in a word list. A word that is only a placeholder may become any number of words. */
export function expand(
  words: readonly string[],
  values: Readonly<Record<string, readonly string[]>>,
): string[] {
  const lookUp = (name: string): readonly string[] | undefined =>
    Object.hasOwn(values, name) ? values[name] : undefined;
  return words.flatMap(
    (word) =>
      lookUp(/^\{(\w+)\}$/.exec(word)?.[1] ?? '') ??
      word.replace(/\{(\w+)\}/g, (whole, name: string) => lookUp(name)?.join(' ') ?? whole),
  );
}
