// By Cargo if the file is a program of a package, else by rustc. Both write a dependency file.
import { realpathSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { parseJson } from '../../../core/json';
import { isFile } from '../../../storage/files';
import { BINARY } from '..';
import { MachineTrouble } from '../../run/trouble';
import { foldersUp, nearest } from '../../source/project';
import { isInside, isOwnFile } from '../../source/source-file';
import { readDepfile } from '../../build/depfile';
import type { Job } from '../../build/job';
import type { Built } from '../../build/tracked';
import { findProgram } from '../../build/tools';

const SETTINGS = [
  'Cargo.toml',
  '.cargo/config.toml',
  '.cargo/config',
  'rust-toolchain.toml',
  'rust-toolchain',
];
const OFFLINE =
  /^.*(?:failed to (?:download|fetch|update|query)|spurious network error|Could not resolve host|--offline was specified).*/im;
/** A panic then has its line, whatever the project's profile says. */
const PROFILE = { CARGO_PROFILE_RELEASE_DEBUG: '1', CARGO_PROFILE_RELEASE_STRIP: 'false' };

interface Metadata {
  workspace_root: string;
  packages: { manifest_path: string; targets: { name: string; kind: string[]; src_path: string }[] }[];
}

interface Artifact {
  executable?: string;
  target?: { src_path: string };
  features?: string[];
}

async function withCargo(job: Job, manifest: string): Promise<Built | undefined> {
  const cargo = findProgram('cargo', dirname(manifest), dirname(job.compilation.tool[0]!)) ?? 'cargo';
  const described = await job.run([
    cargo,
    'metadata',
    '--no-deps',
    '--format-version=1',
    '--manifest-path',
    manifest,
  ]);
  const { packages, workspace_root: cwd } = JSON.parse(described) as Metadata;
  const own = packages
    .flatMap(({ manifest_path, targets }) => targets.map((target) => ({ ...target, manifest_path })))
    .find(
      ({ kind, src_path }) =>
        /^(?:bin|example)$/.test(kind[0]!) &&
        isFile(src_path) &&
        realpathSync(src_path) === realpathSync(job.file),
    );
  if (!own) return undefined;

  const { extraFlags } = job.compilation;
  const outcome = await job.attempt(
    [
      ...[cargo, 'build', '--manifest-path', own.manifest_path, `--${own.kind[0]!}`, own.name],
      ...['--target-dir', job.work, '--message-format=json-render-diagnostics,json-diagnostic-short'],
      ...(extraFlags.length > 0 ? extraFlags : ['--release']),
    ],
    { cwd, env: PROFILE },
  );
  const offline = !outcome.ok && OFFLINE.exec(outcome.stderr)?.[0];
  if (offline) throw new MachineTrouble(`Cargo cannot get the crates of ${job.file}: ${offline.trim()}.`);
  if (!outcome.ok) throw job.failure({ ...outcome, stdout: '' });
  const made = outcome.stdout.split('\n').map((line) => (parseJson(line) ?? {}) as Artifact);
  const program = made.map(({ executable }) => executable).findLast(Boolean)!;
  await copyFile(program, join(job.out, BINARY));
  const sources = readDepfile(`${program.replace(/\.exe$/, '')}.d`, cwd).filter(
    (path) => !isInside(job.work, path) && isOwnFile(job.file, path),
  );
  const manifests = sources.flatMap((path) => nearest(dirname(path), 'Cargo.toml') ?? []);
  return {
    inputs: [...sources, ...manifests, join(cwd, 'Cargo.toml'), join(cwd, 'Cargo.lock')],
    watched: [
      ...sources.filter((path) => !isFile(path)),
      ...manifests.map((path) => join(dirname(path), 'build.rs')),
    ],
    parts: made.flatMap(({ target, features }) =>
      target && features ? { file: target.src_path, flags: features } : [],
    ),
  };
}

async function withRustc(job: Job): Promise<Built> {
  const { tool, flags } = job.compilation;
  const depfile = join(job.out, 'bot.d');
  // --emit would take a comma in a path for the end of that path.
  const options = ['--crate-name=bot', '--error-format=short', '--emit=link,dep-info', '--out-dir', job.out];
  await job.run([...tool, ...flags, ...options, job.file]);
  const libraries = flags.flatMap((flag) => /=(.+\.rlib)$/.exec(flag)?.[1] ?? []);
  return {
    inputs: [
      ...readDepfile(depfile, dirname(job.file)),
      ...libraries.map((path) => resolve(dirname(job.file), path)),
    ],
  };
}

export async function buildRust(job: Job): Promise<Built> {
  const manifest = nearest(dirname(job.file), 'Cargo.toml');
  const built = (manifest !== undefined && (await withCargo(job, manifest))) || (await withRustc(job));
  const settings = foldersUp(dirname(job.file)).flatMap((folder) =>
    SETTINGS.map((name) => join(folder, name)),
  );
  return { ...built, watched: [...(built.watched ?? []), ...settings] };
}
