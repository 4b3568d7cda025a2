// Which macros a source must not inherit from those before it in a bundle.
import { readText } from '../../../storage/files';
import { MAX_SOURCE_BYTES } from '../../source/source-file';
import { type Include, type MacroChange, stepsIn, type Visit } from './bundle-includes';
import type { Source } from './bundle-source';
import { directivesIn, isName, tokensOf, wordsOf } from './bundle-tokens';

/** By name, the `#define` of each of the user's macros. */
type Table = Map<string, string>;

/** What a source's part of the bundle is made of, in order. */
export type Piece =
  /** Text of the user's. */
  | { kind: 'text'; text: string }
  /** What that text does to a macro, or what a header would have done that is not repeated. */
  | (MacroChange & { isWritten: boolean })
  | { kind: 'installed'; include: Include };

function change(table: Table, { name, definition }: MacroChange): void {
  if (definition === undefined) table.delete(name);
  else table.set(name, definition);
}

export class Macros {
  /** As the bundle has them so far. */
  private readonly held: Table = new Map();
  private readonly installed = new Set<string>();
  private readonly namesByFile = new Map<string, Set<string>>();
  private readonly included = new Set<string>();

  constructor(
    private readonly sources: readonly Source[],
    private readonly read: (visit: Visit) => string,
  ) {}

  /** The text of a source's pieces, with what it takes for each to see the macros that it saw alone. */
  textOf(source: Source, pieces: readonly Piece[], isLast: boolean): string {
    const strays = this.straysIn(pieces);
    const hidden = this.installedStraysIn(source);
    const lines = [
      ...[...strays].filter((name) => this.held.delete(name)).map((name) => `#undef ${name}\n`),
      ...hidden.map((name) => `#pragma push_macro("${name}")\n#undef ${name}\n`),
    ];
    for (const piece of pieces) {
      if (piece.kind === 'text') lines.push(piece.text);
      if (piece.kind === 'installed') this.included.add(piece.include.name);
      if (piece.kind !== 'macro' || !(piece.isWritten || strays.has(piece.name))) continue;
      if (!piece.isWritten) lines.push(`${piece.definition ?? `#undef ${piece.name}`}\n`);
      change(this.held, piece);
    }
    for (const name of source.unit.installedMacros) this.installed.add(name);
    const text = `${lines.join('').trimEnd()}\n`;
    if (isLast) return text;
    return [text, ...hidden.map((name) => `#pragma pop_macro("${name}")\n`), ...this.endingOf(source)].join(
      '',
    );
  }

  /** The site's headers are not ours, and may use any name. So what a source itself defines always ends with it. */
  private endingOf({ file, visits }: Source): string[] {
    const isInstalled = (name: string): boolean =>
      this.sources.some(({ unit }) => unit.installedMacros.has(name));
    return visits
      .flatMap((visit) => (visit.file === file ? visit.steps : []))
      .flatMap((step) => (step.kind === 'macro' && /^[a-zA-Z]/.test(step.name) ? step.name : []))
      .filter((name) => !isInstalled(name) && this.held.delete(name))
      .map((name) => `#undef ${name}\n`);
  }

  /** The user's macros that some piece would meet, and find otherwise than it did alone. */
  private straysIn(pieces: readonly Piece[]): Set<string> {
    const [alone, here] = [new Map<string, string>(), new Map(this.held)];
    const strays = new Set<string>();
    const meet = (names: Iterable<string>): void => {
      const met = new Set(names);
      for (const name of met) {
        if (alone.get(name) !== here.get(name)) strays.add(name);
        for (const inner of alone.has(name) ? wordsOf(alone.get(name)!) : []) met.add(inner);
      }
    };
    /** A text may define a macro and then use it, so it meets what there is at its start and at its end. */
    let names: string[] = [];
    for (const piece of pieces) {
      if (piece.kind !== 'macro' || !piece.isWritten) meet(names.splice(0));
      if (piece.kind === 'text') meet((names = wordsOf(piece.text).filter(isName)));
      if (piece.kind === 'installed')
        meet([...here.keys(), ...alone.keys()].filter((name) => this.isReadBy(piece.include, name)));
      if (piece.kind !== 'macro') continue;
      change(alone, piece);
      if (piece.isWritten) change(here, piece);
    }
    meet(names);
    return strays;
  }

  /** Of the standard headers, only that of `assert` is read anew each time. */
  private isReadBy({ name: header, installed }: Include, name: string): boolean {
    const files = this.included.has(header)
      ? installed.filter((path) => path.endsWith('assert.h'))
      : installed;
    return files.some((path) => {
      if (!this.namesByFile.has(path))
        this.namesByFile.set(path, new Set(readText(path, MAX_SOURCE_BYTES).match(/\w+/g)));
      return this.namesByFile.get(path)!.has(name);
    });
  }

  /** The macros of headers that only earlier sources include, where this one has a use of its own for the name. */
  private installedStraysIn({ unit, visits }: Source): string[] {
    const tested = visits
      .slice(1)
      .flatMap((visit) => directivesIn(tokensOf(this.read(visit))))
      .flatMap(({ name, tokens }) =>
        /^(?:el)?if/.test(name) ? tokens : name === 'define' ? tokens.slice(2, 3) : [],
      );
    const written = stepsIn(unit.root).flatMap(({ step }) => (step.kind === 'code' ? step.words : []));
    return [...new Set([...tested.map(({ text }) => text), ...written])].filter(
      (name) => this.installed.has(name) && !unit.installedMacros.has(name) && !name.startsWith('_'),
    );
  }
}
