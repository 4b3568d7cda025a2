// `go list` says which files a package has under its build constraints, and all that those bring in.
import { lstatSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { allFoldersUp, filesIn, isFile, isFolder, pathsIn } from '../../../storage/files';
import { shippedPath } from '../../../storage/places';
import type { Job } from '../../build/job';
import { type Built, isLitter } from '../../build/tracked';
import { MachineTrouble } from '../../run/trouble';
import { isOwnFile } from '../../source/own-files';
import { foldersUp, nearest, startsProgram } from '../../source/project';
import { SourceFile } from '../../source/source-file';
import { BINARY } from '../language';

const KINDS = ['Go', 'Cgo', 'C', 'CXX', 'H', 'S', 'Syso', 'Embed'];
const eachOf = (kinds: readonly string[]): string =>
  kinds.map((kind) => `{{range .${kind}Files}}{{$.Dir}}/{{.}}\n{{end}}`).join('');
const ALL_FILES = `{{if not .Standard}}${eachOf(KINDS)}{{with .Module}}{{.GoMod}}\n{{end}}{{end}}`;
const EMBEDDED = '{{if not .Standard}}{{range .EmbedPatterns}}{{$.Dir}}/{{.}}\n{{end}}{{end}}';
const FLAG_VARIABLES = ['GOFLAGS', 'GOEXPERIMENT', 'CGO_CFLAGS', 'CGO_CXXFLAGS', 'CGO_LDFLAGS'];
const OFFLINE = /^.*(?:dial tcp|module lookup disabled|proxyconnect).*/m;

/** Those in which a new file may fit a pattern of `go:embed`. */
function foldersOfPattern(pattern: string): string[] {
  const below = (folder: string): string[] => [
    folder,
    ...pathsIn(folder)
      .filter((path) => !isLitter(path) && lstatSync(path).isDirectory())
      .flatMap(below),
  ];
  const path = pattern.replace(/(?<=[\\/])all:/, '');
  return isFile(path) ? [] : below(allFoldersUp(path).find(isFolder)!);
}

/** Has the compiler see files of ours beside the bot's, for a build that is sampled or debugged. */
async function addOwnFiles(
  { compilation: { purpose }, out }: Job,
  cwd: string,
): Promise<{ flags: string[]; names: string[] }> {
  if (purpose === undefined) return { flags: [], names: [] };
  const files =
    purpose === 'sample'
      ? ['sampler']
      : ['hold', process.platform === 'linux' ? 'allow-linux' : 'allow-other'];
  // Go initialises a package's files in the order of their names.
  const names = files.map((name) => `./0showdown-${name}.go`);
  const pairs = files.map(
    (name, index) =>
      [resolve(cwd, names[index]!), shippedPath('media', 'launchers', 'native', `${name}.go`)] as const,
  );
  await writeFile(join(out, 'overlay.json'), JSON.stringify({ Replace: Object.fromEntries(pairs) }));
  return { flags: ['-overlay', join(out, 'overlay.json')], names };
}

export async function buildGo(job: Job): Promise<Built> {
  const { tool, flags, extraFlags } = job.compilation;
  const cwd = dirname(job.file);
  const module = nearest(cwd, 'go.mod');
  const go = async (command: string, ...args: string[]): Promise<string[]> => {
    const env = module === undefined ? { GO111MODULE: 'off' } : undefined;
    const outcome = await job.attempt(
      [...tool, command, '-buildvcs=false', ...flags, ...extraFlags, ...args],
      { env },
    );
    const offline = !outcome.ok && OFFLINE.exec(outcome.stderr)?.[0];
    if (offline) throw new MachineTrouble(`Go cannot get the modules of ${job.file}: ${offline.trim()}.`);
    if (!outcome.ok) throw job.failure(outcome);
    return outcome.stdout.split(/\r?\n/).flatMap((line) => (line === '' ? [] : resolve(cwd, line)));
  };

  const own = await go('list', '-e', '-f', eachOf(['Go', 'Cgo']), '.');
  // A file with a `main` of its own is another bot. Only a whole package can have assembly or C.
  const rivals = own.filter(
    (path) => basename(path) !== basename(job.file) && startsProgram(SourceFile.read(path, 'go')),
  );
  const names = own.filter((path) => !rivals.includes(path)).map((path) => basename(path));
  const whole = module !== undefined && rivals.length === 0 && names.includes(basename(job.file));
  const what = whole ? ['.'] : [...new Set([basename(job.file), ...names])].map((name) => `./${name}`);
  const added = await addOwnFiles(job, cwd);
  await go('build', ...added.flags, '-o', join(job.out, BINARY), ...what, ...(whole ? [] : added.names));
  const installed = (await job.run([...tool, 'env', 'GOROOT', 'GOMODCACHE'])).trim().split(/\r?\n/);
  const inputs = (await go('list', '-deps', '-f', ALL_FILES, ...what)).filter(
    (path) => isFile(path) && isOwnFile(job.file, path, installed),
  );
  const folders = [...new Set(inputs.map((path) => dirname(path)))];
  // An edit to a constraint may bring in a file that was left out.
  const others = folders.flatMap(filesIn).filter((path) => path.endsWith('.go') && !rivals.includes(path));
  const settings = foldersUp(cwd).flatMap((folder) =>
    ['go.mod', 'go.sum', 'go.work'].map((name) => join(folder, name)),
  );
  const work = nearest(cwd, 'go.work');
  // A workspace does not load without every member.
  const members = work === undefined ? [] : await go('list', '-m', '-f', '{{.GoMod}}');
  const embedded = await go('list', '-deps', '-f', EMBEDDED, ...what);
  const support = [
    ...settings,
    ...members,
    ...foldersUp(cwd).map((folder) => join(folder, 'vendor', 'modules.txt')),
  ].filter(isFile);
  return {
    inputs,
    watched: [...folders, ...embedded.flatMap(foldersOfPattern), ...others, ...settings],
    support,
    variables: FLAG_VARIABLES,
  };
}
