// Each crate becomes a module of the bundle's root, which has nothing of its own but exported macros. Paths are left as
// they are written wherever they can be: each module is given, by a `use`, the names that its crate had from outside.
import { type Edit, edited, type Project } from '../../bundle/bundler';
import { endOf } from '../../bundle/squeeze';
import type { Crate, Span } from './bundle-crate';
import { closing } from './bundle-tokens';

const BEFORE_PATH = /^(?:use|as|in|impl|for|dyn|mut|const|return|if|else|match|while|let|where|break)$/;
/** These mean nothing on a module, and the program's go to the root. */
const OF_CRATE = /^(?:feature|recursion_limit|type_length_limit|crate_name|crate_type|windows_subsystem)$/;
/** What the program does not call is dead code now, and the root has `std`. */
const DROPPED = /^(?:deny|forbid|no_std)$/;

interface Whole {
  project: Project;
  /** The program first. */
  crates: readonly Crate[];
  /** The root's attributes, and its `extern crate`s by name. */
  attributes: Set<string>;
  externs: Map<string, string>;
}

const pathOf = (library: Crate | string): string =>
  typeof library === 'string' ? `::${library}` : `crate::${library.module}`;

/** What an exported macro is called in the root, where those of all crates meet. */
function rootNameOf({ crates }: Whole, crate: Crate, name: string): string {
  return crates.find((one) => one.exported().includes(name)) === crate ? name : `${crate.module}_${name}`;
}

class Rehoming {
  private readonly edits: Edit[] = [];
  /** By name, the paths of the crates and of the macros that all its modules can see. */
  private readonly crateNames = new Map<string, string>();
  private readonly macroNames = new Map<string, string>();
  /** Those that an `extern crate` has bound in its root. */
  private readonly inRoot = new Set<string>();
  /** The tokens that an edit has replaced. */
  private readonly done = new Set<number>();

  constructor(
    private readonly whole: Whole,
    private readonly crate: Crate,
  ) {
    for (const [name, library] of crate.uses) this.crateNames.set(name, pathOf(library));
  }

  text(): string {
    const { crate } = this;
    for (const at of crate.tokens.keys()) {
      if (crate.word(at) + crate.word(at + 1) === 'externcrate') this.externCrate(at);
      if (crate.word(at) + crate.word(at + 1) + crate.word(at + 2) === '#![') this.innerAttribute(at);
    }
    for (const at of crate.tokens.keys()) if (!this.done.has(at)) this.path(at);
    for (const module of crate.modules) this.giveNames(module);
    const exports = crate.exported().map((name) => {
      const ways = crate.macros
        .filter((macro) => macro.isExported && macro.name === name)
        .map(({ conditions }) => conditions);
      const condition = ways.some(({ length }) => length === 0)
        ? ''
        : `#[cfg(any(${ways.map((way) => `all(${way.join(', ')})`).join(', ')}))]\n`;
      return `${condition}pub use crate::${rootNameOf(this.whole, crate, name)} as ${name};\n`;
    });
    return `${edited(crate.text, this.edits).trimEnd()}\n${exports.join('')}`;
  }

  private replace(first: number, last: number, text: string): void {
    const { tokens } = this.crate;
    this.edits.push({ start: tokens[first]!.start, end: endOf(tokens[last]!), text });
    for (let at = first; at <= last; at++) this.done.add(at);
  }

  private isInRoot(at: number): boolean {
    return !this.crate.modules.slice(1).some(({ first, last }) => first <= at && at <= last);
  }

  private innerAttribute(at: number): void {
    const { crate, whole } = this;
    const last = closing(crate.tokens, at + 2);
    const name = crate.word(at + 3) === 'cfg_attr' ? crate.word(last - 2) : crate.word(at + 3);
    if (OF_CRATE.test(name) && !name.startsWith('crate'))
      whole.attributes.add(crate.textOf({ first: at, last }));
    if (OF_CRATE.test(name) || DROPPED.test(name)) this.replace(at, last, '');
  }

