import { literalOf, type Printer } from '../../starters/printer';

const PARSERS = {
  int: '.toInt()',
  long: '.toLong()',
  float: '.toDouble()',
  bool: ' != "0"',
  word: '',
  string: '',
};

export const kotlinStarter: Printer = {
  comment: '//',
  indent: '    ',
  reserved: `as break class continue do else false for fun if in interface is null object package return super this throw
    true try typealias typeof val var when while`,
  frame: `import kotlin.system.exitProcess

fun nextLine(): String = readLine() ?: exitProcess(0)

fun main() {
    var fields: List<String>
    {body}
}`,
  log: 'System.err.println("text")',
  line: 'nextLine()',
  split: (most) => `fields = nextLine().split(" "${most ? `, limit = ${most}` : ''})`,
  declare: ({ name, type }, text) => `val ${name} = ${text}${PARSERS[type]}`,
  loop: (counter, count, isLong) => [
    `for (${counter} in 0 until ${count}${isLong ? '.toInt()' : ''}) {`,
    '}',
  ],
  forever: ['while (true) {', '}'],
  print: (pieces) => `println(${literalOf(pieces, ({ name }) => `\${${name}}`, /["\\$]/g)})`,
};
