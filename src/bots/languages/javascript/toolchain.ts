import { isBundle } from '../../../storage/bundle-mark';
import { readSources } from '../../source/source-file';
import type { Toolchain } from '../toolchain';
import { buildTypeScript } from './build';
import { bundleJavaScript } from './bundle';
import { needsBundler } from './dialect';
import { JAVASCRIPT, TYPESCRIPT } from './language';

export const nodeToolchain: Toolchain = {
  build: ({ file, out }) => buildTypeScript(file, out),
  bundle: bundleJavaScript,
  sampler: { writesAtEnd: true },

  /** JavaScript that only a bundler could run is built as TypeScript is. */
  arrange({ language }, source) {
    const isForBundler =
      language.run === JAVASCRIPT.run && !isBundle(source.file) && readSources(source).some(needsBundler);
    return isForBundler ? { language: { ...language, isBuilt: true, run: TYPESCRIPT.run } } : {};
  },
};