  private externCrate(at: number): void {
    const { crate, whole } = this;
    const name = crate.word(at + 2);
    const isRenamed = crate.word(at + 3) === 'as';
    const alias = isRenamed ? crate.word(at + 4) : name;
    const library = name === 'self' ? crate : (crate.uses.get(name) ?? name);
    const attributes = [...crate.tokens.keys()].slice(crate.startOfItem(at), at);
    const macroUse = attributes.find((index) => crate.word(index) === 'macro_use');
    if (macroUse !== undefined) this.replace(macroUse - 2, closing(crate.tokens, macroUse - 1), '');
    this.replace(at, at + (isRenamed ? 4 : 2), `use ${pathOf(library)} as ${alias}`);
    if (this.isInRoot(at) && alias !== '_' && (isRenamed || typeof library !== 'string')) {
      this.crateNames.set(alias, pathOf(library));
      this.inRoot.add(alias);
    }
    if (typeof library === 'string') {
      // Only there does it let every module name the crate, and its macros.
      if (library !== 'std' && (macroUse !== undefined || !whole.externs.has(library)))
        whole.externs.set(
          library,
          `${macroUse === undefined ? '' : '#[macro_use]\n'}pub extern crate ${library};`,
        );
    } else if (macroUse !== undefined) {
      const chosen = crate.tokens
        .slice(macroUse + 1, closing(crate.tokens, macroUse - 1))
        .map(({ text }) => text);
      for (const macro of library.exported().filter((one) => chosen.length === 0 || chosen.includes(one)))
        this.macroNames.set(macro, `crate::${rootNameOf(whole, library, macro)}`);
    }
  }

