// Writes a starter from a stub, with a language's printer.
import { printable } from '../../core/text';
import type { Named, Pieces, Printer } from './printer';
import type { Command, Count, Stub, Variable } from './stub';

const COUNTERS = 'ijklmnpqr';

const snakeCase = (name: string): string =>
  name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z\d])(?=[A-Z][a-z])/g, '_').toLowerCase();

function variablesIn(command: Command): Variable[] {
  if (command.kind === 'loop') return variablesIn(command.body);
  return command.kind === 'write' ? [] : command.variables;
}

class Writer {
  private readonly names = new Map<Variable, string>();
  private readonly taken: Set<string>;

  /** Not every language lets a name in a loop hide one outside it, so those outside are named first. */
  constructor(
    private readonly printer: Printer,
    commands: readonly Command[],
  ) {
    this.taken = new Set(['fields', ...printer.reserved.split(/\s+/)]);
    for (const command of commands) if (command.kind === 'read') this.name(command.variables, this.taken);
    for (const command of commands)
      if (command.kind !== 'read') this.name(variablesIn(command), new Set(this.taken));
  }

  private name(variables: readonly Variable[], taken: Set<string>): void {
    const { isSnakeCase, reserved } = this.printer;
    for (const variable of variables) {
      const plain = variable.name.replace(/^_+/, '').replace(/^(?![a-z])/i, 'value');
      const own = isSnakeCase ? snakeCase(plain) : plain.replace(/^[A-Z]+/, (start) => start.toLowerCase());
      let name = reserved.split(/\s+/).includes(own) ? `${own}_` : own;
      for (let number = 2; taken.has(name); number++) name = `${own}${/\d$/.test(own) ? '_' : ''}${number}`;
      taken.add(name);
      this.names.set(variable, name);
    }
  }

  private named(variable: Variable): Named {
    return { name: this.names.get(variable)!, type: variable.type };
  }

  /** A backslash would join the next line to it in C, and start an escape in Java. */
  comments(texts: readonly string[]): string[] {
    return texts.map((text) =>
      `${this.printer.comment} ${printable(text).replace(/\\(?=u|$)/g, '\\ .')}`.trimEnd(),
    );
  }

  block([open, close]: [string, string?], body: readonly string[]): string[] {
    const inner = body.flatMap((line) => line.split('\n')).map((line) => line && this.printer.indent + line);
    return [open, ...inner, ...(close === undefined ? [] : [close])];
  }

  private notesOn(variables: readonly Variable[]): string[] {
    return this.comments(
      variables.flatMap((one) => (one.comment ? `${this.named(one).name}: ${one.comment}` : [])),
    );
  }

  private fromFields(variables: readonly Named[], indexOf: (place: number) => string): string[] {
    const { printer } = this;
    return variables.map((one, place) =>
      printer.declare(one, printer.field?.(indexOf(place)) ?? `fields[${indexOf(place)}]`),
    );
  }

  private read(variables: readonly Named[]): string[] {
    const { printer } = this;
    const own = printer.read?.(variables);
    if (own !== undefined) return [own];
    const hasRest = variables.at(-1)!.type === 'string';
    if (variables.length === 1) return [printer.declare(variables[0]!, printer.line)];
    return [printer.split(hasRest ? variables.length : undefined), ...this.fromFields(variables, String)];
  }

  private loop(
    count: Count,
    used: readonly string[],
    command: Command,
  ): { counter: string; lines: [string, string?] } {
    const inside = variablesIn(command).map((one) => this.named(one).name);
    const isFree = (name: string): boolean =>
      !this.taken.has(name) && !used.includes(name) && !inside.includes(name);
    const counter = Array.from(COUNTERS).find(isFree) ?? `index${used.length}_`;
    const [text, isLong] =
      typeof count === 'number' ? [String(count), false] : [this.named(count).name, count.type === 'long'];
    return { counter, lines: this.printer.loop(counter, text, isLong) };
  }

  private piecesOf(parts: readonly (string | Variable)[]): Pieces {
    const pieces: (string | Named)[] = [''];
    for (const [index, part] of parts.entries()) {
      const text = (index > 0 ? ' ' : '') + (typeof part === 'string' ? printable(part) : '');
      pieces.push(typeof pieces.at(-1) === 'string' ? (pieces.pop() as string) + text : text);
      if (typeof part !== 'string') pieces.push(this.named(part));
    }
    return pieces;
  }

  /** `counters` are those of the loops that it is in. */
  command(command: Command, counters: readonly string[] = []): string[] {
    const { printer } = this;
    if (command.kind === 'write')
      return [
        ...(counters.length === 0 ? [''] : []),
        ...this.comments(command.comments),
        ...command.lines.map((parts) => printer.print(this.piecesOf(parts))),
      ];
    const variables = variablesIn(command).map((one) => this.named(one));
    const used = printer.use ? [printer.use(variables)] : [];
    if (command.kind === 'read')
      return [...this.notesOn(command.variables), ...this.read(variables), ...used];
    const { counter, lines } = this.loop(command.count, counters, command);
    if (command.kind === 'loop') return this.block(lines, this.command(command.body, [...counters, counter]));
    const { length } = command.variables;
    const indexOf = (place: number): string =>
      length === 1 ? counter : `${length} * ${counter}${place > 0 ? ` + ${place}` : ''}`;
    const declared = this.fromFields(variables, indexOf);
    return [
      printer.split(),
      ...this.block(lines, [...this.notesOn(command.variables), ...declared, ...used]),
    ];
  }
}

/** `marker` is the comment that names its game. */
export function printStarter({ statement, setup, turn }: Stub, printer: Printer, marker: string): string {
  const writer = new Writer(printer, [...setup, ...(turn ?? [])]);
  const linesOf = (commands: readonly Command[]): string[] =>
    commands.flatMap((command) => writer.command(command));
  const loop = turn && turn.length > 0 ? writer.block(printer.forever, linesOf(turn)) : [];
  const body = [...linesOf(setup), ...(setup.length > 0 && loop.length > 0 ? [''] : []), ...loop].flatMap(
    (line) => line.split('\n'),
  );
  const program = printer.frame.replace(/^(.*)\{body\}$/m, (_line, indent: string) =>
    body.map((line) => line && indent + line).join('\n'),
  );
  const advice = `Standard output is for orders alone. To log: ${printer.log}`;
  return [...writer.comments([marker, '', ...statement, advice]), '', program, ''].join('\n');
}
