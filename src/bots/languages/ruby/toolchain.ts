import type { Toolchain } from '../toolchain';

export const rubyToolchain: Toolchain =
  process.platform === 'win32' ? {} : { sampler: { needsSignals: true } };
