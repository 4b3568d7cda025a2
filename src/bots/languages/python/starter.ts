import { isText, literalOf, namesOf, type Printer } from '../../starters/printer';

export const pythonStarter: Printer = {
  comment: '#',
  indent: '    ',
  isSnakeCase: true,
  reserved: `and as assert async await break class continue def del elif else except finally for from global if import in
    is lambda nonlocal not or pass raise return try while with yield input print range int float map sys type id`,
  frame: 'import sys\n\n{body}',
  log: 'print("text", file=sys.stderr)',
  line: 'input()',
  split: (most) => `fields = input().split(${most ? `" ", ${most - 1}` : ''})`,
  declare({ name, type }, text) {
    if (type === 'bool') return `${name} = ${text} != "0"`;
    return `${name} = ${isText({ name, type }) ? text : `${type === 'float' ? 'float' : 'int'}(${text})`}`;
  },
  read(variables) {
    const isWhole = variables.length > 1 && variables.every(({ type }) => type === 'int' || type === 'long');
    return isWhole ? `${namesOf(variables)} = map(int, input().split())` : undefined;
  },
  loop: (counter, count) => [`for ${counter} in range(${count}):`],
  forever: ['while True:'],
  print(pieces) {
    const isPlain = pieces.length === 1;
    const doubled = pieces.map((piece) =>
      typeof piece === 'string' && !isPlain ? piece.replace(/[{}]/g, '$&$&') : piece,
    );
    return `print(${isPlain ? '' : 'f'}${literalOf(doubled, ({ name }) => `{${name}}`)}, flush=True)`;
  },
};
