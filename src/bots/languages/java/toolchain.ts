import type { Toolchain } from '../toolchain';
import { buildJava, javaMainOf } from './build';
import { bundleJava } from './bundle';

export const javaToolchain: Toolchain = {
  sampler: {},
  build: buildJava,
  valuesOf: (job, files) => ({ main: [javaMainOf(job, files)] }),
  bundle: bundleJava,
};