  private path(at: number): void {
    const { crate } = this;
    const [before, word, after] = [crate.word(at - 1), crate.word(at), crate.word(at + 1)];
    const macro = crate.macros.find(({ first, last, isExported }) => isExported && first <= at && at <= last);
    const isName = /^\w+$/.test(word) && !BEFORE_PATH.test(word);
    const isCall =
      isName && after === '!' && /^[([{]$/.test(crate.word(at + 2)) && !/^(?:::|\$)$/.test(before);
    const path = this.crateNames.get(word);
    if (word === 'crate') {
      this.ownRoot(at, macro?.name);
    } else if (word === 'local_inner_macros' && macro) {
      this.replace(at - 1, at + 1, '');
    } else if (before === '!' && crate.word(at - 2) === 'macro_rules') {
      if (macro?.name === word) this.replace(at, at, rootNameOf(this.whole, crate, word));
    } else if (isCall && macro && crate.textOf(macro).includes('local_inner_macros')) {
      this.replace(at, at, `$crate::${crate.module}::${word}`);
    } else if (isCall && crate.exported().includes(word) && rootNameOf(this.whole, crate, word) !== word) {
      this.replace(at, at, `crate::${rootNameOf(this.whole, crate, word)}`);
    } else if (path !== undefined && before === '::') {
      const isGlobal =
        BEFORE_PATH.test(crate.word(at - 2)) || !/[\w>]$/.test(crate.word(at - 2)) || this.isArrow(at - 2);
      if (isGlobal) this.importOf(at - 1, at, path);
    } else if (path !== undefined && before === 'use' && (after !== '::' || this.bindsAgain(at))) {
      this.importOf(at, at, path);
    }
  }

  private isArrow(at: number): boolean {
    return /^[-=]>$/.test(this.crate.word(at - 1) + this.crate.word(at));
  }

  /** Whether the `use` that starts with this name also binds it, so that it could not go by the one that we give. */
  private bindsAgain(at: number): boolean {
    return this.crate.boundBy(at - 1).includes(this.crate.word(at));
  }

  /** The `self` in `name::{…, self}`. */
  private selfAfter(at: number): number | undefined {
    const { crate } = this;
    if (crate.word(at + 1) + crate.word(at + 2) !== '::{') return undefined;
    for (let index = at + 3; index < closing(crate.tokens, at + 2); index++) {
      if (crate.word(index) === '{') index = closing(crate.tokens, index);
      else if (crate.word(index) === 'self' && /^[,}]$/.test(crate.word(index + 1))) return index;
    }
    return undefined;
  }

  /** Puts a crate's path for its name, and keeps that name where it is what a `use` binds. */
  private importOf(first: number, at: number, path: string): void {
    const name = this.crate.word(at);
    const isBound = this.crate.word(first - 1) === 'use' && this.crate.word(at + 1) === ';';
    this.replace(first, at, isBound ? `${path} as ${name}` : path);
    const self = this.selfAfter(at);
    if (self !== undefined) this.replace(self, self, `self as ${name}`);
  }

  /** In an exported macro, a `crate` with no `$` is the caller's. */
  private ownRoot(at: number, macro: string | undefined): void {
    const { crate, whole } = this;
    const [before, after] = [crate.word(at - 1), crate.word(at + 1)];
    const calls = (one: Crate): boolean =>
      one.tokens.some(({ text }, index) => text === macro && one.word(index + 1) === '!');
    const callers = macro === undefined || before === '$' ? [crate] : whole.crates.filter(calls);
    const isVisibility = crate.word(at - 2) + before + after === 'pub()';
    if (callers.length > 1 && !isVisibility)
      whole.project.stop(
        `The macro ${macro!} is called from several crates, and its "crate" means each in turn. Write $crate.`,
      );
    const [home = crate] = callers;
    if (!isVisibility) this.replace(at, at, `crate::${home.module}`);
    // Were it seen from the other crates, a call there might reach it in place of a trait's method.
    else if (callers.length === 1 && home !== whole.crates[0])
      this.replace(at, at, `in crate::${home.module}`);
  }

  private giveNames(module: Span): void {
    const { crate, whole } = this;
    const inner = crate.modules.filter(({ first, last }) => first > module.first && last <= module.last);
    const own = [...crate.tokens.keys()]
      .slice(module.first, module.last + 1)
      .filter((at) => !this.done.has(at) && !inner.some(({ first, last }) => first <= at && at <= last));
    const isUsed = (name: string, sign: string): boolean =>
      own.some(
        (at) => crate.word(at) === name && (crate.word(at + 1) === sign || /^[{,]$/.test(crate.word(at - 1))),
      ) ||
      // A macro's own words are looked up where it is called.
      whole.crates.some((one) =>
        one.macros.some((macro) =>
          new RegExp(String.raw`(?<!::\s*)\b${name}\s*${sign}`).test(one.textOf(macro)),
        ),
      );
    const isRoot = module === crate.modules[0];
    const names = [
      ...[...this.crateNames].filter(([name]) => isUsed(name, '::') && !(isRoot && this.inRoot.has(name))),
      ...[...this.macroNames].filter(
        ([name]) => isUsed(name, '!') && !crate.macros.some((macro) => macro.name === name),
      ),
    ];
    // What comes by a glob gives way to the module's own names, as what came from outside did. If it meets another
    // glob's, the compiler says so.
    const lines = names.map(([name, path]) =>
      whole.crates.some(({ binds }) => binds.has(name))
        ? `mod outer_${name} { pub use ${path} as ${name}; }\nuse self::outer_${name}::*;\n`
        : `use ${path} as ${name};\n`,
    );
    // At the end, so that nothing comes between an item and its attributes or documentation.
    const end = isRoot ? crate.text.length : crate.tokens[module.last + 1]!.start;
    if (lines.length > 0) this.edits.push({ start: end, end, text: `\n${lines.join('')}` });
  }
}

/** The program is the first of `crates`. */
export function joined(project: Project, crates: readonly Crate[]): string {
  const [program, ...libraries] = crates as [Crate, ...Crate[]];
  if (libraries.length + program.uses.size === 0) return program.text;
  const whole: Whole = { project, crates, attributes: new Set(), externs: new Map() };
  const start = 'pub(crate) fn start_of_bundle() -> impl std::process::Termination { main() }\n';
  const modules = crates.map(
    (crate) =>
      `pub mod ${crate.module} {\n${new Rehoming(whole, crate).text()}${crate === program ? start : ''}}\n`,
  );
  const main = `fn main() -> impl std::process::Termination { ${program.module}::start_of_bundle() }\n`;
  return ['#![allow(unused)]', ...whole.attributes, ...whole.externs.values(), main, ...modules].join('\n');
}
