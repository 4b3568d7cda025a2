// JavaScript and TypeScript: each module in a function, and a `require` that knows them. The result is JavaScript.
import { createRequire, isBuiltin } from 'node:module';
import { typeScript } from './build';
import { asWritten } from '../../source/source-file';
import type { Script } from './typescript/script';
import { type Merged, type Project, withoutShebang } from '../../bundle/bundler';

interface Module extends Script {
  /** By specifier, the user's file that it means. */
  imports: Map<string, string>;
  /** It shares the global scope. */
  isScript: boolean;
}

/** In a project of ES modules, the bundle is one too, and has no `require`. */
const LOADER = `((modules, first) => {
  const outer = typeof require === 'function' ? require : process.getBuiltinModule;
  const loaded = {};
  function load(name) {
    if (loaded[name]) return loaded[name].exports;
    const module = (loaded[name] = { exports: {} });
    const [imports, run] = modules[name];
    const inner = (wanted) => (Object.hasOwn(imports, wanted) ? load(imports[wanted]) : outer(wanted));
    inner.main = loaded[first];
    inner.later = async (wanted) => {
      const found = inner(await wanted);
      return found.__esModule ? found : { ...found, default: found };
    };
    run.call(module.exports, module, module.exports, inner);
    return module.exports;
  }
  load(first);
})`;

function resolvedByNode(file: string, specifier: string): string | undefined {
  try {
    const path = createRequire(file).resolve(specifier);
    return /[\\/]node_modules[\\/]/.test(path) ? undefined : asWritten(file, path);
  } catch {
    return undefined;
  }
}

/** Each file after those that it needs. What is imported only for its types is no part of it. */
function modulesOf(project: Project): Map<string, Module> {
  const { file, build } = project.facts;
  const compiled = build && typeScript().compile(file, false).modules;
  const modules = new Map<string, Module>();
  const add = (path: string): void => {
    if (project.files.has(path)) return;
    const [text, name, built] = [project.read(path), project.nameOf(path), compiled?.[path]];
    const code = path.endsWith('.json') ? `module.exports = ${text}` : (built?.code ?? text);
    const script = typeScript().scriptOf(withoutShebang(code), built !== undefined);
    const imports = new Map<string, string>();
    for (const reference of built?.references ?? []) add(reference);
    for (const specifier of script.requires.filter((one) => !isBuiltin(one))) {
      const found = built?.imports[specifier] ?? resolvedByNode(path, specifier);
      if (found === undefined && !specifier.startsWith('.')) project.leaveOut(`The package ${specifier}`);
      else if (found?.endsWith('.node'))
        project.warn(`${project.nameOf(found)} is left out: it is not source code.`);
      else if (found !== undefined) add(imports.set(specifier, found).get(specifier)!);
    }
    if (script.computes) project.warn(`${name} imports by a computed name, and what that names is left out.`);
    if (script.awaits && path !== file)
      project.warn(`${name} has an await outside any function, which in one file only the first may have.`);
    modules.set(path, { ...script, imports, isScript: built?.isScript ?? false });
  };
  add(file);
  return modules;
}

/** Stands in for `import.meta`, as if the project lay where the bundle does. */
function metaOf(name: string, isMain: boolean): string {
  const path = isMain ? 'process.argv[1]' : `process.argv[1], '..', ${JSON.stringify(name)}`;
  return `const importMeta_ = { main: ${String(isMain)}, filename: require('path').resolve(${path}) };
importMeta_.dirname = require('path').dirname(importMeta_.filename);
importMeta_.url = require('url').pathToFileURL(importMeta_.filename).href;
`;
}

export function bundleJavaScript(project: Project): Merged {
  const { file } = project.facts;
  const all = modulesOf(project);
  const main = all.get(file)!;
  if (all.size === 1 && !main.isModule) return { text: project.read(file).replace(/^#!.*\n/, '') };

  const scripts = [...all.values()]
    .filter(({ isScript }) => isScript)
    .map(({ code }) => `${code.trimEnd()};\n`);
  const entries = [...all].flatMap(([path, { code, isModule, awaits, imports, isScript }]) => {
    if (isScript) return [];
    const names = Object.fromEntries(
      [...imports].map(([specifier, one]) => [specifier, project.nameOf(one)]),
    );
    const meta = /\bimportMeta_\b/.test(code) ? metaOf(project.nameOf(path), path === file) : '';
    // The block lets it declare a `module` of its own.
    const body = isModule
      ? `'use strict';\n${meta}{\n${code.replace(/^"use strict";/, '').trim()}\n}`
      : code.trimEnd();
    const start = `${awaits && path === file ? 'async ' : ''}function (module, exports, require) {`;
    return `${JSON.stringify(project.nameOf(path))}: [${JSON.stringify(names)}, ${start}\n${body}\n}],\n`;
  });
  const loader = main.isScript
    ? []
    : [`${LOADER}({\n${entries.join('')}}, ${JSON.stringify(project.nameOf(file))});\n`];
  return { text: [...scripts, ...loader].join('') };
}
