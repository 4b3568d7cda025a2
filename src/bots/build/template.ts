// A `build` from showdown.json. Its tool says nothing of what it read, so whatever it could have read is watched.
import { dirname, resolve } from 'node:path';
import { isFolder } from '../../storage/files';
import { shippedPath } from '../../storage/places';
import { looksLikeProgram } from '../find/program-file';
import { expand } from '../languages';
import { captures } from '../languages/dialect';
import { DIALECTS } from '../languages/dialects';
import { toolchainOf } from '../languages/toolchains';
import { filesNamed, valuesIn } from '../source/named-files';
import { isOwnFile } from '../source/own-files';
import { filesBelow } from '../source/project';
import { readSources, SourceFile } from '../source/source-file';
import { hashOfFile } from './cache';
import type { Job } from './job';
import { type Built, isLitter } from './tracked';

export async function buildByTemplate(job: Job): Promise<Built> {
  const { language, source, tool, flags, extraFlags } = job.compilation;
  const cwd = dirname(job.file);
  const files = readSources(source);
  const words = expand(language.build!, {
    tool,
    flags: [...flags, ...extraFlags],
    file: [job.file],
    sources: DIALECTS[source.dialect].units?.(files) ?? [job.file],
    out: [job.out],
    launchers: [shippedPath('media', 'launchers')],
  });
  await job.run(words);
  const given = words.slice(1).filter((word) => !word.includes(job.out));
  const named = filesNamed(valuesIn(given), [cwd]).filter((path) => isOwnFile(job.file, path));
  const folders = given
    .map((word) => resolve(cwd, word.replace(/^-[IL]|^-[\w-]+=/, '')))
    .filter((path) => isFolder(path) && isOwnFile(job.file, path));
  const nearby = [cwd, ...folders].flatMap((folder) => filesBelow(folder)).filter((path) => !isLitter(path));
  const scripts = named
    .filter(looksLikeProgram)
    .flatMap((path) => SourceFile.read(path, 'generic')?.text ?? []);
  return {
    inputs: [...files.map(({ path }) => path), ...named],
    watched: [cwd, ...nearby.map((path) => dirname(path))],
    dated: nearby,
    variables: [...words, ...scripts].flatMap((text) => captures(text, /\$[{(]?([A-Za-z_]\w*)/g)),
    generated: filesBelow(job.out).map(hashOfFile),
    values: toolchainOf(language).valuesOf?.(job, files),
  };
}
