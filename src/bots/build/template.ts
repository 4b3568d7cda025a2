// A `build` from showdown.json. Its tool says nothing of what it read, so whatever it could have read is watched.
import { dirname, resolve } from 'node:path';
import { isFile } from '../../storage/files';
import { shippedPath } from '../../storage/places';
import { DIALECTS } from '../languages/dialects';
import { expand } from '../languages';
import { filesBelow } from '../source/project';
import { readSources } from '../source/source-file';
import type { Job } from './job';
import type { Built } from './tracked';
import { javaMainOf } from '../languages/java/build';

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
  const named = words.slice(1).map((word) => resolve(cwd, word));
  return {
    inputs: [
      ...files.map(({ path }) => path),
      ...named.filter((path) => isFile(path) && !path.startsWith(job.out)),
    ],
    watched: [cwd, ...filesBelow(cwd, language.extensions)],
    values: language.builder === 'java' ? { main: [javaMainOf(job, files)] } : {},
  };
}
