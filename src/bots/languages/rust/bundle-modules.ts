// One crate as one text. No stable rustc prints that, so its rules are followed here, and held against the files that it read.
import { basename, dirname, join, resolve } from 'node:path';
import { isFile, readBytes, realPath } from '../../../storage/files';
import { type Edit, edited, type Project, withoutShebang } from '../../bundle/bundler';
import { endOf } from '../../bundle/squeeze';
import { MAX_SOURCE_BYTES, type Token } from '../../source/source-file';
import { settled } from './bundle-cfg';
import { bytesLiteral, closing, stringLiteral, tokensOf, valueOf } from './bundle-tokens';

/** The paths that `#[path]` and `#[cfg_attr]` give among these tokens. */
function pathsIn(attributes: readonly Token[]): string[] {
  return attributes.flatMap(({ text }, at) => (text === 'path' && valueOf(attributes[at + 2]?.text)) || []);
}

/** A macro may be called by its path, as in `::std::env!`. */
function startOfCall(tokens: readonly Token[], at: number): number {
  return tokens[at - 1]?.text === '::' ? at - (tokens[at - 3]?.text === '::' ? 3 : 2) : at;
}

export class CrateText {
  private readonly read: Set<string>;
  private readonly open: string[] = [];

  constructor(
    private readonly project: Project,
    /** `home` is the folder of its manifest, and `variables` are those of Cargo's that a bundle may have. */
    private readonly crate: { home: string; features: readonly string[]; variables: Record<string, string> },
  ) {
    this.read = new Set(Object.keys(project.facts.build!.inputs).map(realPath));
  }

  /** `folder` is where the file's modules are. */
  of(file: string, folder = dirname(file)): string {
    const source = settled(withoutShebang(this.project.read(file)), this.crate.features);
    const tokens = tokensOf(source);
    const edits: Edit[] = [];
    const inline: { folder: string; until: number }[] = [];
    let [item, includedUntil] = [0, -1];
    this.open.push(file);
    for (const [at, { text }] of tokens.entries()) {
      if (inline.at(-1)?.until === at) inline.pop();
      const here = inline.at(-1)?.folder;
      const [name = '', after] = [tokens[at + 1]?.text.replace(/^r#/, ''), tokens[at + 2]];
      const attributes = text === 'mod' ? tokens.slice(item, at) : [];
      if (text === 'mod' && after?.text === '{') {
        const [path] = pathsIn(attributes);
        const own = path === undefined ? join(here ?? folder, name) : resolve(here ?? dirname(file), path);
        inline.push({ folder: own, until: closing(tokens, at + 2) });
      } else if (text === 'mod' && after?.text === ';') {
        const named = pathsIn(attributes).map((path) => resolve(here ?? dirname(file), path));
        const usual = [join(here ?? folder, `${name}.rs`), join(here ?? folder, name, 'mod.rs')];
        const body = this.module(named, usual);
        edits.push({ start: after.start, end: endOf(after), text: ` {\n${body.trimEnd()}\n}` });
      } else if (/^include(?:_str|_bytes)?$/.test(text) && name === '!') {
        edits.push(...this.included(file, tokens, at));
        includedUntil = closing(tokens, at + 2);
      } else if (/^(?:option_)?env$/.test(text) && name === '!' && at > includedUntil) {
        edits.push(...this.variable(file, tokens, at));
      }
      if (/^[;{}]$/.test(text)) item = at + 1;
    }
    this.open.pop();
    return edited(source, edits);
  }

  private module(named: string[], usual: string[]): string {
    const paths = [...named, ...usual].filter((path) => isFile(path) && !this.open.includes(path));
    const path = paths.find((one) => this.read.has(realPath(one))) ?? paths[0];
    if (path === undefined) return '';
    const ownsFolder = named.includes(path) || basename(path) === 'mod.rs';
    return this.of(path, ownsFolder ? dirname(path) : path.replace(/\.rs$/, ''));
  }

  /** Any other variable would be there for the check, and not on the site. */
  private variable(file: string, tokens: readonly Token[], at: number): Edit[] {
    const { project } = this;
    const name = valueOf(tokens[at + 3]?.text) ?? '';
    const value = this.crate.variables[name];
    const place = {
      start: tokens[startOfCall(tokens, at)]!.start,
      end: endOf(tokens[closing(tokens, at + 2)]!),
    };
    const isOptional = tokens[at]!.text === 'option_env';
    if (value !== undefined)
      return [{ ...place, text: isOptional ? `Some(${stringLiteral(value)})` : stringLiteral(value) }];
    if (!isOptional) {
      project.stop(
        `${project.nameOf(file)} needs the variable ${name} to build, and CodinGame does not set it.`,
      );
      return [];
    }
    if (process.env[name] !== undefined || name.startsWith('CARGO'))
      project.warn(`The variable ${name} is left out.`);
    return [{ ...place, text: 'None::<&str>' }];
  }

  private included(file: string, tokens: readonly Token[], at: number): Edit[] {
    const { project } = this;
    const last = closing(tokens, at + 2);
    const words = tokens.slice(at + 3, last).map(({ text }) => text);
    const pieces = words.flatMap((word, index) => {
      if (words[index - 3] !== 'env')
        return valueOf(word) ?? (/^(?:concat|env|[!(),])$/.test(word) ? [] : '\0');
      return valueOf(word) === 'CARGO_MANIFEST_DIR' ? this.crate.home : '\0';
    });
    const path = resolve(dirname(file), pieces.join(''));
    const { text: macro } = tokens[at]!;
    if (!isFile(path) || this.open.includes(path)) {
      project.stop(
        `The file of ${macro}!(${words.join('')}) in ${project.nameOf(file)} cannot be brought in.`,
      );
      return [];
    }
    const first = startOfCall(tokens, at);
    const place = { start: tokens[first]!.start, end: endOf(tokens[last]!) };
    if (macro === 'include') {
      const isItem = /^[;{}\]]$/.test(tokens[first - 1]?.text ?? ';') && tokens[last + 1]?.text === ';';
      const text = this.of(path);
      return [
        isItem
          ? { ...place, end: endOf(tokens[last + 1]!), text: `${text}\n` }
          : { ...place, text: `(${text}\n)` },
      ];
    }
    project.files.add(path);
    const bytes = readBytes(path, MAX_SOURCE_BYTES);
    return [
      { ...place, text: macro === 'include_str' ? stringLiteral(bytes.toString()) : bytesLiteral(bytes) },
    ];
  }
}
