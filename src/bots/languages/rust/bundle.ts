// Rust: the program and each of the user's libraries, with its modules inside it.
import { dirname, join } from 'node:path';
import { realPath } from '../../../storage/files';
import { findProgram } from '../../build/tools';
import type { Merged, Project } from '../../bundle/bundler';
import { CRATES } from '../../site';
import { nearest } from '../../source/project';
import { Crate } from './bundle-crate';
import { CrateText } from './bundle-modules';
import { joined } from './bundle-paths';
import { shrinkRust } from './bundle-tokens';

interface Package {
  name: string;
  version: string;
  authors: string[];
  description: string | null;
  manifest_path: string;
  edition: string;
  targets: { name: string; kind: string[]; src_path: string }[];
  dependencies: { name: string; kind: string | null; rename: string | null; path?: string }[];
}

const identifier = (name: string): string => name.replaceAll('-', '_');

/** Those that Cargo sets for a crate, and that say nothing of this machine. */
function variablesOf(
  { name, version, authors, description, targets }: Package,
  file: string,
): Record<string, string> {
  const target = targets.find(({ src_path }) => realPath(src_path) === realPath(file));
  const [, major = '', minor = '', patch = '', pre = ''] =
    /^(\d+)\.(\d+)\.(\d+)(?:-([^+]*))?/.exec(version) ?? [];
  return {
    CARGO_PKG_NAME: name,
    CARGO_PKG_VERSION: version,
    CARGO_PKG_VERSION_MAJOR: major,
    CARGO_PKG_VERSION_MINOR: minor,
    CARGO_PKG_VERSION_PATCH: patch,
    CARGO_PKG_VERSION_PRE: pre,
    CARGO_PKG_AUTHORS: authors.join(':'),
    CARGO_PKG_DESCRIPTION: description ?? '',
    CARGO_CRATE_NAME: identifier(target?.name ?? name),
    ...(target?.kind[0] === 'bin' && { CARGO_BIN_NAME: target.name }),
  };
}

class Crates {
  /** By first file. */
  readonly all = new Map<string, Crate>();
  private readonly packages: Package[] = [];

  constructor(private readonly project: Project) {}

  async describe(manifest: string): Promise<Package | undefined> {
    const find = (): Package | undefined =>
      this.packages.find(({ manifest_path }) => realPath(manifest_path) === realPath(manifest));
    if (find()) return find();
    const cargo = findProgram('cargo', dirname(manifest), dirname(this.project.facts.tool[0]!));
    const words = ['metadata', '--no-deps', '--format-version=1', '--manifest-path', manifest];
    const { packages } = JSON.parse(
      await this.project.run([cargo ?? findProgram('cargo', dirname(manifest))!, ...words]),
    ) as { packages: Package[] };
    this.packages.push(...packages);
    return find();
  }

  async add(file: string, wanted: string, owner?: Package): Promise<Crate> {
    const { project } = this;
    const known = this.all.get(file);
    if (known) return known;
    const text = new CrateText(project, {
      home: dirname(owner?.manifest_path ?? file),
      features: this.partOf(file)?.flags ?? [],
      variables: owner ? variablesOf(owner, file) : {},
    }).of(file);
    const isTaken = [...this.all.values()].some(({ module }) => module === wanted);
    const crate = new Crate(file, isTaken ? `${wanted}${this.all.size}` : wanted, text);
    this.all.set(file, crate);
    if (!owner) return crate;
    if (owner.targets.some(({ kind }) => kind.includes('custom-build')))
      project.warn(`The build script of ${owner.name} is left out: CodinGame does not run Cargo on it.`);
    if (owner.edition === '2015' || owner.edition === '2024')
      project.warn(`The edition ${owner.edition} is left out: one file is built as of 2021.`);

    const isUsed = (name: string): boolean =>
      crate.tokens.some(
        ({ text: word }, at) =>
          word === name && (crate.word(at + 1) === '::' || /^(?:use|crate)$/.test(crate.word(at - 1))),
      );
    const use = async (library: Package, rename: string | null): Promise<void> => {
      const target = library.targets.find(({ kind }) => /lib$|^proc-macro$/.test(kind[0]!));
      const name = identifier(rename ?? target?.name ?? '');
      if (!target || !isUsed(name) || !this.partOf(target.src_path)) return;
      if (target.kind[0] === 'proc-macro')
        project.stop(`The crate ${name} cannot be brought in: its macros are programs.`);
      else crate.uses.set(name, await this.add(target.src_path, `${identifier(target.name)}_crate`, library));
    };
    if (this.all.size === 1) await use(owner, null);
    for (const { name, rename, path } of owner.dependencies.filter(({ kind }) => kind === null)) {
      if (path !== undefined) await use((await this.describe(join(path, 'Cargo.toml')))!, rename);
      else if (!isUsed(identifier(rename ?? name))) continue;
      else if (!(name in CRATES)) project.leaveOut(`The crate ${name}`);
      else if (rename !== null) crate.uses.set(identifier(rename), name);
    }
    return crate;
  }

  private partOf(file: string): { flags: string[] } | undefined {
    return this.project.facts.build!.parts?.find((part) => realPath(part.file) === realPath(file));
  }
}

export async function bundleRust(project: Project): Promise<Merged> {
  const { file, build } = project.facts;
  const crates = new Crates(project);
  const owner = build!.parts && (await crates.describe(nearest(dirname(file), 'Cargo.toml')!));
  await crates.add(file, 'program', owner);
  const text = joined(project, [...crates.all.values()]);
  return { text, shrink: () => shrinkRust(text) };
}
