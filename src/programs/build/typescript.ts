import { realpathSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../core/result';
import { isFile } from '../../storage/files';
import { localSpecifiers, moduleCandidates } from '../dialects/javascript';
import type { SourceFile } from '../source/source-file';
import { cachedBuild } from './cache';
import { BuildFailure, type CompilerError } from './failure';

/** Raised when the output changes, so that older builds are not reused. */
const BUILD_VERSION = 1;

/** As media/launchers/typescript.cjs reads it, by the source's real path. */
interface Module {
  code: string;
  imports: Record<string, string>;
}

function importsOf(file: SourceFile): Record<string, string> {
  const resolved = localSpecifiers(file.code).flatMap((specifier) => {
    const path = moduleCandidates(file.path, specifier).find(isFile);
    return path ? [[specifier, realpathSync(path)] as const] : [];
  });
  return Object.fromEntries(resolved);
}

function syntaxError(file: SourceFile, error: unknown): CompilerError {
  const { line = 1, column = 1 } = (error as { loc?: { line: number; column: number } }).loc ?? {};
  return {
    message: messageOf(error).replace(/ \(\d+:\d+\)$/, ''),
    location: file.locateWord(line, column),
    exact: true,
  };
}

/** Strips the types and turns modules into CommonJS, with every line left on its number. */
export function buildTypeScript(files: readonly SourceFile[]): Promise<string> {
  const scripts = files.filter(({ path }) => !path.endsWith('.json'));
  const inputs = scripts.map((file) => ({ file, path: realpathSync(file.path), imports: importsOf(file) }));
  const key = [
    'typescript',
    BUILD_VERSION,
    inputs.map(({ file, path, imports }) => [path, file.text, imports]),
  ];
  return cachedBuild(key, async (folder) => {
    const { transform } = await import('sucrase');
    const modules: Record<string, Module> = {};
    const errors: CompilerError[] = [];
    for (const { file, path, imports } of inputs) {
      try {
        const transforms = /ts$/.test(path) ? (['typescript', 'imports'] as const) : (['imports'] as const);
        const { code } = transform(file.text, { transforms: [...transforms], disableESTransforms: true });
        modules[path] = { code, imports };
      } catch (error) {
        errors.push(syntaxError(file, error));
      }
    }
    if (errors.length > 0) throw new BuildFailure(files[0]!.path, errors);
    await writeFile(join(folder, 'modules.json'), JSON.stringify(modules));
  });
}
