import { UserError } from '../../../core/result';
import type { Toolchain } from '../toolchain';
import { buildGo } from './build';
import { bundleGo } from './bundle';

export const goToolchain: Toolchain = {
  build: buildGo,
  bundle: bundleGo,
  sampler: {
    compiled: {
      check({ compilation }) {
        if (!compilation?.language.purposes?.sample)
          throw new UserError('A Go bot can be sampled only if Showdown builds it.');
      },
    },
  },
};
