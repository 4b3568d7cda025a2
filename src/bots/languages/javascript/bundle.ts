// JavaScript and TypeScript. The result is JavaScript: each module in a function, and a `require` that knows them. A bot
// that needs Node's own loader is unpacked instead, and run as it is.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { parseJson } from '../../../core/json';
import { allFoldersUp, isFile, isInside, readText } from '../../../storage/files';
import { shippedPath } from '../../../storage/places';
import type { Merged, Project } from '../../bundle/bundler';
import { luggageOf, packData, type Packed } from '../../bundle/luggage';
import { findData, type ScriptData } from '../../bundle/script-data';
import { MAX_SOURCE_BYTES } from '../../source/source-file';
import { typeScript } from './build';
import type * as Minifier from './bundle-minifier';
import { type Module, Modules } from './bundle-modules';
import { LOADER, META, RUN_MAIN, unpacking } from './bundle-runtime';
import type { Script } from './typescript/script';

/** What Node reads of a package.json as it loads a module. */
const FOR_LOADING = ['name', 'type', 'main', 'exports', 'imports'];

/** Makes a file's code shorter, or leaves it. */
type Shorten = (code: string, path: string) => string;

function minifier(modules: readonly Module[]): Shorten {
  const { minified } = createRequire(__filename)(shippedPath('dist', 'minifier.js')) as typeof Minifier;
  const keepsNames = modules.some(({ code }) => /\bname\b/.test(code));
  return (code, path) =>
    path.endsWith('.json') ? code.replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1') : minified(code, keepsNames);
}

/** The package.json over each of these files, with only what decides how it is loaded. */
function manifestsOf(paths: readonly string[]): [string, string][] {
  return paths.flatMap((path): [string, string][] => {
    const manifest = allFoldersUp(dirname(path))
      .map((folder) => join(folder, 'package.json'))
      .find(isFile);
    if (manifest === undefined) return [];
    const all = (parseJson(readText(manifest, MAX_SOURCE_BYTES)) ?? {}) as Record<string, unknown>;
    return [[manifest, JSON.stringify(Object.fromEntries(FOR_LOADING.map((key) => [key, all[key]])))]];
  });
}

function functionOf(path: string, { code, isModule, awaits }: Script): string {
  const meta = /\bimportMeta_\b/.test(code) ? `${META}\n` : '';
  // The block lets it declare a `module` of its own.
  const body = isModule
    ? `'use strict';\n${meta}{\n${code.replace(/^"use strict";/, '').trim()}\n}`
    : code.trimEnd();
  const start = `${awaits ? 'async ' : ''}function (module, exports, require, __filename, __dirname) {`;
  return path.endsWith('.json') ? `(module) => {\n${code.trimEnd()}\n}` : `${start}\n${body}\n}`;
}

class NodeBundler {
  private readonly known: ScriptData;
  private readonly modules: Modules;
  private readonly data: Map<string, Packed>;
  private readonly scripts: Map<string, Script>;

  constructor(private readonly project: Project) {
    this.known = findData(project);
    this.modules = new Modules(project, this.known.files);
    this.data = packData(project, this.known);
    this.scripts = new Map(
      [...this.modules.named].map(([path, { code, isCompiled }]) => [
        path,
        typeScript().scriptOf(path.endsWith('.json') ? `module.exports = ${code}` : code, isCompiled),
      ]),
    );
  }

  bundle(): Merged {
    const { named, late } = this.modules;
    const textWith = this.needsNode() ? this.unpacked : this.inFunctions;
    return {
      text: textWith((code) => code),
      shrink() {
        const shorten = minifier([...named.values(), ...late.values()]);
        return shorten(textWith(shorten), '');
      },
    };
  }

