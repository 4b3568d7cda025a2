// Python: the main file as it is, after an importer that holds the modules' texts. So each keeps its own names.
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isFile, isFolder } from '../../../storage/files';
import { shippedPath } from '../../../storage/places';
import { packageRootOf } from './package-root';
import { isOwnFile } from '../../source/source-file';
import type { Merged, Project } from '../../bundle/bundler';
import { PYTHON_PACKAGES } from '../../site';

interface Found {
  /** `preamble` counts the lines that must stay first, for `from __future__`. */
  main: { text: string; preamble: number };
  /** A folder with no `__init__.py` has no file. */
  modules: { name: string; file: string | null; isPackage: boolean; text: string }[];
  libraries: string[];
  binaries: string[];
  /** The files that work out the name of a module as they run. */
  computed: string[];
}

const IMPORTER = `def _bundle(modules):
    import os, sys
    from importlib.machinery import ModuleSpec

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

function literal(source: string): string {
  const text = source === '' || source.endsWith('\n') ? source : `${source}\n`;
  const quotes = ["'''", '"""'].find((one) => !text.includes(one));
  return quotes ? `r${quotes}${text}${quotes}` : `'''${text.replace(/\\|'(?='')/g, '\\$&')}'''`;
}

export async function bundlePython(project: Project): Promise<Merged> {
  const { file, tool, scratch } = project.facts;
  const member = packageRootOf(file)?.module;
  const loaded = project.facts.loaded.filter((path) => isOwnFile(file, path));
  const roots = [...(member ? [] : [dirname(file)]), ...project.facts.roots];
  const added = loaded.filter((path) => isFolder(path) && !roots.includes(path));
  const question = {
    file,
    package: member?.replace(/\.?[^.]*$/, '') ?? '',
    // In the order of the path that it ran with, where that is known.
    roots: [...new Set([...(added.length > 0 ? loaded.filter(isFolder) : []), ...roots])],
    loaded: loaded.filter((path) => path.endsWith('.py') && isFile(path)),
  };
  const asked = join(scratch, 'bot.json');
  await writeFile(asked, JSON.stringify(question));
  const words = [...tool, '-B', shippedPath('media', 'bundlers', 'modules.py'), asked];
  const found = JSON.parse(await project.run(words, { env: { PYTHONPATH: '' } })) as Found;

  for (const path of [file, ...found.modules.flatMap((module) => module.file ?? [])]) project.files.add(path);
  const missing = found.libraries.filter((name) => !PYTHON_PACKAGES.includes(name));
  for (const name of missing) project.leaveOut(`The package ${name}`);
  for (const path of found.binaries)
    project.warn(`${project.nameOf(path)} is left out: it is not source code.`);
  for (const path of found.computed)
    project.warn(
      `${project.nameOf(path)} imports by a computed name. Only what it loads at the start is brought in.`,
    );
  const beside = Object.fromEntries(
    missing.map((name) => [`${name}.py`, `raise ModuleNotFoundError("No module named '${name}'")\n`]),
  );
  if (found.modules.length === 0) return { text: found.main.text, beside };

  const entries = found.modules.map(({ name, isPackage, text }) => {
    const path = `${name.replaceAll('.', '/')}${isPackage ? '/__init__' : ''}.py`;
    return `${JSON.stringify(name)}: (${JSON.stringify(path)}, ${literal(text)}),\n`;
  });
  const lines = found.main.text.split('\n');
  const parent = question.package && [
    `__package__ = ${JSON.stringify(question.package)}`,
    '__import__(__package__)',
  ];
  const text = [
    ...lines.slice(0, found.main.preamble),
    `${IMPORTER}\n\n_bundle({\n${entries.join('')}})`,
    ...(parent || []),
    '',
    ...lines.slice(found.main.preamble),
  ];
  return { text: text.join('\n'), beside };
}
