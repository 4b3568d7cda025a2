import { bashToolchain } from './bash/toolchain';
import { cToolchain } from './c/toolchain';
import { csharpToolchain } from './csharp/toolchain';
import { goToolchain } from './go/toolchain';
import { javaToolchain } from './java/toolchain';
import { nodeToolchain } from './javascript/toolchain';
import { kotlinToolchain } from './kotlin/toolchain';
import type { Language } from './language';
import { pythonToolchain } from './python/toolchain';
import { rubyToolchain } from './ruby/toolchain';
import { rustToolchain } from './rust/toolchain';
import type { Toolchain } from './toolchain';

const TOOLCHAINS = new Map<string, Toolchain>([
  ['javascript', nodeToolchain],
  ['typescript', nodeToolchain],
  ['python', pythonToolchain],
  ['bash', bashToolchain],
  ['ruby', rubyToolchain],
  ['c', cToolchain],
  ['cpp', cToolchain],
  ['rust', rustToolchain],
  ['go', goToolchain],
  ['java', javaToolchain],
  ['kotlin', kotlinToolchain],
  ['csharp', csharpToolchain],
]);

export function toolchainOf({ id }: Language): Toolchain {
  return TOOLCHAINS.get(id) ?? {};
}
