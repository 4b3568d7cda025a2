import { isText, literalOf, namesOf, type Printer } from '../../starters/printer';

export const rubyStarter: Printer = {
  comment: '#',
  indent: '  ',
  isSnakeCase: true,
  reserved: `alias and begin break case class def defined do else elsif end ensure false for if in module next nil not or
    redo rescue retry return self super then true undef unless until when while yield puts gets loop warn exit read_line`,
  frame: '$stdout.sync = true\n\ndef read_line\n  ($stdin.gets || exit).chomp\nend\n\n{body}',
  log: 'warn "text"',
  line: 'read_line',
  split: (most) => `fields = read_line.split${most ? `(/ /, ${most})` : ''}`,
  declare({ name, type }, text) {
    if (type === 'bool') return `${name} = ${text} != "0"`;
    return `${name} = ${text}${isText({ name, type }) ? '' : type === 'float' ? '.to_f' : '.to_i'}`;
  },
  read(variables) {
    const isWhole = variables.length > 1 && variables.every(({ type }) => type === 'int' || type === 'long');
    return isWhole ? `${namesOf(variables)} = read_line.split.map(&:to_i)` : undefined;
  },
  loop: (counter, count) => [`${count}.times do |${counter}|`, 'end'],
  forever: ['loop do', 'end'],
  print: (pieces) => `puts ${literalOf(pieces, ({ name }) => `#{${name}}`, /["\\#]/g)}`,
};
