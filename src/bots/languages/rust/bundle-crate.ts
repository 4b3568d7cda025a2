// What a crate's text declares, as far as a bundle has to know: its modules, its macros and the names that it binds.
import type { Token } from '../../source/source-file';
import { attributesBefore } from './bundle-cfg';
import { closing, tokensOf } from './bundle-tokens';

/** Places are indices of tokens. */
export interface Span {
  first: number;
  last: number;
}

export interface Macro extends Span {
  name: string;
  isExported: boolean;
  /** The conditions on it and on the modules round it. */
  conditions: string[];
}

export class Crate {
  readonly tokens: Token[];
  /** What is between the braces of each module. The first is the whole crate. */
  readonly modules: Span[];
  readonly macros: Macro[] = [];
  /** The names of its modules and types, and all that a `use` binds. */
  readonly binds = new Set<string>();
  /** By what it calls them, the user's libraries, and the true names of the site's crates that it has renamed. */
  readonly uses = new Map<string, Crate | string>();

  constructor(
    readonly file: string,
    /** The module that it becomes. */
    readonly module: string,
    readonly text: string,
  ) {
    const tokens = (this.tokens = tokensOf(text));
    this.modules = [{ first: 0, last: tokens.length - 1 }];
    const conditions = new Map<Span, string[]>();
    for (const [at, { text: word }] of tokens.entries()) {
      if (/^(?:mod|struct|enum|trait|type|union|as)$/.test(word)) this.binds.add(this.word(at + 1));
      if (word === 'use') for (const name of this.boundBy(at)) this.binds.add(name);
      if (word === 'mod' && this.opensModule(at) > 0) {
        const open = this.opensModule(at);
        const module = { first: open + 1, last: closing(tokens, open) - 1 };
        this.modules.push(module);
        conditions.set(module, this.conditionsOn(this.startOfItem(at), module.first));
      }
      if (word !== 'macro_rules' || this.word(at + 1) !== '!') continue;
      const first = attributesBefore(tokens, at);
      const around = this.modules.filter((module) => module.first <= at && at <= module.last);
      this.macros.push({
        ...{ first, last: closing(tokens, at + 3), name: this.word(at + 2) },
        isExported: tokens.slice(first, at).some((token) => token.text === 'macro_export'),
        conditions: [
          ...around.flatMap((module) => conditions.get(module) ?? []),
          ...this.conditionsOn(first, at),
        ],
      });
    }
  }

  word(at: number): string {
    return this.tokens[at]?.text ?? '';
  }

  textOf({ first, last }: Span): string {
    return last < first
      ? ''
      : this.text.slice(this.tokens[first]!.start, this.tokens[last]!.start) + this.word(last);
  }

  /** Of the item whose keyword is at `at`, with its visibility and its attributes. */
  startOfItem(at: number): number {
    const open =
      this.word(at - 1) === ')'
        ? this.tokens.findLastIndex(({ text }, index) => index < at && text === '(')
        : at;
    return attributesBefore(this.tokens, this.word(open - 1) === 'pub' ? open - 1 : at);
  }

  /** The first token of a module that is not in one of its inner attributes. */
  afterAttributes({ first }: Span): number {
    while (this.word(first) + this.word(first + 1) === '#!') first = closing(this.tokens, first + 2) + 1;
    return first;
  }

  /** The names that the `use` at `at` binds. */
  boundBy(at: number): string[] {
    const names: string[] = [];
    /** The names before the braces that are open, which a `self` stands for. */
    const groups: string[] = [];
    for (let index = at + 1; index < this.tokens.length && this.word(index) !== ';'; index++) {
      const word = this.word(index);
      if (word === '{') groups.push(this.word(index - 2));
      else if (word === '}') groups.pop();
      else if (/^[,;}]$/.test(this.word(index + 1)))
        names.push(word === 'self' ? (groups.at(-1) ?? word) : word);
    }
    return names;
  }

  exported(): string[] {
    return [...new Set(this.macros.filter(({ isExported }) => isExported).map(({ name }) => name))];
  }

  /** The index of its brace. In a macro, the name may be `$name`. */
  private opensModule(at: number): number {
    const open = at + (this.word(at + 1) === '$' ? 3 : 2);
    return this.word(open) === '{' && !this.isPattern(open) ? open : 0;
  }

  /** Whether it is in what a macro matches, where a fragment has a kind, as in `$body:tt`. */
  private isPattern(open: number): boolean {
    const inside = this.tokens.slice(open, closing(this.tokens, open)).map(({ text }) => text);
    return (
      /\$ \w+ : (?:tt|item|ident|expr|ty|vis|meta) /.test(inside.join(' ')) && !inside.includes('macro_rules')
    );
  }

  /** Of the attributes from `first` on, up to `until` and then a module's inner ones. */
  private conditionsOn(first: number, until: number): string[] {
    const end = this.afterAttributes({ first: until, last: until });
    return [...this.tokens.keys()]
      .slice(first, end)
      .filter((at) => this.word(at - 1) + this.word(at) + this.word(at + 1) === '[cfg(')
      .map((at) => this.textOf({ first: at + 2, last: closing(this.tokens, at + 1) - 1 }));
  }
}
