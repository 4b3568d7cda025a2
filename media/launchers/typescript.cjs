// Runs a TypeScript bot from its built modules, each under its source's own name, so that traces point into the source.
// Arguments: modules.json, the bot's first file, and the bot's own arguments.
'use strict';
const fs = require('node:fs');
const Module = require('node:module');
const { dirname, relative, resolve } = require('node:path');
const { pathToFileURL } = require('node:url');

const [built] = process.argv.splice(1, 2).slice(1);
const compiled = JSON.parse(fs.readFileSync(built, 'utf8'));
const entry = process.argv[1];

/** The bot may run from a copy of the files that were compiled. */
const placed = (file) => resolve(dirname(entry), relative(dirname(Object.keys(compiled)[0]), file));
const modules = Object.fromEntries(Object.entries(compiled).map(([file, module]) => [placed(file), module]));

/** Stands in for what only an ES module has. All that is added goes on the first line or after the last. */
function asCommonJs(code, file) {
  const meta = {
    url: pathToFileURL(file).href,
    filename: file,
    dirname: dirname(file),
    main: file === entry,
  };
  const body = code.includes('importMeta_')
    ? `"use strict";const importMeta_=${JSON.stringify(meta)};${code}`
    : code;
  // The block lets a module declare names such as __dirname for itself.
  return file === entry && /\bawait\b/.test(body) ? `(async()=>{${body}\n})()` : `"use strict";{${body}\n}`;
}

function load(file, parent) {
  const known = require.cache[file];
  if (known) return known.exports;
  const loaded = (require.cache[file] = new Module(file, parent));
  const { code, imports, references = [], isScript } = modules[file];
  loaded.filename = file;
  loaded.paths = Module._nodeModulePaths(dirname(file));
  loaded.require = (specifier) => {
    const local = Object.hasOwn(imports, specifier) ? placed(imports[specifier]) : specifier;
    return Object.hasOwn(modules, local) ? load(local, loaded) : Module.prototype.require.call(loaded, local);
  };
  if (file === entry) process.mainModule = loaded;
  for (const reference of references) load(placed(reference), loaded);
  if (isScript) {
    globalThis.require ??= loaded.require;
    require('node:vm').runInThisContext(code, { filename: file });
  } else {
    loaded._compile(asCommonJs(code, file), file, 'commonjs');
  }
  loaded.loaded = true;
  return loaded.exports;
}

load(entry, null);
