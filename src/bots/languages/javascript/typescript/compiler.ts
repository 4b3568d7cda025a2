// The entry point of dist/compiler.js: TypeScript's own compiler, set to make CommonJS of a bot or a game. Types are not checked.
import { dirname, resolve } from 'node:path';
import ts from 'typescript';
import { onSourceLines } from './lines';

export { usesOf } from './bundle-uses';
export { scriptOf } from './script';

export interface Module {
  code: string;
  text: string;
  /** By specifier, the local file that it means. */
  imports: Record<string, string>;
  /** The files that its `/// <reference>` comments name, which run before it. */
  references?: string[];
  /** It shares the global scope with those that refer to it. */
  isScript?: boolean;
}

export interface Compiled {
  /** By path, the first file first. */
  modules: Record<string, Module>;
  errors: { message: string; file: string; line: number; column: number }[];
  /** The other files that were read, and the paths that were looked for in vain. */
  settings: string[];
  watched: string[];
}

/** The project's options that change what a program does, or which files it has. */
const KEPT = [
  ...[
    'paths',
    'pathsBasePath',
    'baseUrl',
    'rootDirs',
    'moduleSuffixes',
    'customConditions',
    'experimentalDecorators',
  ],
  ...['emitDecoratorMetadata', 'preserveConstEnums', 'strict', 'strictNullChecks', 'alwaysStrict'],
];

function optionsOf(
  file: string,
  host: ts.ParseConfigFileHost,
  problems: ts.Diagnostic[],
): ts.CompilerOptions {
  const find = (name: string): string | undefined =>
    ts.findConfigFile(dirname(file), (path) => host.fileExists(path), name);
  const path = (/js$/.test(file) ? find('jsconfig.json') : undefined) ?? find('tsconfig.json');
  const parsed = path === undefined ? undefined : ts.getParsedCommandLineOfConfigFile(path, {}, host);
  // An option of another version of TypeScript is no reason to refuse a bot, but a file that is no JSON is.
  if (parsed) problems.push(...ts.getConfigFileParsingDiagnostics(parsed).filter(({ code }) => code < 2000));
  const own = parsed?.options ?? {};
  const isModern =
    own.target === undefined
      ? !parsed || (own.module! >= ts.ModuleKind.Node16 && own.module! <= ts.ModuleKind.NodeNext)
      : own.target >= ts.ScriptTarget.ES2022;
  return {
    ...Object.fromEntries(KEPT.map((name) => [name, own[name]])),
    useDefineForClassFields: own.useDefineForClassFields ?? (isModern || /js$/.test(file)),
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.CommonJS,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    allowJs: true,
    resolveJsonModule: true,
    noLib: true,
    types: [],
    removeComments: true,
    sourceMap: true,
    suppressOutputPathCheck: true,
  };
}

