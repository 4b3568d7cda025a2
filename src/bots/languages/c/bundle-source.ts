// One source of a C or C++ bot, and the private names of its own that the bundle has to change.
import { edited } from '../../bundle/bundler';
import { endOf } from '../../bundle/squeeze';
import { type Block, blocksOf } from './bundle-blocks';
import { stepsIn, type Unit, type Visit, visitsIn } from './bundle-includes';
import { tokensOf } from './bundle-tokens';

export class Source {
  readonly blocks: Block[];
  readonly visits: Visit[];
  /** By the old name: the new one, and the visits in which it stands. */
  readonly renames = new Map<string, { to: string; visits: Set<Visit> }>();

  constructor(
    readonly file: string,
    readonly unit: Unit,
  ) {
    this.blocks = blocksOf(unit.root);
    this.visits = visitsIn(unit.root);
  }

  /** Whether the installed headers that it includes have this word. */
  isInstalled(word: string): boolean {
    return this.unit.installedWords.has(word);
  }

  /** The first block that has the name outside any brackets. */
  declarationOf(name: string): Block | undefined {
    return this.blocks.find(({ outer }) => outer.includes(name));
  }

  /**
   * Changes a name wherever it can mean what this source declares, unless it is a member's there too. A header that
   * has ended before the declaration cannot mean it.
   */
  rename(name: string, to: string): boolean {
    const declared = this.declarationOf(name) ?? this.blocks.find(({ visit }) => visit.file === this.file);
    if (!declared || this.renames.has(name)) return false;
    const steps = stepsIn(this.unit.root);
    const from = steps.findIndex(({ step }) => step === declared.lines[0]!.code);
    const visits = new Set(steps.slice(from).map(({ visit }) => visit));
    const words = steps.flatMap(({ visit, step }) =>
      visits.has(visit) && step.kind === 'code' ? step.words : [],
    );
    const isMember = (at: number): boolean =>
      /^(?:\.|->)$/.test(words[at - 1] ?? '') || (words[at - 1] === '::' && words[at - 2] === 'std');
    if (!words.includes(name) || words.some((word, at) => word === name && isMember(at))) return false;
    this.renames.set(name, { to, visits });
    return true;
  }

  wordIn(visit: Visit, word: string): string {
    const rename = this.renames.get(word);
    return rename?.visits.has(visit) ? rename.to : word;
  }

  textIn(visit: Visit, text: string): string {
    if (this.renames.size === 0) return text;
    const tokens = tokensOf(text);
    const includes = new Set(
      tokens.filter((token) => token.text === 'include').map(({ directive }) => directive),
    );
    const edits = tokens
      .filter(
        ({ text: word, directive }) => this.renames.has(word) && !(directive && includes.has(directive)),
      )
      .map((token) => ({ start: token.start, end: endOf(token), text: this.wordIn(visit, token.text) }));
    return edited(text, edits);
  }

  wordsOf({ lines }: Block): string[] {
    return lines.flatMap(({ visit, code }) => code.words.map((word) => this.wordIn(visit, word)));
  }
}
