// What is private to a source is so no longer in one file. Where two clash, one source's name gets a number.
import type { Project } from '../../bundle/bundler';
import type { Source } from './bundle-source';
import type { Compiled } from './bundle-symbols';
import type { Draft } from './bundle-text';

const CLASH = /redefin|redeclar|conflict|ambiguous|different|multiple def|previous/;
const DIAGNOSTIC = /^.*:(\d+):(\d+): (error|note): (.*)/;

export class Names {
  /** By source, all the words of the symbols that link it to another. Those must stay as they are. */
  private readonly linked = new Map<Source, Set<string>>();
  /** What began it, should a rename lead to one that cannot be made. */
  private readonly reasons = new Map<Source, string>();

  constructor(
    private readonly project: Project,
    private readonly compiled: ReadonlyMap<Source, Compiled>,
  ) {
    const titles = [...compiled.values()].map(
      ({ symbols }) => new Set(symbols.filter(({ isPrivate }) => !isPrivate).map(({ title }) => title)),
    );
    for (const [index, source] of [...compiled.keys()].entries()) {
      const needed = compiled
        .get(source)!
        .symbols.filter(({ isDefined }) => !isDefined)
        .map(({ title }) => title);
      const shared = [...titles[index]!].filter((title) =>
        titles.some((other, at) => at !== index && other.has(title)),
      );
      const own = [...shared, ...needed].map((title) => title.replace(/\b(?:std|__\w+)(?:::\w+)+/g, ''));
      this.linked.set(source, new Set(['main', ...own.flatMap((title) => title.match(/\w+/g) ?? [])]));
    }
  }

  /** Whether the source now has a name of its own for it. */
  rename(source: Source, name: string, reason?: string): boolean {
    if (source.renames.has(name)) return true;
    if (this.linked.get(source)?.has(name) !== false) return false;
    const sources = [...this.compiled.keys()];
    const isTaken = (to: string): boolean =>
      sources.some(({ unit, renames }) => unit.output.includes(to) || renames.get(name)?.to === to);
    let number = 2;
    while (isTaken(`${name}_${number}`)) number++;
    if (!source.rename(name, `${name}_${number}`)) return false;
    if (reason !== undefined && !this.reasons.has(source)) this.reasons.set(source, reason);
    return true;
  }

  /** Renames what the compiler says clashes in a draft at `path`. If nothing can be, says why there is a clash. */
  mend({ text, starts }: Draft, path: string, said: string): { isMended: boolean; reason?: string } {
    const lines = text.split('\n');
    const found = said
      .split(/\r?\n/)
      .filter((line) => line.startsWith(path))
      .flatMap((diagnostic) => {
        const [, line, column, kind, message = ''] = DIAGNOSTIC.exec(diagnostic) ?? [];
        const source = starts.findLast((start) => start.line <= Number(line))?.source;
        const name = /^\w+/.exec(lines[Number(line) - 1]?.slice(Number(column) - 1) ?? '')?.[0] ?? '';
        return source ? { source, name, message, isError: kind === 'error' } : [];
      });
    let isMended = false;
    let reason: string | undefined;
    const tried = new Set<string>();
    for (const [index, { source, name, message, isError }] of found.entries()) {
      if (!isError || !CLASH.test(message) || !message.match(/\w+/g)!.includes(name)) continue;
      if (tried.has(`${source.file} ${name}`)) continue;
      tried.add(`${source.file} ${name}`);
      const next = found[index + 1];
      const other = next && !next.isError ? next.source : undefined;
      // What is ambiguous was declared where the note points, and this source may never have heard of it.
      const choices = message.includes('ambiguous') ? [other] : [source, other];
      if (choices.some((one) => one && !one.renames.has(name) && this.rename(one, name))) isMended = true;
      else if (other && other !== source)
        reason ??=
          this.reasons.get(source) ??
          `${this.project.nameOf(other.file)} and ${this.project.nameOf(source.file)} do not mean the same by ${name}. One file can have only one: rename the other.`;
    }
    return { isMended, reason };
  }
}
