// Go: all the user's packages as one. media/bundlers/bundler.go asks the type checker what each name means.
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { realPath } from '../../../storage/files';
import { readAnswer } from '../../bundle/answer';
import type { Merged, Project } from '../../bundle/bundler';
import { nearest } from '../../source/project';
import { BINARY } from '../language';

/** What `go list` says. */
interface Package {
  ImportPath: string;
  Dir: string;
  Standard?: boolean;
  Export?: string;
  GoFiles?: string[];
  ImportMap?: Record<string, string>;
  Module?: { GoVersion?: string };
}

const FIRST_WITH_FRESH_LOOPS = 22;
/** Whatever the user has set for a bot, our own program is built plainly. */
const PLAIN = { GO111MODULE: 'off', GOFLAGS: '', GOOS: '', GOARCH: '', CGO_ENABLED: '0' };

/** Each after those that it imports, so the program is last. */
async function packagesOf(project: Project): Promise<Package[]> {
  const { file, tool, language, extraFlags, build } = project.facts;
  const cwd = dirname(file);
  // In the order in which the compiler had them, which is that of their variables' first values.
  const files = Object.keys(build!.inputs).filter(
    (path) => realPath(dirname(path)) === realPath(cwd) && path.endsWith('.go'),
  );
  const words = [
    ...tool,
    'list',
    '-buildvcs=false',
    ...language.flags,
    ...extraFlags,
    '-deps',
    '-export',
    '-json',
  ];
  const env = nearest(cwd, 'go.mod') === undefined ? { GO111MODULE: 'off' } : undefined;
  const listed = await project.run([...words, ...files.map((path) => `./${basename(path)}`)], { env });
  return JSON.parse(`[${listed.replace(/^\}\r?\n\{/gm, '},{')}]`) as Package[];
}

export async function bundleGo(project: Project): Promise<Merged> {
  const { file, tool, scratch, build } = project.facts;
  const inputs = new Map(Object.keys(build!.inputs).map((path) => [realPath(path), path]));
  for (const path of inputs.values())
    if (/\.(?:c|cc|cpp|cxx|s|syso)$/i.test(path))
      project.stop(`${project.nameOf(path)} cannot be brought in: it is not in Go.`);
  const all = await packagesOf(project);
  const pathsOf = ({ Dir, GoFiles = [] }: Package): string[] =>
    GoFiles.flatMap((name) => inputs.get(realPath(join(Dir, name))) ?? []);
  const own = all.filter((one) => pathsOf(one).length > 0);
  for (const { ImportPath } of all.filter((one) => !one.Standard && !own.includes(one)))
    project.lacks(`the package ${ImportPath}`, { file, line: 1 }, '');
  if (all.some((one) => !one.Standard && 'CgoFiles' in one))
    project.stop('It uses cgo, which cannot be brought in.');
  if (project.obstacles.size > 0) return { text: '', shrink: () => '' };

  const module = nearest(dirname(file), 'go.mod');
  const usual = module && /^go (\S+)/m.exec(project.read(module))?.[1];
  project.files.clear();
  const packages = own.map((one) => ({
    path: one.ImportPath,
    sources: pathsOf(one).map((path) => ({ path, text: project.read(path) })),
    aliases: one.ImportMap,
    hasFreshLoops: Number((one.Module?.GoVersion ?? usual)?.split('.')[1]) >= FIRST_WITH_FRESH_LOOPS,
  }));
  const exports = Object.fromEntries(
    all.filter(({ Standard }) => Standard).map((one) => [one.ImportPath, one.Export]),
  );
  await writeFile(join(scratch, 'packages.json'), JSON.stringify({ packages, exports }));
  // It can read only what its own version of Go has compiled, and a project may ask for another than the usual one.
  const [root = '', version = ''] = (await project.run([...tool, 'env', 'GOROOT', 'GOVERSION'])).split(
    /\r?\n/,
  );
  const helper = await project.helper('bundler.go', version, (cwd) =>
    project.run([join(root, 'bin', 'go'), 'build', '-o', BINARY, 'bundler.go'], { cwd, env: PLAIN }),
  );
  await project.run([join(helper, BINARY)], { cwd: scratch });
  return readAnswer(project);
}
