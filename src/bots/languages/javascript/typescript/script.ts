// A JavaScript file as the body of a function that is given `module`, `exports` and `require`.
import ts from 'typescript';

export interface Script {
  code: string;
  isModule: boolean;
  /** Outside any function. */
  awaits: boolean;
}

const parse = (text: string): ts.SourceFile =>
  ts.createSourceFile('module.js', text, ts.ScriptTarget.Latest, true, ts.ScriptKind.JS);

/** Node runs what a module imports before any of its statements, wherever the import stands. */
function asCommonJs(source: ts.SourceFile): string {
  const isImport = (node: ts.Node): boolean =>
    ts.isImportDeclaration(node) || (ts.isExportDeclaration(node) && node.moduleSpecifier !== undefined);
  const kept = source.statements.filter(
    (node) => !/^(?:const|let|var)\s+require\s*=\s*[\w.]*createRequire\([^;]*;?$/.test(node.getText()),
  );
  const ordered = [...kept.filter(isImport), ...kept.filter((node) => !isImport(node))];
  const compilerOptions = { target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.CommonJS };
  const text = ordered.map((node) => node.getFullText().replace(/(?<![;}])$/, ';')).join('\n');
  return ts.transpileModule(text, { fileName: 'module.js', compilerOptions }).outputText;
}

/** CommonJS stays as it is written, since the compiler would make it strict. */
export function scriptOf(text: string, isCompiled: boolean): Script {
  const written = parse(text);
  const isModule = isCompiled || ts.isExternalModule(written);
  const source = isModule && !isCompiled ? parse(asCommonJs(written)) : written;
  const script: Script = { code: '', isModule, awaits: false };
  let from = 0;
  const replace = (node: ts.Node, replacement: string): void => {
    script.code += source.text.slice(from, node.getStart()) + replacement;
    from = node.end;
  };
  const visit = (node: ts.Node, isOutside: boolean): void => {
    if (ts.isMetaProperty(node) && node.keywordToken === ts.SyntaxKind.ImportKeyword)
      replace(node, 'importMeta_');
    if (isOutside && (ts.isAwaitExpression(node) || node.kind === ts.SyntaxKind.AwaitKeyword))
      script.awaits = true;
    if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword)
      replace(node.expression, 'require.later');
    ts.forEachChild(node, (child) => visit(child, isOutside && !ts.isFunctionLike(node)));
  };
  visit(source, true);
  script.code += source.text.slice(from);
  return script;
}
