import { basename, extname } from 'node:path';
import type { DialectName } from './dialects';

/**
 * How to build and start one language. In the word lists, `{tool}`, `{flags}` and `{launcher}` stand for the
 * fields of those names, `{file}` for the source, `{out}` for the build's folder and `{launchers}` for ours.
 */
export interface Language {
  readonly id: string;
  readonly title: string;
  readonly extensions: readonly string[];
  readonly dialect: DialectName;
  /** The commands that may be its compiler or interpreter. The first that works is used. */
  readonly tools: readonly (readonly string[])[];
  /** Arguments with which a tool prints the real program behind it, past any version manager's shim. */
  readonly probe?: readonly string[];
  readonly install: string;
  /** Matches the name of its interpreter in a command or after `#!`. */
  readonly interpreter?: string;
  readonly flags: readonly string[];
  /** Goes before the source file, and says on standard error when the runtime is up. */
  readonly launcher?: readonly string[];
  /** A step of ours that readies the source. */
  readonly prepare?: 'typescript' | 'shell';
  readonly run: readonly string[];
}

const INTERPRETED = ['{tool}', '{flags}', '{launcher}', '{file}'];

const NODE = {
  dialect: 'javascript',
  tools: [[process.execPath]],
  install: 'Get it from https://nodejs.org.',
  flags: [],
  launcher: ['--require', '{launchers}/node.cjs'],
  run: INTERPRETED,
} as const;

export const LANGUAGES: readonly Language[] = [
  {
    ...NODE,
    id: 'javascript',
    title: 'JavaScript',
    extensions: ['.js', '.mjs', '.cjs'],
    interpreter: 'node(js)?',
  },
  {
    ...NODE,
    id: 'typescript',
    title: 'TypeScript',
    extensions: ['.ts', '.mts', '.cts'],
    prepare: 'typescript',
    run: ['{tool}', '{flags}', '{launcher}', '{launchers}/typescript.cjs', '{out}/modules.json', '{file}'],
  },
  {
    id: 'python',
    title: 'Python',
    extensions: ['.py'],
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
    prepare: 'shell',
    run: INTERPRETED,
  },
];

export function languageOfPath(languages: readonly Language[], path: string): Language | undefined {
  const extension = extname(path).toLowerCase();
  return languages.find(({ extensions }) => extensions.includes(extension));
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
