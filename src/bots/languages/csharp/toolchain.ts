import type { Toolchain } from '../toolchain';
import { buildDotnet } from './build';
import { bundleCSharp } from './bundle';

export const csharpToolchain: Toolchain = { build: buildDotnet, bundle: bundleCSharp };
