import { countedLoop, type Printer, termsOf } from '../../starters/printer';

export const javaStarter: Printer = {
  comment: '//',
  indent: '    ',
  reserved: `abstract assert boolean break byte case catch char class const continue default do double else enum extends
    false final finally float for goto if implements import instanceof int interface long native new null package private
    protected public return short static strictfp super switch synchronized this throw throws transient true try void
    volatile while args`,
  frame: `import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

class Player {
    static final BufferedReader INPUT = new BufferedReader(new InputStreamReader(System.in));

    static String nextLine() throws IOException {
        String line = INPUT.readLine();
        if (line == null) System.exit(0);
        return line;
    }

    public static void main(String[] args) throws IOException {
        String[] fields;
        {body}
    }
}`,
  log: 'System.err.println("text");',
  line: 'nextLine()',
  split: (most) => `fields = nextLine().split(" "${most ? `, ${most}` : ''});`,
  declare: ({ name, type }, text) =>
    ({
      int: `int ${name} = Integer.parseInt(${text});`,
      long: `long ${name} = Long.parseLong(${text});`,
      float: `double ${name} = Double.parseDouble(${text});`,
      bool: `boolean ${name} = !${text}.equals("0");`,
      word: `String ${name} = ${text};`,
      string: `String ${name} = ${text};`,
    })[type],
  loop: (counter, count) => countedLoop('int', counter, count),
  forever: ['while (true) {', '}'],
  print: (pieces) => `System.out.println(${termsOf(pieces).join(' + ')});`,
};
