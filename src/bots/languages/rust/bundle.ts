// Rust: the program with its modules inside it, and each of the user's libraries as one more.
import { dirname, join } from 'node:path';
import { isFile, readText } from '../../../storage/files';
import { findProgram } from '../../build/tools';
import { nearest } from '../../source/project';
import { MAX_SOURCE_BYTES, realPath } from '../../source/source-file';
import type { Merged, Project } from '../../bundle/bundler';
import { CrateText } from './bundle-modules';
import { type Crate, rehomed } from './bundle-paths';
import { tokensOf } from './bundle-tokens';
import { CRATES } from '../../site';

interface Package {
  name: string;
  manifest_path: string;
  edition: string;
  targets: { name: string; kind: string[]; src_path: string }[];
  dependencies: { name: string; req: string; kind: string | null; rename: string | null; path?: string }[];
}

const identifier = (name: string): string => name.replaceAll('-', '_');

class Crates {
  /** By first file. */
  readonly all = new Map<string, Crate>();
  /** Those of the site's that are used, with the versions that the project asks for. */
  readonly offered = new Map<string, string>();
  readonly packages: Package[] = [];
  lock: string | undefined;

  constructor(private readonly project: Project) {}

  async describe(manifest: string): Promise<Package | undefined> {
    const find = (): Package | undefined =>
      this.packages.find(({ manifest_path }) => realPath(manifest_path) === realPath(manifest));
    if (find()) return find();
    const cargo = findProgram('cargo', dirname(manifest), dirname(this.project.facts.tool[0]!));
    const words = ['metadata', '--no-deps', '--format-version=1', '--manifest-path', manifest];
    const { packages, workspace_root } = JSON.parse(
      await this.project.run([cargo ?? findProgram('cargo', dirname(manifest))!, ...words]),
    ) as { packages: Package[]; workspace_root: string };
    this.packages.push(...packages);
    this.lock ??= join(workspace_root, 'Cargo.lock');
    return find();
  }

  async add(file: string, owner?: Package, module?: string): Promise<Crate> {
    const { project } = this;
    const known = this.all.get(file);
    if (known) return known;
    const text = new CrateText(project, dirname(owner?.manifest_path ?? file)).of(file);
    const crate: Crate = { module, text, features: this.partOf(file)?.flags ?? [], uses: new Map() };
    this.all.set(file, crate);
    if (!owner) return crate;
    if (owner.targets.some(({ kind }) => kind.includes('custom-build')))
      project.warn(`The build script of ${owner.name} is left out: CodinGame does not run Cargo on it.`);

    const words = tokensOf(text).map((token) => token.text);
    const isUsed = (name: string): boolean =>
      words.some(
        (word, at) =>
          word === name && (words[at + 1] === '::' || /^(?:use|crate)$/.test(words[at - 1] ?? '')),
      );
    const use = async (library: Package, rename: string | null): Promise<void> => {
      const target = library.targets.find(({ kind }) => /lib$|^proc-macro$/.test(kind[0]!));
      const name = identifier(rename ?? target?.name ?? '');
      if (!target || !isUsed(name) || !this.partOf(target.src_path)) return;
      if (target.kind[0] === 'proc-macro')
        project.warn(`The crate ${name} is left out: its macros are programs.`);
      else crate.uses.set(name, await this.add(target.src_path, library, `${identifier(target.name)}_crate`));
    };
    if (module === undefined) await use(owner, null);
    for (const { name, req, rename, path } of owner.dependencies.filter(({ kind }) => kind === null)) {
      if (path !== undefined) await use((await this.describe(join(path, 'Cargo.toml')))!, rename);
      else if (!isUsed(identifier(rename ?? name))) continue;
      else if (CRATES.includes(name)) this.offered.set(name, req);
      else project.leaveOut(`The crate ${name}`);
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
  await crates.add(file, owner);
  const text = [...crates.all.values()].map(rehomed).join('\n');
  if (owner?.edition === '2015' || owner?.edition === '2024')
    project.warn(`The edition ${owner.edition} is left out: one file is built as of 2021.`);
  if (crates.offered.size === 0) return { text };

  const manifest = [
    ...['[workspace]', '[package]', 'name = "bundle"', 'version = "0.0.0"', 'edition = "2021"'],
    ...['[[bin]]', 'name = "bundle"', 'path = "bundle.rs"', '[dependencies]'],
    ...[...crates.offered].map(([name, version]) => `${name} = "${version}"`),
  ];
  const lock = isFile(crates.lock!) && { 'Cargo.lock': readText(crates.lock!, MAX_SOURCE_BYTES) };
  return { text, beside: { 'Cargo.toml': manifest.join('\n'), ...lock } };
}
