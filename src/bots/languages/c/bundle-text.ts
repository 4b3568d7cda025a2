// The sources one after another, each with what its headers gave to it and to none before it.
import { basename } from 'node:path';
import { type Edit, edited, type Place, type Project } from '../../bundle/bundler';
import { endOf } from '../../bundle/squeeze';
import { type Block, keyOf } from './bundle-blocks';
import { type Include, stepsIn, type Visit, visitsIn } from './bundle-includes';
import { Macros, type Piece } from './bundle-macros';
import type { Source } from './bundle-source';
import { type CToken, directivesIn, tokensOf } from './bundle-tokens';

export interface Draft {
  text: string;
  /** Each source's first line in it. */
  starts: { source: Source; line: number }[];
  /** What the preprocessor must make of it: for each line of the project that is in it, what that meant alone. */
  meant: (Place & { words: string[] })[];
}

/** Whether an `#include` is of one of the user's files, though the preprocessor may have passed over it. */
export type IsOwn = (include: Include, from: string) => boolean;

interface Shared {
  isOwn: IsOwn;
  /** Those that the bundle has so far: the user's by path, and installed ones by name. */
  headers: Set<string>;
  /** Some source has `NDEBUG`, so `assert` is not the same for all. */
  definesNoDebug: boolean;
}

/** Takes these tokens out, and with them the lines that are left empty. */
function removals(text: string, runs: readonly (readonly CToken[])[]): Edit[] {
  return runs.map((run) => {
    const end = endOf(run.at(-1)!);
    return {
      start: run[0]!.start,
      end: text[end] === '\n' && /^\n?$/.test(text[run[0]!.start - 1] ?? '') ? end + 1 : end,
      text: '',
    };
  });
}

class SourceWriter {
  readonly pieces: Piece[] = [];
  readonly written = new Set<Block>();

  constructor(
    private readonly project: Project,
    private readonly source: Source,
    /** Those of its blocks that the bundle does not have yet. */
    private readonly fresh: ReadonlySet<Block>,
    private readonly shared: Shared,
  ) {}

  write(visit: Visit): void {
    const text = this.source.textIn(visit, this.project.read(visit.file));
    const tokens = tokensOf(text);
    const blocks = this.source.blocks.filter((block) => block.visit === visit);
    for (const block of blocks) if (block.isFrame || this.fresh.has(block)) this.written.add(block);
    const directives = directivesIn(tokens);
    const once = directives.filter(({ name, tokens: all }) => name === 'pragma' && all[2]?.text === 'once');
    const edits = removals(text, [...once.map((one) => one.tokens), ...this.repeatsIn(tokens, blocks)]);

    let [from, changes] = [0, [] as Piece[]];
    const writeUpTo = (end: number): void => {
      const within = edits
        .filter(({ start }) => start >= from && start < end)
        .map((edit) => ({ ...edit, start: edit.start - from, end: edit.end - from }));
      this.pieces.push({ kind: 'text', text: edited(text.slice(from, end), within) }, ...changes);
      [from, changes] = [end, []];
    };
    for (const step of visit.steps) {
      if (step.kind === 'macro') changes.push(this.changeOf(visit, step, true));
      if (step.kind !== 'include') continue;
      const directive = directives.find(
        ({ tokens: all }) => all[0]!.line <= step.line && step.line <= all.at(-1)!.line,
      );
      if (!directive) continue;
      writeUpTo(directive.tokens[0]!.start);
      from = endOf(directive.tokens.at(-1)!);
      if (/^[ \t]*\n/.test(text.slice(from))) from = text.indexOf('\n', from) + 1;
      this.include(visit, step, true);
    }
    writeUpTo(text.length);
    this.pieces.push({ kind: 'text', text: text.endsWith('\n') ? '' : '\n' });
  }

  include(from: Visit, include: Include, isWritten: boolean): void {
    const { visit, name, isQuoted, installed } = include;
    if (visit) {
      if (isWritten && this.isWanted(visit)) this.write(visit);
      else this.passOver(visit);
    } else if (!this.shared.isOwn(include, from.file)) {
      const isReadAnew = installed.some((path) => path.endsWith('assert.h')) && this.shared.definesNoDebug;
      if (!isWritten && this.shared.headers.has(name) && !isReadAnew) return;
      this.shared.headers.add(name);
      const text = `#include ${isQuoted ? `"${name}"` : `<${name}>`}\n`;
      this.pieces.push({ kind: 'installed', include }, { kind: 'text', text });
    }
  }

