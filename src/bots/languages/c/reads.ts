// Sorts what a C or C++ compiler has read into the user's files and the installed ones.
import { delimiter, dirname, join, relative, resolve } from 'node:path';
import { isFile, isInside, statOf } from '../../../storage/files';
import type { Job } from '../../build/job';
import type { Built, Variables } from '../../build/tracked';
import { filesNamed } from '../../source/named-files';
import { isOwnFile } from '../../source/own-files';
import { SourceFile } from '../../source/source-file';
import { captures } from '../dialect';

/** They add the user's own folders to the compiler's. */
const NO_SEARCH_VARIABLES = {
  CPATH: null,
  C_INCLUDE_PATH: null,
  CPLUS_INCLUDE_PATH: null,
  LIBRARY_PATH: null,
};

async function headerFolders(job: Job, flags: readonly string[], env?: Variables): Promise<string[]> {
  const { tool, language } = job.compilation;
  const kind = language.id === 'c' ? 'c' : 'c++';
  const { stderr } = await job.attempt([...tool, ...flags, '-x', kind, '-E', '-v', '-'], { env });
  const found = /search starts here:([^]*)End of search list/.exec(stderr)?.[1] ?? '';
  const missing = captures(stderr, /^ignoring nonexistent directory "(.*)"/gm);
  return [...missing, ...captures(found, /^ (.*?)(?: \(framework directory\))?\r?$/gm)].map((folder) =>
    resolve(dirname(job.file), folder),
  );
}

async function libraryFolders(job: Job): Promise<string[]> {
  const { stdout } = await job.attempt([...job.compilation.tool, '-print-search-dirs'], {
    env: NO_SEARCH_VARIABLES,
  });
  const list = /^libraries: =?(.*)/m.exec(stdout)?.[1] ?? '';
  return list.split(delimiter).flatMap((folder) => (folder === '' ? [] : resolve(folder)));
}

/** Where a new header would be found in place of one of these. A missing folder stands for all that could be in it. */
function hidingPlaces(
  headers: readonly string[],
  homes: readonly string[],
  folders: readonly string[],
): string[] {
  const names = headers.flatMap((header) =>
    homes.filter((home) => isInside(home, header)).map((home) => relative(home, header)),
  );
  return folders.flatMap((folder) =>
    names.map((name) => {
      let path = join(folder, name);
      while (!statOf(dirname(path)) && dirname(path) !== path) path = dirname(path);
      return path;
    }),
  );
}

/** The files that the linker lists when it is given `-t`. A member of an archive is in brackets. */
export function linkedFiles(output: string, cwd: string): string[] {
  const names = output.split(/\r?\n/).flatMap((line) => line.split(/[()]/).concat(line));
  return names.map((name) => resolve(cwd, name)).filter(isFile);
}

/** `flags` are those that may add to the folders which are searched. */
export async function sortReads(
  job: Job,
  reads: readonly string[],
  flags: readonly string[],
): Promise<Required<Pick<Built, 'inputs' | 'dated' | 'variables'>>> {
  const [searched, usual, libraries] = await Promise.all([
    headerFolders(job, flags),
    headerFolders(job, [], NO_SEARCH_VARIABLES),
    libraryFolders(job),
  ]);
  const isOwn = (path: string): boolean => isOwnFile(job.file, path, [...usual, ...libraries]);
  const read = [...new Set(reads)].filter((path) => !isInside(job.out, path));
  const own = read.filter(isOwn);
  const beside = [...new Set(own.map((path) => dirname(path)))];

  const sources = own.flatMap((path) => SourceFile.read(path, 'c') ?? []);
  // The assembler reads a file for `.incbin`, and the preprocessor only looks for one for `__has_include`. Neither says so.
  const embedded = sources
    .filter(({ code }) => /incbin/i.test(code))
    .flatMap(({ code }) => code.split(/\\?"/));
  const sought = sources.flatMap(({ code }) => captures(code, /__has_include\s*\(\s*["<]([^">]+)/g));
  const ownSearched = searched.filter(isOwn);
  const leadsToOwn = (name: string): boolean => {
    const value = job.compilation.variables?.[name] ?? process.env[name] ?? '';
    const folders = value.split(delimiter).filter(Boolean);
    return folders.some((folder) => own.some((path) => isInside(resolve(dirname(job.file), folder), path)));
  };
  return {
    inputs: [
      ...own,
      ...filesNamed([...embedded, ...sought], [dirname(job.file), ...beside, ...ownSearched]).filter(isOwn),
    ],
    variables: Object.keys(NO_SEARCH_VARIABLES).filter(leadsToOwn),
    dated: [
      ...read.filter((path) => !isOwn(path)),
      ...[
        ...hidingPlaces(read, searched, ownSearched),
        ...hidingPlaces(own, searched, beside),
        ...[...beside, ...ownSearched].flatMap((folder) => sought.map((name) => join(folder, name))),
      ].filter((path) => !statOf(path)),
    ],
  };
}
