// A source, as it was preprocessed alone, cut into its outermost declarations. A bundle needs only once what a header
// gave to several sources alike, and each of the others as often as it differs.
import { realPath } from '../../../storage/files';
import type { Code, Visit } from './bundle-includes';

/** Whole lines that hold whole declarations, or the start or the end of a namespace. */
export interface Block {
  /** The file that it starts in, and its first line there. */
  visit: Visit;
  line: number;
  /** The namespaces round it. */
  scope: string;
  lines: { visit: Visit; code: Code }[];
  /** The files that are included in the middle of it. */
  inner: Visit[];
  /** Its words that are in no brackets, among which are the names that it declares. */
  outer: string[];
  isFrame: boolean;
}

const OPENS_SCOPE = /^(?:(?:inline )?namespace(?: |$)[^=]*|extern "C(?:\+\+)?")$/;

class Cutter {
  readonly blocks: Block[] = [];
  private readonly scopes: string[] = [];
  private block: Block | undefined;
  private depth = 0;
  /** The outer words since the last declaration ended. */
  private statement: string[] = [];

  walk(visit: Visit): void {
    for (const step of visit.steps) {
      if (step.kind === 'code') this.take(visit, step);
      if (step.kind !== 'include' || !step.visit) continue;
      this.block?.inner.push(step.visit);
      this.walk(step.visit);
    }
  }

  private take(visit: Visit, code: Code): void {
    const scope = this.scopes.join('\n');
    if (!this.block)
      this.blocks.push(
        (this.block = { visit, line: code.line, scope, lines: [], inner: [], outer: [], isFrame: false }),
      );
    const { block } = this;
    block.lines.push({ visit, code });
    for (const word of code.words) this.read(word, block);
    if (this.depth > 0 || this.statement.length > 0) return;
    block.isFrame = block.scope !== this.scopes.join('\n');
    this.block = undefined;
  }

  private read(word: string, block: Block): void {
    const isOuter = this.depth === 0;
    if (isOuter && word === '{' && OPENS_SCOPE.test(this.statement.join(' '))) {
      this.scopes.push(this.statement.splice(0).join(' '));
    } else if (isOuter && word === '}') {
      this.scopes.pop();
    } else if (word === '{' || word === '(' || word === '[') {
      this.depth++;
    } else if (word === '}' || word === ')' || word === ']') {
      // After a type or a value more may follow, and after a function's body nothing does.
      if (--this.depth === 0 && word === '}' && this.isFunction()) this.statement = [];
      else if (this.depth === 0) this.statement.push(word);
    } else if (isOuter) {
      block.outer.push(word);
      if (word === ';') this.statement = [];
      else this.statement.push(word);
    }
  }

  private isFunction(): boolean {
    const { statement } = this;
    const head = statement.slice(statement.lastIndexOf('>') + 1);
    const isValue = head.includes('=') && !statement.includes('operator');
    return (
      statement.includes(')') && !isValue && !head.some((word) => /^(?:typedef|enum|class|union)$/.test(word))
    );
  }
}

export function blocksOf(root: Visit): Block[] {
  const cutter = new Cutter();
  cutter.walk(root);
  return cutter.blocks;
}

/** The same for a block of another source only if it is the same declarations, from the same place. */
export function keyOf({ visit, line, scope }: Block, words: readonly string[]): string {
  return JSON.stringify([realPath(visit.file), line, scope, words]);
}
