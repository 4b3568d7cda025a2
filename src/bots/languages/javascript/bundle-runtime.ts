// The code that a JavaScript bundle has of its own.
import type { Luggage, Packed } from '../../bundle/luggage';

/** In a project of ES modules, the bundle is one too, and has no `require`. */
const BUILTIN = "typeof require === 'function' ? require : process.getBuiltinModule";

/** Each module is a function. Given a `root`, it lies there as in the project, and Node loads what it does not name. */
export const LOADER = `((modules, first, root) => {
  const builtin = ${BUILTIN};
  const path = builtin('path');
  const cache = {};
  function load(name, parent) {
    if (cache[name]) return cache[name].exports;
    const filename = path.resolve(root ?? '', name);
    const module = (cache[name] = { id: parent ? filename : '.', filename, exports: {}, parent, loaded: false });
    const [imports, run] = modules[name];
    const outer = root ? builtin('module').createRequire(filename) : builtin;
    const inner = (wanted) => (Object.hasOwn(imports, wanted) ? load(imports[wanted], module) : outer(wanted));
    module.require = Object.assign(inner, { resolve: outer.resolve, cache: outer.cache, main: cache[first] });
    inner.later = async (wanted) => {
      const found = inner(await wanted);
      return found.__esModule ? found : { ...found, default: found };
    };
    try {
      run.call(module.exports, module, module.exports, inner, filename, path.dirname(filename));
    } catch (error) {
      delete cache[name];
      throw error;
    }
    module.loaded = true;
    return module.exports;
  }
  load(first, null);
})`;

/** Returns the folder that it has made. */
const UNPACKER = `((name, folders, stale, files, main, cwd) => {
  const [fs, os, path, zlib] = ['fs', 'os', 'path', 'zlib'].map((one) => (${BUILTIN})(one));
  const roots = [os.tmpdir(), '.'].map((place) => path.resolve(place, name));
  const root = fs.realpathSync(roots.find((one) => {
    try {
      fs.mkdirSync(one, { recursive: true, mode: 0o700 });
      return !process.getuid || fs.lstatSync(one).uid === process.getuid();
    } catch {}
  }));
  for (const folder of folders) fs.mkdirSync(path.join(root, folder), { recursive: true });
  for (const file of stale) fs.rmSync(path.join(root, file), { force: true });
  for (const [file, packed] of Object.entries(files)) {
    const data = Array.isArray(packed) ? zlib.inflateSync(Buffer.from(packed[0], 'base64')) : Buffer.from(packed);
    const [target, draft] = [path.join(root, file), root + '.' + process.pid];
    if (fs.existsSync(target) && data.equals(fs.readFileSync(target))) continue;
    fs.writeFileSync(draft, data);
    fs.renameSync(draft, target);
  }
  process.chdir(path.join(root, cwd));
  process.argv[1] = path.join(root, main);
  return root;
})`;

/** Has Node run the main file that was unpacked. The site's own functions may be visible only in the file it was given. */
export const RUN_MAIN = `if (typeof readline === 'function') globalThis.readline = readline;
(${BUILTIN})('module').runMain();`;

/** Stands in for `import.meta`. */
export const META = `const importMeta_ = { main: !module.parent, filename: __filename, dirname: __dirname, url: require('url').pathToFileURL(__filename).href };`;

function literal(text: Packed): string {
  const isLong = typeof text === 'string' && text.includes('\n') && !text.includes('\r');
  return isLong ? `\`${text.replace(/\\|`|\$(?=\{)/g, '\\$&')}\`` : JSON.stringify(text);
}

/** An expression. */
export function unpacking(
  { name, folders, stale, files, pathOf }: Luggage,
  main: string,
  cwd: string,
): string {
  const entries = files.map(([path, contents]) => `${JSON.stringify(path)}: ${literal(contents)},\n`);
  const [before, after] = [[name, folders, stale], [main, cwd].map(pathOf)].map((values) =>
    JSON.stringify(values).slice(1, -1),
  );
  return `${UNPACKER}(${before!}, {\n${entries.join('')}}, ${after!})`;
}
