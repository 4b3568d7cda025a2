import { type Printer, termsOf } from '../../starters/printer';

export const goStarter: Printer = {
  comment: '//',
  indent: '\t',
  reserved: `break case chan const continue default defer else fallthrough for func go goto if import interface map package
    range return select struct switch type var int int64 fmt strings input nextLine parse float64 string bool`,
  frame: `package main

import (
\t"bufio"
\t"fmt"
\t"os"
\t"strings"
)

var input = bufio.NewReader(os.Stdin)
var fields []string

func nextLine() string {
\tline, err := input.ReadString('\\n')
\tif err != nil {
\t\tos.Exit(0)
\t}
\treturn strings.TrimRight(line, "\\r\\n")
}

func parse[T any](text string) (value T) {
\tfmt.Sscan(text, &value)
\treturn
}

func main() {
\t{body}
}`,
  log: 'fmt.Fprintln(os.Stderr, "text")',
  line: 'nextLine()',
  split: (most) =>
    `fields = ${most ? `strings.SplitN(nextLine(), " ", ${most})` : 'strings.Fields(nextLine())'}`,
  declare({ name, type }, text) {
    const values = {
      int: `parse[int](${text})`,
      long: `parse[int64](${text})`,
      float: `parse[float64](${text})`,
      bool: `${text} != "0"`,
      word: text,
      string: text,
    };
    return `${name} := ${values[type]}`;
  },
  use: (variables) =>
    `${variables.map(() => '_').join(', ')} = ${variables.map(({ name }) => name).join(', ')}`,
  loop: (counter, count, isLong) => [
    `for ${counter} := 0; ${counter} < ${isLong ? `int(${count})` : count}; ${counter}++ {`,
    '}',
  ],
  forever: ['for {', '}'],
  print: (pieces) =>
    pieces.length === 1
      ? `fmt.Println(${termsOf(pieces)[0]!})`
      : `fmt.Println(fmt.Sprint(${termsOf(pieces).join(', ')}))`,
};