/** Without `keepsLines`, the code is laid out to be read, and not to be traced. */
export function compile(entry: string, keepsLines = true): Compiled {
  const [read, missing] = [new Set<string>(), new Set<string>()];
  const problems: ts.Diagnostic[] = [];
  const host: ts.ParseConfigFileHost = {
    ...ts.sys,
    readDirectory: () => [],
    fileExists: (path) => ts.sys.fileExists(path) || !missing.add(resolve(path)),
    readFile: (path) => (read.add(resolve(path)), ts.sys.readFile(path)),
    onUnRecoverableConfigFileDiagnostic: (problem) => problems.push(problem),
  };
  const options = optionsOf(entry, host, problems);

  // Libraries are left to Node. The compiler's own search would pass over `require`.
  const modules: Record<string, Module> = {};
  const resolutions = new Map<string, ts.ResolvedModuleFull>();
  const files = new Set([entry]);
  for (const file of files) {
    const text = host.readFile(file) ?? '';
    const { importedFiles, referencedFiles } = ts.preProcessFile(text, true, true);
    const module: Module = (modules[file] = { code: '', text, imports: {} });
    for (const { fileName: specifier } of importedFiles) {
      const found = ts.resolveModuleName(specifier, file, options, host).resolvedModule;
      if (!found || /[\\/]node_modules[\\/]/.test(found.resolvedFileName)) continue;
      const path = resolve(found.resolvedFileName);
      resolutions.set(`${file} ${specifier}`, found);
      const code = path.replace(/\.d\.([cm]?)ts$/, '.$1js');
      for (const one of [path, code].filter((one) => host.fileExists(one)))
        files.add((module.imports[specifier] = one));
    }
    const references = referencedFiles.map(({ fileName }) =>
      resolve(ts.resolveTripleslashReference(fileName, file)),
    );
    for (const path of references.filter((one) => host.fileExists(one))) {
      files.add(path);
      if (!/\.d\.[cm]?ts$/.test(path)) (module.references ??= []).push(path);
    }
  }

  const hasScripts = Object.values(modules).some(({ references }) => references);
  options.moduleDetection = hasScripts ? ts.ModuleDetectionKind.Auto : ts.ModuleDetectionKind.Force;
  const program = ts.createProgram([...files], options, {
    ...ts.createCompilerHost(options),
    getSourceFile: (path, how) => {
      const text = modules[resolve(path)]?.text;
      return text === undefined ? undefined : ts.createSourceFile(path, text, how);
    },
    resolveModuleNameLiterals: (literals, file) =>
      literals.map(({ text }) => ({ resolvedModule: resolutions.get(`${resolve(file)} ${text}`) })),
  });
  problems.push(...program.getSyntacticDiagnostics());
  for (const source of problems.length > 0 ? [] : program.getSourceFiles()) {
    const module = modules[resolve(source.fileName)]!;
    if (hasScripts && !ts.isExternalModule(source) && /ts$/.test(source.fileName)) module.isScript = true;
    source.impliedNodeFormat = ts.ModuleKind.CommonJS;
    const written: Record<string, string> = {};
    program.emit(source, (name, text) => (written[name.endsWith('.map') ? 'map' : 'code'] = text));
    if (source.fileName.endsWith('.json')) module.code = `module.exports = ${module.text}`;
    else if (written.map)
      module.code = keepsLines
        ? onSourceLines(written.code!, written.map)
        : written.code!.replace(/\/\/# sourceMappingURL=.*\s*$/, '');
  }

  const errors = problems.map(({ file, start = 0, messageText }) => {
    const { line, character } = file?.getLineAndCharacterOfPosition(start) ?? { line: 0, character: 0 };
    const message = ts.flattenDiagnosticMessageText(messageText, ' ');
    return { message, file: resolve(file?.fileName ?? entry), line: line + 1, column: character + 1 };
  });
  const isOwn = (path: string): boolean => !/[\\/]node_modules[\\/]/.test(path);
  const others = [...read].filter((path) => !files.has(path) && isOwn(path));
  const isSetting = (path: string): boolean => !/[\\/]package\.json$/.test(path);
  return {
    modules,
    errors,
    settings: others.filter(isSetting),
    watched: [...others, ...missing].filter(isOwn),
  };
}

/** One file by itself, and what it still imports once its types are gone. */
export function toCommonJs(fileName: string, text: string): { code: string; imports: string[] } {
  const compilerOptions = {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.CommonJS,
    useDefineForClassFields: !fileName.endsWith('.ts'),
  };
  const code = ts.transpileModule(text, { fileName, compilerOptions }).outputText;
  return { code, imports: ts.preProcessFile(code, true, true).importedFiles.map((file) => file.fileName) };
}

/** The table of a bundle that webpack has made: each module's key, and its function, as they are written. */
export function webpackModules(text: string): [key: string, code: string][] {
  const file = ts.createSourceFile('bundle.js', text, ts.ScriptTarget.Latest);
  const tableIn = (node: ts.Node): ts.Expression | undefined =>
    ts.isCallExpression(node) ? node.arguments[0] : ts.forEachChild(node, tableIn);
  const table = tableIn(file);
  if (!table || !ts.isObjectLiteralExpression(table)) return [];
  return table.properties
    .filter(ts.isPropertyAssignment)
    .map(({ name, initializer }) => [
      JSON.stringify((name as ts.Identifier).text),
      initializer.getText(file),
    ]);
}
