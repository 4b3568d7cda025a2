import { countedLoop, type Printer, termsOf } from '../../starters/printer';

export const csharpStarter: Printer = {
  comment: '//',
  indent: '    ',
  reserved: `abstract as base bool break byte case catch char checked class const continue decimal default delegate do double
    else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal is lock
    long namespace new null object operator out override params private protected public readonly ref return sbyte sealed
    short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe ushort using
    virtual void volatile while`,
  frame: `using System;
using System.Globalization;

class Player {
    static string NextLine() {
        string line = Console.ReadLine();
        if (line == null) Environment.Exit(0);
        return line;
    }

    static void Main() {
        string[] fields;
        {body}
    }
}`,
  log: 'Console.Error.WriteLine("text");',
  line: 'NextLine()',
  split: (most) => `fields = NextLine().Split(' '${most ? `, ${most}` : ''});`,
  declare: ({ name, type }, text) =>
    ({
      int: `int ${name} = int.Parse(${text});`,
      long: `long ${name} = long.Parse(${text});`,
      float: `double ${name} = double.Parse(${text}, CultureInfo.InvariantCulture);`,
      bool: `bool ${name} = ${text} != "0";`,
      word: `string ${name} = ${text};`,
      string: `string ${name} = ${text};`,
    })[type],
  loop: (counter, count) => countedLoop('int', counter, count),
  forever: ['while (true) {', '}'],
  print: (pieces) => `Console.WriteLine(${termsOf(pieces).join(' + ')});`,
};
