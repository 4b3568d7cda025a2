import type { Job } from '../../build/job';
import type { Built } from '../../build/tracked';
import { compileUnits } from '../../build/units';
import { startsProgram } from '../../source/project';
import { compileCopies, JAVAC, LAUNCHER, withResources } from '../java/build';
import type { Toolchain } from '../toolchain';

async function buildKotlin(job: Job): Promise<Built> {
  const { tool, flags } = job.compilation;
  const words = [
    ...tool,
    '-J-XX:TieredStopAtLevel=1',
    '-nowarn',
    ...flags,
    '-include-runtime',
    '-d',
    'bot.jar',
  ];
  const { files, built } = await compileUnits(job, (units) => compileCopies(job, words, units));
  if (!startsProgram(files[0])) throw job.refusal('it has no main function.');
  await job.run(['javac', ...JAVAC, LAUNCHER], {
    cwd: job.out,
  });
  return withResources(job, built);
}

export const kotlinToolchain: Toolchain = { sampler: {}, build: buildKotlin };
