import { countedLoop, isText, namesOf, type Printer, termsOf } from '../../starters/printer';

const NEXT_LINE = '  return readline() ?? process.exit(0);\n}\n\n';

export const javascriptStarter: Printer = {
  comment: '//',
  indent: '  ',
  reserved: `arguments await break case catch class const continue debugger default delete do else enum eval export
    extends false finally for function if implements import in instanceof interface let new null package private protected
    public return static super switch this throw true try typeof undefined var void while with yield console process
    readline nextLine require module exports`,
  frame: `function nextLine() {\n${NEXT_LINE}let fields;\n{body}`,
  log: "console.error('text')",
  line: 'nextLine()',
  split: (most) =>
    most
      ? `fields = nextLine().match(/^${'(\\S*) ?'.repeat(most - 1)}(.*)/)?.slice(1) ?? [];`
      : "fields = nextLine().split(' ');",
  declare({ name, type }, text) {
    if (type === 'bool') return `const ${name} = ${text} !== '0';`;
    return `const ${name} = ${isText({ name, type }) ? text : `${type === 'long' ? 'BigInt' : 'Number'}(${text})`};`;
  },
  read(variables) {
    const areNumbers =
      variables.length > 1 && variables.every(({ type }) => type === 'int' || type === 'float');
    return areNumbers ? `const [${namesOf(variables)}] = nextLine().split(' ').map(Number);` : undefined;
  },
  loop: (counter, count) => countedLoop('let', counter, count),
  forever: ['while (true) {', '}'],
  print: (pieces) => `console.log(${termsOf(pieces).join(' + ')});`,
};

export const typescriptStarter: Printer = {
  ...javascriptStarter,
  frame: `declare function readline(): string | null;
declare const process: { exit(status: number): never };

function nextLine(): string {\n${NEXT_LINE}let fields: string[];\n{body}\n\nexport {};`,
};
