// `go list` says which files a package has under its build constraints, and all that those bring in.
import { basename, dirname, join, resolve } from 'node:path';
import { filesIn, isFile } from '../../../storage/files';
import { BINARY } from '..';
import { MachineTrouble } from '../../run/trouble';
import { foldersUp, nearest, startsProgram } from '../../source/project';
import { isOwnFile, SourceFile } from '../../source/source-file';
import type { Job } from '../../build/job';
import type { Built } from '../../build/tracked';

const KINDS = ['Go', 'Cgo', 'C', 'CXX', 'H', 'S', 'Syso', 'Embed'];
const eachOf = (kinds: readonly string[]): string =>
  kinds.map((kind) => `{{range .${kind}Files}}{{$.Dir}}/{{.}}\n{{end}}`).join('');
const ALL_FILES = `{{if not .Standard}}${eachOf(KINDS)}{{with .Module}}{{.GoMod}}\n{{end}}{{end}}`;
const OFFLINE = /^.*(?:dial tcp|module lookup disabled|proxyconnect).*/m;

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
  await go('build', '-o', join(job.out, BINARY), ...what);
  const inputs = (await go('list', '-deps', '-f', ALL_FILES, ...what)).filter(
    (path) => isFile(path) && isOwnFile(job.file, path),
  );
  const folders = [...new Set(inputs.map((path) => dirname(path)))];
  // An edit to a constraint may bring in a file that was left out.
  const others = folders.flatMap(filesIn).filter((path) => path.endsWith('.go') && !rivals.includes(path));
  const settings = foldersUp(cwd).flatMap((folder) =>
    ['go.mod', 'go.sum', 'go.work'].map((name) => join(folder, name)),
  );
  return { inputs, watched: [...folders, ...others, ...settings] };
}
