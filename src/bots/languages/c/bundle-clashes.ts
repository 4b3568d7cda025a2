// The clashes between sources' private names that a compiler would take without a word.
import { listOf } from '../../../core/text';
import type { Project } from '../../bundle/bundler';
import type { Block } from './bundle-blocks';
import type { Names } from './bundle-names';
import type { Source } from './bundle-source';
import type { Compiled, Linked } from './bundle-symbols';
import { isName } from './bundle-tokens';

/** A private symbol of `source` that the `others` have too. */
export interface Clash {
  source: Source;
  symbol: Linked;
  others: Source[];
}

const QUALIFIER = /^(?:const|noexcept|override|final|operator|namespace|struct|class|enum|union)$/;

/** Of each set of sources with one name, all but the first. One that other sources link to counts as the first. */
export function clashesIn(compiled: ReadonlyMap<Source, Compiled>): Clash[] {
  const byKey = new Map<string, { source: Source; symbol: Linked }[]>();
  for (const [source, { symbols }] of compiled)
    for (const symbol of symbols) {
      const key = `${symbol.key} ${symbol.inner ?? ''}`;
      byKey.set(key, [...(byKey.get(key) ?? []), { source, symbol }]);
    }
  return [...byKey.values()].flatMap((same) => {
    const owners = same.toSorted((a, b) => Number(a.symbol.isPrivate) - Number(b.symbol.isPrivate));
    const sources = [...new Set(owners.map(({ source }) => source))];
    return sources.slice(1).flatMap((source, index) => {
      const { symbol } = owners.find((owner) => owner.source === source)!;
      return symbol.isPrivate ? { source, symbol, others: sources.slice(0, index + 1) } : [];
    });
  });
}

function declaredBy({ outer }: Block): string | undefined {
  const end = outer.findIndex((word) => /^[=;:]$/.test(word));
  const head = outer.slice(0, end < 0 ? undefined : end).filter((word) => !QUALIFIER.test(word));
  return isName(head.at(-1) ?? '') && head.at(-2) !== '::' && !outer.includes('namespace')
    ? head.at(-1)
    : undefined;
}

/** Whether a declaration's own `const` is of the variable, and not of what that points to. */
function isConstant({ outer }: Block, name: string): boolean {
  const before = outer.slice(0, outer.indexOf(name));
  const type = before.slice(before.lastIndexOf(';') + 1).join(' ');
  return /\bconstexpr\b|\bconst\b[^*]*$/.test(type.replace(/<.*>/, ''));
}

const mentions = ({ lines }: Block, word: string): boolean =>
  lines.some(({ code }) => code.words.includes(word));

/** Where a header that the others have too declares it. GCC does not say which C function a variable is of. */
function inHeaders({ source, symbol: { name, inner }, others }: Clash): Block[] {
  const isPrivate = ({ outer, scope }: Block): boolean =>
    outer.includes('static') || /^namespace$/m.test(scope);
  const blocks =
    inner === undefined
      ? [source.declarationOf(name) ?? source.blocks.find((block) => mentions(block, name)) ?? []].flat()
      : source.blocks.filter(
          (block) => isPrivate(block) && [name, inner].every((word) => mentions(block, word)),
        );
  const declaresStatic = ({ lines, outer }: Block): boolean =>
    lines.flatMap(({ code }) => code.words).filter((word) => /^(?:static|thread_local)$/.test(word)).length >
    outer.filter((word) => word === 'static').length;
  return blocks.filter(
    (block) =>
      (inner === undefined || declaresStatic(block)) &&
      others.some(({ visits }) => visits.some(({ file }) => file === block.visit.file)),
  );
}

/** A header's variable, of which each source has its own and the bundle so far has one. */
export function isShared(clash: Clash): boolean {
  const { isWritable, name, inner } = clash.symbol;
  return isWritable && inHeaders(clash).some((block) => inner !== undefined || !isConstant(block, name));
}

function ownersOf(project: Project, { source, others }: Clash): string {
  return listOf(
    [...others, source].map(({ file }) => project.nameOf(file)),
    'and',
  );
}

/** Gives the source a copy of its own. For a function's variable, that is a copy of the function. */
export function unshare(project: Project, names: Names, clash: Clash): void {
  const { name, inner } = clash.symbol;
  for (const block of inHeaders(clash)) {
    const place = { file: block.visit.file, line: block.line };
    const reason = `${ownersOf(project, clash)} each have their own ${inner ?? name}, from ${project.nameOf(place.file)}, and in one file they would share it. Make it const, or give all sources the same one.`;
    const outer = block.outer.includes(name) ? name : declaredBy(block);
    if (outer === undefined || !names.rename(clash.source, outer, reason)) project.stop(reason, place);
  }
}

/** For what the sources declare themselves. */
export function separate(project: Project, names: Names, clash: Clash): void {
  const { source, symbol } = clash;
  const { name, inner, isFunction } = symbol;
  if (inner !== undefined || inHeaders(clash).length > 0) return;
  const reason = `${ownersOf(project, clash)} each have their own ${name}. One file can have only one: rename the others.`;
  // Overloads can stand together, and one may be of a library's. If they cannot, the compiler will say so.
  if (isFunction && project.facts.language.id === 'cpp') {
    if (!source.isInstalled(name)) names.rename(source, name, reason);
  } else if (!names.rename(source, name, reason)) {
    const block = source.declarationOf(name);
    project.stop(reason, block && { file: block.visit.file, line: block.line });
  }
}

/** What a source declares in a namespace would hide from another what that declares outside, or has from a library. */
export function unhide(project: Project, names: Names, sources: readonly Source[]): void {
  for (const source of sources)
    for (const block of source.blocks.filter(({ visit }) => visit.file === source.file)) {
      const name = declaredBy(block);
      if (name === undefined || source.declarationOf(name) !== block) continue;
      const isC = project.facts.language.id === 'c';
      const hides = (other: Source): boolean =>
        isC
          ? block.outer.includes('static') &&
            other.isInstalled(name) &&
            other.blocks.some((one) => mentions(one, name))
          : other.blocks.some((one) => one.scope !== block.scope && declaredBy(one) === name);
      if ((isC || !source.isInstalled(name)) && sources.some((other) => other !== source && hides(other)))
        names.rename(source, name);
    }
}
