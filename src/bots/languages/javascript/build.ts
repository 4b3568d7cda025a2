import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { shippedPath } from '../../../storage/places';
import { SourceFile } from '../../source/source-file';
import type * as Compiler from './typescript/compiler';
import { BuildFailure } from '../../build/failure';
import type { Built } from '../../build/tracked';

/** What media/launchers/typescript.cjs reads, as modules.json. */
export type Modules = Compiler.Compiled['modules'];

/** The compiler is large and seldom needed, so it has a bundle of its own. */
export const compilerPath = (): string => shippedPath('dist', 'compiler.js');

export function typeScript(): typeof Compiler {
  return createRequire(__filename)(compilerPath()) as typeof Compiler;
}

/** Also for JavaScript that is written for a bundler. */
export async function buildTypeScript(file: string, out: string): Promise<Built> {
  const { modules, errors, settings, watched } = typeScript().compile(file);
  const placed = errors.map(({ message, file: path, line, column }) => {
    const location = SourceFile.read(path, 'javascript')?.locateWord(line, column) ?? { file, line, column };
    return { message, location, exact: true };
  });
  if (errors.length > 0) throw new BuildFailure(file, placed);
  await writeFile(join(out, 'modules.json'), JSON.stringify(modules));
  return { inputs: [...Object.keys(modules), ...settings], watched };
}