  private changeOf(
    visit: Visit,
    { name, definition }: { name: string; definition?: string },
    isWritten: boolean,
  ): Piece {
    const { source } = this;
    return { kind: 'macro', name, definition: definition && source.textIn(visit, definition), isWritten };
  }

  private passOver(visit: Visit): void {
    for (const step of visit.steps) {
      if (step.kind === 'macro') this.pieces.push(this.changeOf(visit, step, false));
      if (step.kind === 'include') this.include(visit, step, false);
    }
  }

  /** The first time, a header is written as it is. After that, only for what is new in it. */
  private isWanted(visit: Visit): boolean {
    const { blocks } = this.source;
    const around = blocks.find(({ inner }) => inner.includes(visit));
    if (around) return this.written.has(around);
    const below = visitsIn(visit);
    const isFirst = below.some(({ file }) => !this.shared.headers.has(file));
    this.shared.headers.add(visit.file);
    return isFirst || blocks.some((block) => this.fresh.has(block) && below.includes(block.visit));
  }

  /** The runs of tokens, between directives, that belong to blocks which are not written. */
  private repeatsIn(tokens: readonly CToken[], blocks: readonly Block[]): CToken[][] {
    const runs: CToken[][] = [];
    let [at, isInRun] = [-1, false];
    for (const token of tokens) {
      while ((blocks[at + 1]?.line ?? Infinity) <= token.line) at++;
      const isRepeat = at >= 0 && !token.directive && !this.written.has(blocks[at]!);
      if (isRepeat && !isInRun) runs.push([]);
      if (isRepeat) runs.at(-1)!.push(token);
      isInRun = isRepeat;
    }
    return runs;
  }
}

export function draftOf(project: Project, sources: readonly Source[], isOwn: IsOwn): Draft {
  // The site does not optimise unless it is told to, and the main file's word must count for those before it too.
  const main = sources.slice(1).find(({ file }) => file === project.facts.file);
  const pragmas = new Set(main?.unit.output.match(/^#pragma GCC optimize.*/gm));
  const draft: Draft = { text: [...pragmas].map((line) => `${line}\n`).join(''), starts: [], meant: [] };
  const macros = new Macros(sources, ({ file }) => project.read(file));
  const known = new Set<string>();
  const definesNoDebug = sources.some(({ unit }) => unit.output.includes('\n#define NDEBUG'));
  const shared = { isOwn, headers: new Set<string>(), definesNoDebug };
  for (const source of sources) {
    // A file that one source includes twice is meant twice.
    const counts = new Map<string, number>();
    const fresh = source.blocks.filter((block) => {
      const key = keyOf(block, source.wordsOf(block));
      counts.set(key, (counts.get(key) ?? 0) + 1);
      const numbered = `${counts.get(key)!} ${key}`;
      const isFresh = !known.has(numbered);
      known.add(numbered);
      return isFresh;
    });
    const writer = new SourceWriter(project, source, new Set(fresh), shared);
    const { root } = source.unit;
    for (const step of root.steps) if (step.kind === 'include') writer.include(root, step, true);

    const isLast = source === sources.at(-1);
    const title = sources.length > 1 ? `// ${basename(source.file)}\n` : '';
    const text = macros.textOf(source, writer.pieces, isLast);
    const unpack = !isLast && /^\s*#\s*pragma\s+pack\b/m.test(text) ? '#pragma pack()\n' : '';
    draft.starts.push({ source, line: draft.text.split('\n').length });
    draft.text += `${title}${text}${unpack}\n`;
    const lines = new Set(
      source.blocks.flatMap((block) =>
        writer.written.has(block) ? block.lines.map(({ code }) => code) : [],
      ),
    );
    for (const { visit, step } of stepsIn(root))
      if (step.kind === 'code' && lines.has(step))
        draft.meant.push({
          file: visit.file,
          line: step.line,
          words: step.words.map((word) => source.wordIn(visit, word)),
        });
  }
  return draft;
}
