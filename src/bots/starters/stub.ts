// Reads a description of a bot's input and output, in the syntax of CodinGame's stub.txt.
import { fail, ok, type Result } from '../../core/result';
import { quote } from '../../core/text';

const TYPES = ['int', 'long', 'float', 'bool', 'word', 'string'] as const;
export type Type = (typeof TYPES)[number];

export interface Variable {
  name: string;
  type: Type;
  comment?: string;
}

/** A number, or the variable that holds one. */
export type Count = number | Variable;

export type Command =
  | { kind: 'read'; variables: Variable[] }
  | { kind: 'loopline'; count: Count; variables: Variable[] }
  | { kind: 'loop'; count: Count; body: Command }
  | { kind: 'write'; lines: (string | Variable)[][]; comments: string[] };

export interface Stub {
  statement: string[];
  /** Before `gameloop`, and after it. With none, there is no loop. */
  setup: Command[];
  turn?: Command[];
}

const COMMAND = /^(?:read|write|gameloop|loop|loopline)(?:\s|$)/;
const BLOCK = /^(?:INPUT|OUTPUT|STATEMENT)$/;
const DECLARATION = /^([A-Za-z_]\w*):([a-z]+)(?:\(\w*\))?$/;
const MAX_DEPTH = 8;

class Mistake extends Error {}

class Reader {
  readonly stub: Stub = { statement: [], setup: [] };
  /** The number of the line that was read last. */
  line = 0;
  private readonly variables: Variable[] = [];
  /** Those that are in no loop. */
  private readonly visible = new Map<string, Variable>();
  private readonly writes: Extract<Command, { kind: 'write' }>[] = [];

  constructor(private readonly lines: readonly string[]) {}

  readAll(): void {
    for (let text; (text = this.next()) !== undefined;) {
      if (BLOCK.test(text)) this.block(text);
      else if (text !== 'gameloop') (this.stub.turn ?? this.stub.setup).push(this.command(text, 0));
      else if (this.stub.turn) throw new Mistake('there can be only one gameloop.');
      else this.stub.turn = [];
    }
  }

  private next(): string | undefined {
    while (this.lines[this.line] === '') this.line++;
    return this.lines[this.line++];
  }

  private take(holds: (text: string, before: string) => boolean): string[] {
    const from = this.line;
    while (this.line < this.lines.length && holds(this.lines[this.line]!, this.lines[this.line - 1]!))
      this.line++;
    return this.lines.slice(from, this.line);
  }

  private block(kind: string): void {
    const lines = this.take(
      (text, before) => !BLOCK.test(text) && !(before === '' && COMMAND.test(text)),
    ).filter(Boolean);
    if (kind === 'STATEMENT') this.stub.statement.push(...lines);
    if (kind === 'OUTPUT') for (const write of this.writes.splice(0)) write.comments = lines;
    for (const text of kind === 'INPUT' ? lines : []) {
      const [, name, comment] = /^(\w+)\s*:\s*(.+)/.exec(text) ?? [];
      for (const variable of this.variables) if (variable.name === name) variable.comment ??= comment;
    }
  }

  private command(text: string, depth: number): Command {
    const [, word = '', rest = ''] = /^(\S+)\s*(.*)/.exec(text) ?? [];
    if (word === 'read') return { kind: 'read', variables: this.declared(rest, depth === 0) };
    if (word === 'write') return this.write(rest);
    if (word !== 'loop' && word !== 'loopline')
      throw new Mistake(`${quote(word)} is no command. There are read, write, loop, loopline and gameloop.`);
    const [, amount = '', inner = ''] = /^(\S*)\s*(.*)/.exec(rest) ?? [];
    const count = /^\d{1,9}$/.test(amount) ? Number(amount) : this.known(amount, ['int', 'long']);
    if (word === 'loopline') return { kind: 'loopline', count, variables: this.declared(inner, false) };
    if (depth === MAX_DEPTH) throw new Mistake(`loops may be only ${MAX_DEPTH} deep.`);
    return { kind: 'loop', count, body: this.command(inner || (this.next() ?? ''), depth + 1) };
  }

  private known(name: string, types: readonly Type[]): Variable {
    const variable = this.visible.get(name);
    if (!variable) throw new Mistake(`${quote(name)} has not been read before, outside a loop.`);
    if (!types.includes(variable.type)) throw new Mistake(`${name} is no whole number.`);
    return variable;
  }

  private declared(text: string, isVisible: boolean): Variable[] {
    const variables = text.split(/\s+/).map((word): Variable => {
      const [, name, type] = DECLARATION.exec(word) ?? [];
      const known = TYPES.find((one) => one === type);
      if (known) return { name: name!, type: known };
      throw new Mistake(
        `${quote(word)} must be a name, a colon, and int, long, float, bool, word(N) or string(N).`,
      );
    });
    if (variables.slice(0, -1).some(({ type }) => type === 'string'))
      throw new Mistake('a string takes the rest of its line, so it must come last.');
    this.variables.push(...variables);
    if (isVisible) for (const variable of variables) this.visible.set(variable.name, variable);
    return variables;
  }

  private write(first: string): Command {
    const more = this.take((text) => text !== '' && !COMMAND.test(text) && !BLOCK.test(text));
    const lines = [first, ...more].map((text) => {
      const joined = /^join\((.*)\)$/.exec(text)?.[1];
      if (joined === undefined) return [text];
      return [...joined.matchAll(/"([^"]*)"|[^\s,]+/g)].map(
        ([name, words]) => words ?? this.known(name, TYPES),
      );
    });
    const write = { kind: 'write' as const, lines, comments: [] };
    this.writes.push(write);
    return write;
  }
}

/** A failure starts with the number of its line. */
export function parseStub(text: string): Result<Stub> {
  const reader = new Reader(text.split(/\r\n?|\n/).map((line) => line.trim()));
  try {
    reader.readAll();
  } catch (error) {
    if (error instanceof Mistake) return fail(`line ${reader.line}: ${error.message}`);
    throw error;
  }
  const { setup, turn = [] } = reader.stub;
  return setup.length + turn.length > 0 ? ok(reader.stub) : fail('line 1: it has no command.');
}
