// Java: the classes without their packages. media/bundlers/ShowdownBundler.java asks the compiler what each name means.
import { realpathSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { readText } from '../../../storage/files';
import { findProgram } from '../../build/tools';
import { MAX_INPUT_BYTES } from '../../build/tracked';
import type { Merged, Project } from '../../bundle/bundler';
import { squeezed } from '../../bundle/squeeze';
import type { Token } from '../../source/source-file';

const HELPER = 'ShowdownBundler';
const TOKEN =
  /(\/\/.*|\/\*[^]*?\*\/)|"""(?:[^\\]|\\[^])*?"""|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\.?\d[\w.]*|[\w$\\\x80-\uffff]+|\S/g;

function tokensOf(text: string): Token[] {
  return [...text.matchAll(TOKEN)].flatMap(({ 0: word, 1: comment, index }) =>
    comment ? [] : { start: index, text: word },
  );
}

export async function bundleJava(project: Project): Promise<Merged> {
  const { file, language, tool, scratch } = project.facts;
  const build = project.facts.build!;
  const javac = realpathSync(tool[0]!);
  const helper = await project.helper(`${HELPER}.java`, javac, (cwd) =>
    project.run([...tool, '-J-XX:TieredStopAtLevel=1', `${HELPER}.java`], { cwd }),
  );

  const inputs = Object.keys(build.inputs).filter(
    (path) => !/^(?:module|package)-info\.java$/.test(basename(path)),
  );
  const sources = inputs.filter((path) => path === file || /\.java$/i.test(path));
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
  const text = readText(join(scratch, 'bundle.txt'), MAX_INPUT_BYTES);
  const words = new Set(tokensOf(text).map((token) => token.text));
  for (const [, kind, value = '', line, rest = ''] of said.matchAll(/^(\w+) (\S+)(?: (\d+) (.*))?/gm)) {
    const place = { file: sources[Number(value)]!, line: Number(line) };
    if (kind === 'file') project.files.add(place.file);
    if (kind === 'library') project.leaveOut(`The package ${value}`);
    if (
      kind === 'renamed' &&
      ['getSimpleName', 'getName'].some((word) => words.has(word)) &&
      words.has('getClass')
    )
      project.warn(`A class is now called ${value}, which shows if the bot asks for its name.`);
    if (kind === 'stop') project.stopAt(place, rest.trim());
  }
  for (const path of inputs.filter((one) => !sources.includes(one)))
    if (words.has('getResource') || words.has('getResourceAsStream'))
      project.stop(`The resource ${project.nameOf(path)} cannot be brought in.`);
    else project.warn(`The resource ${project.nameOf(path)} is left out.`);
  return { text, shrink: () => squeezed(text, tokensOf(text)) };
}
