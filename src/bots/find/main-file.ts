// The file that a project's bot starts from.
import { basename, dirname, join, parse, relative, resolve } from 'node:path';
import { parseJson } from '../../core/json';
import { UserError } from '../../core/result';
import { listOf, printable } from '../../core/text';
import { isBundle } from '../../storage/bundle-mark';
import { filesIn, isFile, isFolder, readText } from '../../storage/files';
import { isManifestOf, languageOfPath } from '../languages';
import { DIALECTS } from '../languages/dialects';
import type { Language } from '../languages/language';
import { filesBelow, likelySources, startsProgram } from '../source/project';
import { printStatements } from '../source/search';
import { MAX_SOURCE_BYTES, readSources, type SourceFile } from '../source/source-file';
import type { Config } from './config';
import { isGameSource } from './games';
import { guessGame, readMarker } from './recognise';

const USUAL_NAMES = /^(?:main|__main__|bot|player|index|program)$/i;
const TOOLING = /^(?:build\.rs|setup\.py|conftest\.py|test_.*|.*[._](?:test|spec|config|d)\.\w+)$/;
const MAX_NAMED = 5;

interface Candidate {
  file: string;
  language: Language;
  files: SourceFile[];
}

export function isProject({ languages }: Config, path: string): boolean {
  return isFolder(path) || (isFile(path) && languages.some((language) => isManifestOf(language, path)));
}

function candidatesIn(folder: string, languages: readonly Language[]): Candidate[] {
  const all = filesBelow(
    folder,
    languages.flatMap(({ extensions }) => extensions),
  ).flatMap((file) => {
    const language = languageOfPath(languages, file)!;
    const files = TOOLING.test(basename(file)) ? [] : readSources({ file, dialect: language.dialect });
    return startsProgram(files[0]) && !isGameSource(files[0]!) ? { file, language, files } : [];
  });
  const leadsTo = ({ files }: Candidate, { file }: Candidate): boolean =>
    files.some(({ path }) => path === file);
  return all.filter((one) => !all.some((other) => leadsTo(other, one) && !leadsTo(one, other)));
}

function mainOfPackage(folder: string): string | undefined {
  const path = join(folder, 'package.json');
  const { main } = ((isFile(path) && parseJson(readText(path, MAX_SOURCE_BYTES))) || {}) as {
    main?: unknown;
  };
  return typeof main === 'string' ? resolve(folder, main) : undefined;
}

/** For a folder or a manifest. Undefined if it has no program, and refused if it is not clear which is meant. */
export function mainFileOf(config: Config, path: string): string | undefined {
  const folder = isFolder(path) ? path : dirname(path);
  const manifests = folder === path ? filesIn(folder) : [path];
  const ofProject = config.languages.filter((language) =>
    manifests.some((one) => isManifestOf(language, one)),
  );
  const inProject = candidatesIn(folder, ofProject);
  let left = inProject.length > 0 || folder !== path ? inProject : candidatesIn(folder, config.languages);
  const sourcesOf = ({ file, language }: Candidate): SourceFile[] =>
    likelySources({ file, dialect: language.dialect }, language);
  const clues: ((one: Candidate) => unknown)[] = [
    ({ file }) => !isBundle(file),
    ({ files }) => ofProject.length > 0 && readMarker(files[0]!, config).game,
    ({ file }) => file === mainOfPackage(folder),
    (one) => DIALECTS[one.language.dialect].main ?? printStatements(sourcesOf(one)).length > 0,
    (one) => ofProject.length > 0 && guessGame(sourcesOf(one)).game,
    // Of several programs, a name says which is meant only at the top of one project.
    ({ file }) =>
      [folder, join(folder, 'src')].includes(dirname(file)) &&
      (ofProject.length > 0 ? USUAL_NAMES : /^_*main_*$/i).test(parse(file).name),
  ];
  for (const clue of clues) if (left.length > 1 && left.some(clue)) left = left.filter(clue);
  if (left.length <= 1) return left[0]?.file;
  const names = left.slice(0, MAX_NAMED).map(({ file }) => relative(folder, file));
  if (left.length > MAX_NAMED) names.push('more');
  throw new UserError(
    printable(
      `Cannot start the bot ${folder}: it is a folder with more than one bot: ${listOf(names, 'and')}. Name the file that is meant.`,
    ),
  );
}
