import { literalOf, type Printer } from '../../starters/printer';

const TYPES = { int: 'i32', long: 'i64', float: 'f64' };

export const rustStarter: Printer = {
  comment: '//',
  indent: '    ',
  isSnakeCase: true,
  reserved: `abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen if
    impl in let loop macro match mod move mut override priv pub ref return self static struct super trait true try type
    typeof unsafe unsized use virtual where while yield next_line next_fields`,
  frame: `#![allow(unused)]

fn next_line() -> String {
    std::io::stdin().lines().next().unwrap_or_else(|| std::process::exit(0)).unwrap()
}

/// The last of \`most\` fields has the rest of the line.
fn next_fields(most: usize) -> Vec<String> {
    next_line().splitn(most, ' ').map(String::from).collect()
}

fn main() {
    {body}
}`,
  log: 'eprintln!("text");',
  line: 'next_line()',
  split: (most) => `let fields = next_fields(${most ?? 'usize::MAX'});`,
  declare({ name, type }, text) {
    if (type === 'bool') return `let ${name} = ${text} != "0";`;
    if (type === 'word' || type === 'string')
      return `let ${name} = ${text}${text === this.line ? '' : '.clone()'};`;
    return `let ${name}: ${TYPES[type]} = ${text}.trim().parse().unwrap();`;
  },
  loop: (counter, count) => [`for ${counter} in 0..${count}${/^\d/.test(count) ? '' : ' as usize'} {`, '}'],
  forever: ['loop {', '}'],
  print(pieces) {
    const doubled = pieces.map((piece) =>
      typeof piece === 'string' ? piece.replace(/[{}]/g, '$&$&') : piece,
    );
    return `println!(${literalOf(doubled, ({ name }) => `{${name}}`)});`;
  },
};
