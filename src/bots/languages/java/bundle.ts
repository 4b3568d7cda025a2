// Java: the classes without their packages. media/bundlers/ShowdownBundler.java asks the compiler what each name means.
import { realpathSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { readText } from '../../../storage/files';
import { shippedPath } from '../../../storage/places';
import { cachedBuild } from '../../build/cache';
import { findProgram } from '../../build/tools';
import { MAX_INPUT_BYTES } from '../../build/tracked';
import { MAX_SOURCE_BYTES } from '../../source/source-file';
import type { Merged, Project } from '../../bundle/bundler';

const HELPER = 'ShowdownBundler';

export async function bundleJava(project: Project): Promise<Merged> {
  const { file, language, tool, scratch } = project.facts;
  const build = project.facts.build!;
  const javac = realpathSync(tool[0]!);
  const code = readText(shippedPath('media', 'bundlers', `${HELPER}.java`), MAX_SOURCE_BYTES);
  const helper = await cachedBuild([javac, code], async (cwd) => {
    await writeFile(join(cwd, `${HELPER}.java`), code);
    await project.run([...tool, '-J-XX:TieredStopAtLevel=1', `${HELPER}.java`], { cwd });
  });

  const inputs = Object.keys(build.inputs).filter(
    (path) => !/^(?:module|package)-info\.java$/.test(basename(path)),
  );
  const sources = inputs.filter((path) => path === file || /\.java$/i.test(path));
  for (const path of inputs.filter((one) => !sources.includes(one)))
    project.warn(`The resource ${project.nameOf(path)} is left out.`);
  // In a plain locale a JVM opens only ASCII names.
  for (const [index, path] of sources.entries())
    await writeFile(join(scratch, `${index}.txt`), project.read(path));
  const java = findProgram('java', scratch, dirname(javac)) ?? findProgram('java', scratch)!;
  const said = await project.run(
    [
      ...[java, '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-cp', helper, HELPER],
      ...[build.values!.main![0]!, String(sources.length), '-proc:none'],
      ...language.flags.filter((flag) => !flag.startsWith('-J')),
    ],
    { cwd: scratch },
  );
  project.files.clear();
  for (const [, kind, value] of said.matchAll(/^(file|library) (\S+)/gm))
    if (kind === 'file') project.files.add(sources[Number(value)]!);
    else project.leaveOut(`The package ${value!}`);
  const text = readText(join(scratch, 'bundle.txt'), MAX_INPUT_BYTES);
  if (/\bClass\s*\.\s*forName\b/.test(text))
    project.warn('A class that only Class.forName names is left out, and the others lose their packages.');
  return { text };
}
