import { nativeSampler } from '../../sample/native';
import type { Toolchain } from '../toolchain';
import { buildC } from './build';
import { bundleC } from './bundle';

export const cToolchain: Toolchain = { build: buildC, bundle: bundleC, sampler: nativeSampler };
