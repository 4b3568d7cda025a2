import { nativeSampler } from '../../sample/native';
import type { Toolchain } from '../toolchain';
import { buildRust } from './build';
import { bundleRust } from './bundle';

export const rustToolchain: Toolchain = { build: buildRust, bundle: bundleRust, sampler: nativeSampler };
