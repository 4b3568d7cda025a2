// The compilers of Java, Kotlin and C# find no source by themselves, and must be handed every one.
import { basename, dirname } from 'node:path';
import { DIALECTS } from '../languages/dialects';
import { filesBelow, foldersUp, startsProgram } from '../source/project';
import { readSources, SourceFile } from '../source/source-file';
import { BuildFailure } from './failure';
import type { Job, Outcome } from './job';
import type { Built } from './tracked';

const packageIn = ({ dialect, code }: SourceFile): string[] => DIALECTS[dialect].packageOf?.(code) ?? [];

/** `first`, and whichever of `others` declare a name that those use and do not declare themselves. */
function byNames(first: readonly SourceFile[], others: readonly SourceFile[]): SourceFile[] {
  const declaredIn = (file: SourceFile): string[] => DIALECTS[file.dialect].declares!(file.skeleton());
  const declarations = others.map((file) => ({ file, names: declaredIn(file) }));
  const chosen = [...first];
  const declared = new Set(chosen.flatMap(declaredIn));
  for (const user of chosen) {
    // Strings count, as code may be interpolated in them.
    const used = new Set(user.code.match(/[\p{L}\p{N}_]+/gu));
    for (const { file, names } of declarations) {
      if (chosen.some(({ path }) => path === file.path)) continue;
      const isPart = /\bpartial\b/.test(file.code);
      const prefix = packageIn(file)
        .map((part) => `${part}.`)
        .join('');
      const isMeant = (name: string): boolean =>
        used.has(name) &&
        (isPart || !declared.has(name) || (prefix !== '' && user.code.includes(prefix + name)));
      if (!names.some(isMeant)) continue;
      chosen.push(file);
      for (const name of names) declared.add(name);
    }
  }
  return chosen;
}

/**
 * Tries the sources that the bot is likeliest to have, and then fewer: the folder may hold other people's work. The
 * first that compile are its own.
 */
export async function compileUnits(
  job: Job,
  compile: (files: readonly SourceFile[]) => Promise<Outcome>,
): Promise<{ files: SourceFile[]; built: Built }> {
  const { source, language } = job.compilation;
  const known = readSources(source);
  const above = foldersUp(dirname(job.file), Infinity);
  const layout = above.find((folder) => /[\\/]src[\\/]main[\\/]\w+$/.test(folder));
  const parts = packageIn(known[0]!);
  const isInPackage =
    above
      .slice(0, parts.length)
      .map((folder) => basename(folder))
      .reverse()
      .join() === parts.join();
  const root = layout ?? (isInPackage ? above[parts.length] : undefined) ?? above[0]!;
  const helpers = filesBelow(root, language.extensions)
    .flatMap((path) => (path === job.file ? [] : (SourceFile.read(path, source.dialect) ?? [])))
    .filter((file) => !startsProgram(file));
  const whole = [...known, ...helpers.filter((file) => !known.some(({ path }) => path === file.path))];
  const choices = [...(layout ? [whole] : []), byNames(known, helpers), known];

  let failure: Error | undefined;
  for (const [index, files] of choices.entries()) {
    if (files.length === choices[index - 1]?.length) continue;
    const outcome = await compile(files);
    if (outcome.ok) {
      const inputs = files.map(({ path }) => path);
      const paths = helpers.map(({ path }) => path);
      const watched = [root, ...paths, ...paths.map((path) => dirname(path))];
      return { files, built: { inputs, watched } };
    }
    const error = job.failure(outcome);
    failure ??= error;
    if (!(error instanceof BuildFailure)) throw error;
    if (
      error.errors.every(({ location }) => location.file === job.file) &&
      !/duplicate|redeclar|already|conflict/i.test(outcome.stderr + outcome.stdout)
    )
      break;
  }
  throw failure!;
}