  /** Whether only Node's own loader would run it as the project runs, and can. */
  private needsNode(): boolean {
    const { file, build } = this.project.facts;
    const { named, late } = this.modules;
    const isAlone = named.size === 1 && late.size + this.data.size === 0 && !this.scripts.get(file)!.isModule;
    if (build || isAlone || this.hasOwnPackage()) return false;
    const isMixed = [...named].some(
      ([path, { code }]) => !this.scripts.get(path)!.isModule && code.includes('__esModule'),
    );
    return (
      late.size + this.data.size > 0 ||
      [...named].some(
        ([path, { isByPath }]) => isByPath || (path !== file && this.scripts.get(path)!.awaits),
      ) ||
      (isMixed &&
        [...named].some(([path, { code }]) => this.scripts.get(path)!.isModule || /\bimport\s*\(/.test(code)))
    );
  }

  /** A package of the user's workspace is found through node_modules, which is not brought in. */
  private hasOwnPackage(): boolean {
    return [...this.modules.named].some(([path, { imports }]) =>
      [...imports].some(([specifier, found]) => {
        const home = manifestsOf([path])[0]?.[0];
        return (
          !/^[.#]/.test(specifier) &&
          !(home && isInside(dirname(home), found) && manifestsOf([found])[0]?.[0] === home)
        );
      }),
    );
  }

  /** The bot's data, and these modules for Node to load. */
  private unpackingOf(
    modules: readonly (readonly [string, Module])[],
    shorten: Shorten,
  ): { code: string; pathOf: (path: string) => string } {
    const { file, cwd } = this.project.facts;
    const codes = modules.map(([path, { code }]) => [path, shorten(code, path)] as const);
    const contents = new Map([...manifestsOf(codes.map(([path]) => path)), ...codes, ...this.data]);
    const luggage = luggageOf(this.project, contents, this.known);
    // Node would otherwise go by one that lies above the folder.
    if (codes.length > 0 && !luggage.files.some(([path]) => path === 'package.json'))
      luggage.files.push(['package.json', '{}']);
    return { code: unpacking(luggage, file, cwd), pathOf: luggage.pathOf };
  }

  private readonly unpacked = (shorten: Shorten): string => {
    const { named, late } = this.modules;
    return `${this.unpackingOf([...named, ...late], shorten).code};\n${RUN_MAIN}`;
  };

  private readonly inFunctions = (shorten: Shorten): string => {
    const { project, scripts, data } = this;
    const { file } = project.facts;
    const { named, late } = this.modules;
    const hasLuggage = late.size + data.size > 0;
    if (named.size === 1 && !hasLuggage && !scripts.get(file)!.isModule)
      return named.get(file)!.code.replace(/^\n/, '');
    for (const path of named.keys()) {
      if (late.has(path) && !path.endsWith('.json'))
        project.stop(
          `${project.nameOf(path)} is loaded both by its name and by a path, and one file would run it twice.`,
        );
      if (path !== file && scripts.get(path)!.awaits)
        project.stop(
          `${project.nameOf(path)} has an await outside any function, which here only the first file may have.`,
        );
    }

    const luggage = hasLuggage ? this.unpackingOf([...late], shorten) : undefined;
    const nameOf = luggage?.pathOf ?? ((path: string): string => project.nameOf(path));
    const entries = [...named].flatMap(([path, { imports, isScript }]) => {
      const names = Object.fromEntries([...imports].map(([specifier, one]) => [specifier, nameOf(one)]));
      return isScript
        ? []
        : `${JSON.stringify(nameOf(path))}: [${JSON.stringify(names)}, ${functionOf(path, scripts.get(path)!)}],\n`;
    });
    const isScript = named.get(file)!.isScript;
    return [
      luggage ? `const bundleRoot_ = ${luggage.code};\n` : '',
      ...[...named].flatMap(([path, module]) =>
        module.isScript ? `${scripts.get(path)!.code.trimEnd()};\n` : [],
      ),
      isScript
        ? ''
        : `${LOADER}({\n${entries.join('')}}, ${JSON.stringify(nameOf(file))}${luggage ? ', bundleRoot_' : ''});\n`,
    ].join('');
  };
}

export function bundleJavaScript(project: Project): Merged {
  return new NodeBundler(project).bundle();
}
