import {
  countedLoop,
  isText,
  literalOf,
  type Named,
  namesOf,
  type Printer,
  termsOf,
} from '../../starters/printer';

const KEYWORDS = `asm auto bool break case char const continue default do double else enum extern false float for goto if
  inline int linux long register restrict return short signed sizeof static struct switch true typedef typeof union unix
  unsigned void volatile while errno stdin stdout stderr`;
const TYPES = {
  int: 'int',
  long: 'long long',
  float: 'double',
  bool: 'bool',
  word: 'std::string',
  string: 'std::string',
};
const FORMATS = { int: '%d', long: '%lld', float: '%g', bool: '%d', word: '%s', string: '%s' };
const PARSERS = { int: 'atoi', long: 'atoll', float: 'atof', bool: 'atoi' };

export const cStarter: Printer = {
  comment: '//',
  indent: '    ',
  isSnakeCase: true,
  reserved: `${KEYWORDS} atoi atoll atof printf snprintf fflush next_line split_line`,
  frame: `#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LINE 65536

static char *fields[MAX_LINE];

static char *next_line(void) {
    static char line[MAX_LINE];
    if (!fgets(line, sizeof line, stdin)) exit(0);
    line[strcspn(line, "\\r\\n")] = '\\0';
    return line;
}

// The last of \`most\` fields has the rest of the line.
static void split_line(int most) {
    char *rest = next_line();
    for (int count = 0; count < most; count++) {
        fields[count] = rest;
        rest += strcspn(rest, " ");
        if (*rest == '\\0' && most == MAX_LINE) break;
        if (*rest != '\\0' && count + 1 < most) *rest++ = '\\0';
    }
}

int main(void) {
    {body}
}`,
  log: 'fprintf(stderr, "text\\n");',
  line: 'next_line()',
  split: (most) => `split_line(${most ?? 'MAX_LINE'});`,
  declare({ name, type }, text) {
    if (type !== 'word' && type !== 'string') return `${TYPES[type]} ${name} = ${PARSERS[type]}(${text});`;
    return `static char ${name}[MAX_LINE];\nsnprintf(${name}, sizeof ${name}, "%s", ${text});`;
  },
  loop: (counter, count) => countedLoop('int', counter, count),
  forever: ['while (true) {', '}'],
  print(pieces) {
    const format = pieces.map((piece) => (typeof piece === 'string' ? piece.replaceAll('%', '%%') : piece));
    const values = pieces.flatMap((piece) => (typeof piece === 'string' ? [] : piece.name));
    const text = literalOf(format, ({ type }) => FORMATS[type]).replace(/"$/, '\\n"');
    return `printf(${[text, ...values].join(', ')});\nfflush(stdout);`;
  },
};

function declarationsOf(variables: readonly Named[]): string[] {
  const types = [...new Set(variables.map(({ type }) => TYPES[type]))];
  return types.map((own) => `${own} ${namesOf(variables.filter(({ type }) => TYPES[type] === own))};`);
}

export const cppStarter: Printer = {
  comment: '//',
  indent: '    ',
  reserved: `${KEYWORDS} alignas alignof and bitand bitor catch class compl concept constexpr decltype delete explicit
    export friend mutable namespace new noexcept not nullptr operator or private protected public requires template this
    throw try typeid typename using virtual xor std nextLine`,
  frame: `#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>

std::string nextLine() {
    std::string line;
    if (!std::getline(std::cin, line)) std::exit(0);
    return line;
}

int main() {
    std::istringstream fields;
    {body}
}`,
  log: 'std::cerr << "text" << std::endl;',
  line: 'nextLine()',
  split: () => 'fields = std::istringstream(nextLine());',
  declare: ({ name, type }) => `${TYPES[type]} ${name};\nfields >> ${name};`,
  read(variables) {
    const last = variables.at(-1)!;
    if (variables.length === 1 && isText(last)) return `std::string ${last.name} = nextLine();`;
    if (last.type !== 'string')
      return [
        ...declarationsOf(variables),
        `std::istringstream(nextLine()) >> ${namesOf(variables, ' >> ')};`,
      ].join('\n');
    const words = `fields >> ${namesOf(variables.slice(0, -1), ' >> ')}`;
    return [
      ...declarationsOf(variables),
      this.split(),
      `std::getline(${words} >> std::ws, ${last.name});`,
    ].join('\n');
  },
  loop: (counter, count) => countedLoop('int', counter, count),
  forever: ['while (true) {', '}'],
  print: (pieces) => `std::cout << ${termsOf(pieces).join(' << ')} << std::endl;`,
};
