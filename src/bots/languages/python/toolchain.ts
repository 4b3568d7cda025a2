import { delimiter, dirname, join } from 'node:path';
import { isFile } from '../../../storage/files';
import { shippedPath } from '../../../storage/places';
import { foldersUp } from '../../source/project';
import { dumpedStacks, waitsForThread } from '../../trace/trace-file';
import type { Toolchain } from '../toolchain';
import { bundlePython } from './bundle';
import { packageRootOf } from './package-root';

const VENV_PYTHON = process.platform === 'win32' ? ['Scripts', 'python.exe'] : ['bin', 'python'];

function venvOf(file: string): string | undefined {
  const folders = foldersUp(dirname(file), Infinity).flatMap((folder) => [
    join(folder, '.venv'),
    join(folder, 'venv'),
  ]);
  return folders.find((folder) => isFile(join(folder, 'pyvenv.cfg')));
}

function pathWith(folder: string, env: Record<string, string>): Record<string, string> {
  return { PYTHONPATH: [folder, env.PYTHONPATH ?? process.env.PYTHONPATH].filter(Boolean).join(delimiter) };
}

export const pythonToolchain: Toolchain = {
  bundle: bundlePython,

  sampler:
    process.platform === 'win32'
      ? {}
      : {
          needsSignals: true,
          read: (text) =>
            Promise.resolve(
              dumpedStacks(text).map((frames) => ({ frames, weight: 1, isIdle: waitsForThread(frames) })),
            ),
        },

  preferredTool(file, { editorPython }) {
    const venv = venvOf(file);
    if (venv === undefined) return editorPython ? { word: editorPython } : undefined;
    return {
      word: join(venv, ...VENV_PYTHON),
      failure: `The Python in ${venv} does not run on this machine. Make that environment again, or delete it.`,
    };
  },

  arrange({ file, language, cwd, env }) {
    const member = packageRootOf(file);
    if (!member) return {};
    const found = { roots: [member.root], env: pathWith(member.root, env) };
    // A file with relative imports runs only as a module.
    if (member.module === undefined || language.run.at(-1) !== '{file}') return found;
    return { ...found, words: ['-m', member.module], cwd: cwd === dirname(file) ? member.root : cwd };
  },

  hooks(args, env) {
    const options = args.slice(
      0,
      args.findIndex((word) => !word.startsWith('-')),
    );
    if (options.some((word) => /^-[a-zA-Z]*[IES]/.test(word))) return undefined;
    return pathWith(shippedPath('media', 'launchers', 'python'), env);
  },
};
