import { literalOf, namesOf, type Printer } from '../../starters/printer';

export const bashStarter: Printer = {
  comment: '#',
  indent: '  ',
  isSnakeCase: true,
  reserved: 'histchars',
  frame: '{body}',
  log: 'echo "text" >&2',
  line: '',
  split: () => 'read -r -a fields || exit',
  field: (index) => `\${fields[${index}]}`,
  declare: ({ name }, text) => `${name}=${text}`,
  read(variables) {
    const isWholeLine = variables.length === 1 && variables[0]!.type === 'string';
    return `${isWholeLine ? 'IFS= ' : ''}read -r ${namesOf(variables, ' ')} || exit`;
  },
  loop: (counter, count) => [`for ((${counter} = 0; ${counter} < ${count}; ${counter}++)); do`, 'done'],
  forever: ['while true; do', 'done'],
  print: (pieces) => `printf '%s\\n' ${literalOf(pieces, ({ name }) => `\${${name}}`, /["\\$`]/g)}`,
};
