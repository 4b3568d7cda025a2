// Sources for the JVM are compiled from copies, since in a plain locale a JVM opens only ASCII names.
import { readdirSync } from 'node:fs';
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isFolder, statOf } from '../../../storage/files';
import { shippedPath } from '../../../storage/places';
import type { Job, Outcome } from '../../build/job';
import type { Built } from '../../build/tracked';
import { compileUnits } from '../../build/units';
import { foldersUp } from '../../source/project';
import type { SourceFile } from '../../source/source-file';
import { compiledName, mainClassesOf } from './dialect';

const PUBLIC_TYPE = /\bpublic(?=(?:\s+(?:final|abstract))*\s+(?:class|interface|enum|record)\s)/g;
export const JAVAC = ['-J-Duser.language=en', '-J-XX:TieredStopAtLevel=1', '-encoding', 'UTF-8', '-d', '.'];

export const LAUNCHER = shippedPath('media', 'launchers', 'ShowdownLauncher.java');

/** Java wants a public class in the file of its name, so the first file's copy has none. */
function withoutPublic(file: SourceFile): string {
  let { text } = file;
  for (const { index } of file.skeleton().matchAll(PUBLIC_TYPE))
    text = text.slice(0, index) + ' '.repeat('public'.length) + text.slice(index + 'public'.length);
  return text;
}

export async function compileCopies(
  job: Job,
  words: readonly string[],
  files: readonly SourceFile[],
): Promise<Outcome> {
  const copies = new Map<string, SourceFile>();
  const units = files.map((file, index) => join('sources', String(index), compiledName(file.path)));
  for (const [index, file] of files.entries()) {
    const copy = join(job.out, units[index]!);
    await mkdir(dirname(copy), { recursive: true });
    await writeFile(copy, index === 0 && file.dialect === 'java' ? withoutPublic(file) : file.text);
    copies.set(copy, file);
  }
  try {
    return await job.attempt([...words, ...units], { cwd: job.out, copies });
  } finally {
    await rm(join(job.out, 'sources'), { recursive: true, force: true });
  }
}

/** Maven's and Gradle's layout keeps them beside the sources' folder. They go on the class path. */
export async function withResources(job: Job, built: Built): Promise<Built> {
  const main = foldersUp(dirname(job.file), Infinity).find((folder) => /[\\/]src[\\/]main$/.test(folder));
  const folder = main && join(main, 'resources');
  if (!folder) return built;
  const files = isFolder(folder)
    ? readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name))
    : [];
  if (files.length > 0)
    await cp(folder, job.out, {
      recursive: true,
      dereference: true,
      filter: (path) => statOf(path) !== undefined,
    });
  return {
    ...built,
    inputs: [...built.inputs, ...files],
    watched: [...built.watched!, folder, ...files.filter(isFolder)],
  };
}

/** CodinGame starts `Player`, so that goes before any other class with a `main`, and then the one named as its file. */
export function javaMainOf(job: Job, files: readonly SourceFile[]): string {
  for (const file of files) {
    const stem = basename(compiledName(file.path), '.java');
    const classes = mainClassesOf(file.skeleton(), stem);
    const named = ['Player', stem].flatMap((name) =>
      classes.filter((one) => one.split(/[.$]/).at(-1) === name),
    );
    const [main] = [...named, ...classes];
    if (main) return main;
  }
  throw job.refusal('no class has a main method.');
}

export async function buildJava(job: Job): Promise<Built> {
  const { tool, flags } = job.compilation;
  const words = [...tool, ...JAVAC, ...flags, LAUNCHER];
  const { files, built } = await compileUnits(job, (units) => compileCopies(job, words, units));
  return withResources(job, { ...built, values: { main: [javaMainOf(job, files)] } });
}
