// What stands before a Python bot's main file in its bundle, and gives it the rest. Each imports only what Python has
// loaded before any bot starts, or what is built in, as the bot may have a `random.py` of its own.
import type { Luggage, Packed } from '../../bundle/luggage';

const IMPORTER = `def _bundle(modules):
    import os, sys
    ModuleSpec = type(os.__spec__)

    class Importer:
        def find_spec(self, name, path=None, target=None):
            if name in modules:
                file = modules[name][0]
                spec = ModuleSpec(name, self, origin=os.path.abspath(file), is_package=file.endswith("/__init__.py"))
                spec.has_location = True
                return spec

        def create_module(self, spec):
            pass

        def get_source(self, name):
            return modules[name][1]

        def exec_module(self, module):
            file, text = modules[module.__spec__.name]
            exec(compile(text, file, "exec", dont_inherit=True), module.__dict__)

    sys.meta_path.insert(0, Importer())
`;

const UNPACKER = `def _bundle(name, folders, stale, files, main, cwd, first, last):
    import binascii, os, sys, zlib
    for place in (os.environ.get("TMPDIR") or os.environ.get("TEMP") or "/tmp", "."):
        root = os.path.join(os.path.realpath(place), name)
        try:
            os.makedirs(root, 0o700, exist_ok=True)
            if os.name == "nt" or os.lstat(root).st_uid == os.getuid():
                break
        except OSError:
            pass
    at = lambda path: os.path.normpath(os.path.join(root, path))
    for folder in folders:
        os.makedirs(at(folder), exist_ok=True)
    for path in filter(os.path.isfile, map(at, stale)):
        os.remove(path)
    for path, data in files.items():
        data = data.encode() if type(data) is str else zlib.decompress(binascii.a2b_base64(data[0]))
        if os.path.isfile(at(path)):
            with open(at(path), "rb") as old:
                if old.read() == data:
                    continue
        draft = "%s.%d" % (root, os.getpid())
        with open(draft, "wb") as new:
            new.write(data)
        os.replace(draft, at(path))
    os.chdir(at(cwd))
    sys.dont_write_bytecode = True
    sys.path[:] = [*map(at, first), *sys.path, *map(at, last)]
    sys.argv[0] = globals()["__file__"] = at(main)
`;

/** JSON's strings and lists are Python's too. */
const json = (value: string | readonly string[]): string => JSON.stringify(value);

function literal(text: Packed): string {
  if (typeof text !== 'string' || !text.includes('\n') || text.includes('\r')) return json(text);
  const quotes = ["'''", '"""'].find((one) => !text.includes(one));
  return quotes && text.endsWith('\n')
    ? `r${quotes}${text}${quotes}`
    : `'''${text.replace(/\\|'(?=''|'?$)/g, '\\$&')}'''`;
}

/** For a bot that finds its modules by their names alone. Each stays in memory, with its own names. */
export function importerOf(modules: readonly { name: string; isPackage: boolean; text: string }[]): string {
  const entries = modules.map(({ name, isPackage, text }) => {
    const path = `${name.replaceAll('.', '/')}${isPackage ? '/__init__' : ''}.py`;
    return `${json(name)}: (${json(path)}, ${literal(text)}),\n`;
  });
  return `${IMPORTER}\n\n_bundle({\n${entries.join('')}})`;
}

/** `first` and `last` are the folders to go before and after Python's own on its path. */
export function unpackerOf(
  luggage: Luggage,
  start: { main: string; cwd: string; first: readonly string[]; last: readonly string[] },
): string {
  const files = luggage.files.map(([path, contents]) => `${json(path)}: ${literal(contents)},\n`);
  const places = [
    ...[start.main, start.cwd].map(luggage.pathOf),
    ...[start.first, start.last].map((folders) => folders.map(luggage.pathOf)),
  ];
  return `${UNPACKER}\n\n_bundle(${json(luggage.name)}, ${json(luggage.folders)}, ${json(luggage.stale)}, {\n${files.join('')}}, ${places.map(json).join(', ')})`;
}
