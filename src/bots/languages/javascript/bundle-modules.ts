// All the modules that a JavaScript or TypeScript bot may load: those that it names, and those that only a path reaches.
import { createRequire, isBuiltin } from 'node:module';
import { basename, dirname, resolve } from 'node:path';
import { isBundle } from '../../../storage/bundle-mark';
import { errorCode } from '../../../storage/failure';
import { isFile, isInside } from '../../../storage/files';
import { type Project, withoutShebang } from '../../bundle/bundler';
import { refuseWholePaths, tellComputed } from '../../bundle/luggage';
import { pathsNamed } from '../../source/named-files';
import { isOwnFile } from '../../source/own-files';
import { filesBelow } from '../../source/project';
import { asWritten } from '../../source/source-file';
import { typeScript } from './build';
import type { Compiled } from './typescript/compiler';
import type { Load, Uses } from './typescript/bundle-uses';

const SCRIPTS = ['.js', '.cjs', '.mjs'];
const LOADABLE = [...SCRIPTS, '.json'];
const TRY = 'If the bot can do without, load it in a try.';

export interface Module extends Uses {
  /** As it is written, or as TypeScript has compiled it. */
  code: string;
  isCompiled: boolean;
  /** It shares the global scope. */
  isScript: boolean;
  /** By specifier, the user's file that it means. */
  imports: Map<string, string>;
}

function resolved(file: string, specifier: string): string | undefined {
  try {
    return createRequire(file).resolve(specifier);
  } catch (error) {
    // A package may be there for `import` alone.
    return errorCode(error) === 'ERR_PACKAGE_PATH_NOT_EXPORTED' ? `/node_modules/${specifier}` : undefined;
  }
}

function ownFileOf(file: string, specifier: string): string | undefined {
  const path = resolved(file, specifier);
  return path === undefined || /[\\/]node_modules[\\/]/.test(path) ? undefined : asWritten(file, path);
}

export class Modules {
  /** By path, each after those that it needs. What is imported only for its types is no part of it. */
  readonly named = new Map<string, Module>();
  /** Those that only a path reaches, with all that they need, as Node would load them. */
  readonly late = new Map<string, Module>();
  private readonly compiled: Compiled['modules'] | undefined;

  constructor(
    private readonly project: Project,
    data: readonly string[],
  ) {
    const { file, build, manifest } = project.facts;
    this.compiled = build && typeScript().compile(file, false).modules;
    this.add(file, this.named, new Set());
    const seen = new Set<string>();
    const known = [...Object.keys(manifest.code), ...data].filter(
      (path) =>
        SCRIPTS.some((extension) => path.endsWith(extension)) && !this.named.has(path) && isFile(path),
    );
    for (const path of known) this.add(path, this.late, seen);
    for (const modules of [this.named, this.late])
      for (const [path, module] of modules)
        for (const load of module.loads.filter(({ isComputed }) => isComputed)) {
          const reached = this.reachedBy(path, module, load);
          for (const one of reached) this.add(one, this.late, seen);
          if (!load.specifier.startsWith('.'))
            tellComputed(project, this.placeOf(path, module, load), reached.length + known.length > 0);
        }
    const all = [...this.named, ...this.late];
    refuseWholePaths(
      project,
      all.flatMap(([, { strings }]) => strings),
      all.map(([path]) => path),
    );
  }

  private placeOf(file: string, { isCompiled }: Module, load: Load): { file: string; line: number } {
    const written = this.project.read(file).split('\n');
    return {
      file,
      line: isCompiled ? written.findIndex((text) => text.includes(load.specifier)) + 1 || 1 : load.line,
    };
  }

  /** With the start of a path, all that fits it. Otherwise what the file's strings name, and what is in those folders. */
  private reachedBy(from: string, { strings }: Module, { specifier }: Load): string[] {
    const { file, cwd } = this.project.facts;
    const home = dirname(from);
    let found: string[];
    if (specifier.startsWith('.')) {
      const start = resolve(home, `${specifier}_`).slice(0, -1);
      found = filesBelow(dirname(`${start}_`), LOADABLE).filter(
        (path) =>
          path.startsWith(start) &&
          !/^(?:package(?:-lock)?|[jt]sconfig|showdown)\.json$/.test(basename(path)),
      );
    } else {
      const folders = pathsNamed(strings, [home, cwd]).folders.filter((folder) => !isInside(folder, from));
      const plain = strings.filter((text) => /^[\w./-]*\w$/.test(text));
      found = [
        ...folders.flatMap((folder) => filesBelow(folder, LOADABLE)),
        ...plain.flatMap((text) => ownFileOf(from, resolve(home, text)) ?? []),
      ];
    }
    return found.filter(
      (path) =>
        LOADABLE.some((end) => path.endsWith(end)) &&
        path !== file &&
        isOwnFile(file, path) &&
        !isBundle(path),
    );
  }

  private add(path: string, modules: Map<string, Module>, seen: Set<string>): void {
    if (seen.has(path)) return;
    seen.add(path);
    const { project } = this;
    const text = project.read(path);
    const built = modules === this.named ? this.compiled?.[path] : undefined;
    const isJson = path.endsWith('.json');
    const code = isJson ? text : withoutShebang(built?.code ?? text);
    const module: Module = {
      ...typeScript().usesOf(isJson ? '' : code),
      ...{ code, isCompiled: built !== undefined, isScript: built?.isScript ?? false },
      imports: new Map(),
    };
    for (const reference of built?.references ?? []) this.add(reference, modules, seen);
    for (const load of module.loads.filter(
      ({ specifier, isComputed }) => !isComputed && !isBuiltin(specifier),
    )) {
      const { specifier, isTried } = load;
      const found = built?.imports[specifier] ?? ownFileOf(path, specifier);
      if (found?.endsWith('.node')) {
        project.stop(`${project.nameOf(found)} cannot be brought in: it is not source code.`);
      } else if (found !== undefined) {
        module.imports.set(specifier, found);
        this.add(found, modules, seen);
      } else if (!isTried && resolved(path, specifier) !== undefined) {
        project.lacks(`the package ${specifier}`, this.placeOf(path, module, load), TRY);
      } else if (!specifier.startsWith('.') || specifier.includes('node_modules')) {
        project.leaveOut(`The package ${specifier}`);
      }
    }
    modules.set(path, module);
  }
}
