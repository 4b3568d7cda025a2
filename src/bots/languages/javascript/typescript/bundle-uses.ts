// How a JavaScript file reaches other files, beyond a `require` of a plain name.
import ts from 'typescript';

/** A call that loads a module. */
export interface Load {
  /** The name, or as much of its start as is known. */
  specifier: string;
  isComputed: boolean;
  /** A `try` or a `.catch` is there for its failure. */
  isTried: boolean;
  line: number;
}

export interface Uses {
  loads: Load[];
  strings: string[];
  /** It may find a file by a path, or tell where it is itself. */
  isByPath: boolean;
}

const BY_PATH = /^(?:__dirname|__filename|createRequire|Worker|fork|chdir)$/;
/** What a bundle's own `require` and `module` have. */
const PLAIN = /^(?:require\.main|module\.(?:exports|parent|loaded))$/;

function startOf(node: ts.Expression): string {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isTemplateExpression(node))
    return (
      node.head.text || (node.templateSpans.length === 1 ? startOf(node.templateSpans[0]!.expression) : '')
    );
  if (ts.isParenthesizedExpression(node)) return startOf(node.expression);
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken
    ? startOf(node.left)
    : '';
}

function isTried(node: ts.Node): boolean {
  if (ts.isSourceFile(node) || ts.isFunctionDeclaration(node)) return false;
  const { parent } = node;
  if (ts.isPropertyAccessExpression(parent) && parent.name.text === 'catch') return true;
  return (
    (ts.isTryStatement(parent) && parent.tryBlock === node && parent.catchClause !== undefined) ||
    isTried(parent)
  );
}

const makesRequire = (node: ts.Node | undefined): boolean =>
  node !== undefined && ts.isCallExpression(node) && /\bcreateRequire\)?$/.test(node.expression.getText());

/** TypeScript turns `import(name)` into `Promise.resolve(`${name}`).then(s => require(s))`. */
function nameIn(call: ts.CallExpression): ts.Expression | undefined {
  const [name] = call.arguments;
  const then = ts.findAncestor(call, ts.isArrowFunction)?.parent;
  if (name?.getText() !== 's' || !then || !ts.isCallExpression(then)) return name;
  const promise = ts.isPropertyAccessExpression(then.expression) ? then.expression.expression : undefined;
  return promise && ts.isCallExpression(promise) && promise.expression.getText() === 'Promise.resolve'
    ? promise.arguments[0]
    : name;
}

export function usesOf(text: string): Uses {
  const source = ts.createSourceFile('module.js', text, ts.ScriptTarget.Latest, true, ts.ScriptKind.JS);
  const nodes: ts.Node[] = [];
  const collect = (node: ts.Node): void => {
    nodes.push(node);
    ts.forEachChild(node, collect);
  };
  collect(source);

  const loaders = new Set(['require', 'import', 'module.require', 'require.main.require', 'require.resolve']);
  for (const node of nodes.filter(ts.isVariableDeclaration))
    if (makesRequire(node.initializer) || node.initializer?.getText() === 'require')
      loaders.add(node.name.getText());

  const uses: Uses = { loads: [], strings: [], isByPath: false };
  const note = (node: ts.Node, name: ts.Expression): void => {
    const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    const isComputed = !ts.isStringLiteralLike(name);
    uses.loads.push({ specifier: startOf(name), isComputed, isTried: isTried(node), line });
  };
  for (const node of nodes) {
    if (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) uses.strings.push(node.text);
    if ((ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) && node.moduleSpecifier)
      note(node, node.moduleSpecifier);
    if (
      ts.isCallExpression(node) &&
      (loaders.has(node.expression.getText()) || makesRequire(node.expression))
    ) {
      const name = nameIn(node);
      if (name) note(node, name);
    }
    if (ts.isMetaProperty(node) && node.keywordToken === ts.SyntaxKind.ImportKeyword) uses.isByPath = true;
    if (!ts.isIdentifier(node)) continue;
    const { parent } = node;
    const isOwner = ts.isPropertyAccessExpression(parent) && parent.expression === node;
    const isOdd = isOwner && /^(?:require|module)$/.test(node.text) && !PLAIN.test(parent.getText());
    if (isOdd || BY_PATH.test(node.text) || (node.text === 'require' && ts.isExternalModule(source)))
      uses.isByPath = true;
  }
  if (uses.loads.some(({ isComputed }) => isComputed) || text.includes('require.main.')) uses.isByPath = true;
  return uses;
}
