// By Cargo if the file is a program of a package, else by rustc. Both write a dependency file.
import { realpathSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { parseJson } from '../../../core/json';
import { filesIn, isFile, isFolder, isInside } from '../../../storage/files';
import { hashOfFile } from '../../build/cache';
import { readDepfile, variablesInDepfile } from '../../build/depfile';
import type { Job } from '../../build/job';
import { findProgram } from '../../build/tools';
import { type Built, isLitter } from '../../build/tracked';
import { MachineTrouble } from '../../run/trouble';
import { isOwnFile } from '../../source/own-files';
import { filesBelow, foldersUp, nearest } from '../../source/project';
import { BINARY } from '../language';
import { readByBuildScripts } from './build-scripts';
import { adviceOn, siteCratesLacking, writeManifest } from './site-crates';

const SETTINGS = [
  'Cargo.toml',
  '.cargo/config.toml',
  '.cargo/config',
  'rust-toolchain.toml',
  'rust-toolchain',
];
const OFFLINE =
  /^.*(?:failed to (?:download|fetch|update|query)|spurious network error|Could not resolve host|--offline was specified).*/im;
const NO_CRATE = /^.*(?:no matching package|failed to select a version).*/m;
/** A panic then has its line, whatever the project's profile says. */
const PROFILE = { CARGO_PROFILE_RELEASE_DEBUG: '1', CARGO_PROFILE_RELEASE_STRIP: 'false' };
/** Overflow stays unchecked, as in the build that plays. */
const DEBUG_PROFILE = {
  CARGO_PROFILE_RELEASE_DEBUG: '2',
  CARGO_PROFILE_RELEASE_OPT_LEVEL: '0',
  CARGO_PROFILE_RELEASE_LTO: 'off',
};
const DEBUG_FLAGS = ['-Copt-level=0', '-Cdebuginfo=2', '-Cdebug-assertions=off', '-Coverflow-checks=off'];

interface Metadata {
  workspace_root: string;
  packages: { manifest_path: string; targets: { name: string; kind: string[]; src_path: string }[] }[];
}

interface Artifact {
  executable?: string;
  target?: { src_path: string; kind: string[] };
  manifest_path?: string;
  /** Of a build script that has run. */
  out_dir?: string;
  features?: string[];
}

function cargoOf(job: Job): string {
  return findProgram('cargo', dirname(job.file), dirname(job.compilation.tool[0]!)) ?? 'cargo';
}

/** `what` chooses the program, and `advice` is for when its crates cannot be had. */
async function cargoBuild(
  job: Job,
  what: readonly string[],
  { cwd, flags, advice }: { cwd: string; flags: readonly string[]; advice?: string },
): Promise<{ made: Artifact[]; program: string; read: string[] }> {
  const outcome = await job.attempt(
    [
      ...[cargoOf(job), 'build', ...what],
      ...['--target-dir', job.work, '--message-format=json-render-diagnostics,json-diagnostic-short'],
      ...(flags.length > 0 ? flags : ['--release']),
    ],
    { cwd, env: { ...PROFILE, ...(job.compilation.purpose === 'debug' && DEBUG_PROFILE) } },
  );
  const lacking = !outcome.ok && (OFFLINE.exec(outcome.stderr) ?? (advice && NO_CRATE.exec(outcome.stderr)));
  if (lacking) {
    const cause = `Cargo cannot get the crates of ${job.file}: ${lacking[0].trim()}.`;
    throw new MachineTrouble(advice ? `${cause} ${advice}` : cause);
  }
  if (!outcome.ok) throw job.failure({ ...outcome, stdout: '' });
  const made = outcome.stdout.split('\n').map((line) => (parseJson(line) ?? {}) as Artifact);
  const program = made.map(({ executable }) => executable).findLast(Boolean)!;
  await copyFile(program, join(job.out, BINARY));
  return { made, program, read: readDepfile(`${program.replace(/\.exe$/, '')}.d`, cwd) };
}

async function withCargo(job: Job, manifest: string): Promise<Built | undefined> {
  const described = await job.run([
    cargoOf(job),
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

  const what = ['--manifest-path', own.manifest_path, `--${own.kind[0]!}`, own.name];
  const { made, program, read } = await cargoBuild(job, what, { cwd, flags: job.compilation.extraFlags });
  // A build script may declare a whole folder.
  const sources = read
    .filter((path) => !isInside(job.work, path) && isOwnFile(job.file, path))
    .flatMap((path) => (isFolder(path) ? [path, ...filesBelow(path).filter((one) => !isLitter(one))] : path));
  const manifests = sources.flatMap((path) => nearest(dirname(path), 'Cargo.toml') ?? []);
  const scripts = made.filter(
    ({ target }) => target?.kind[0] === 'custom-build' && sources.includes(target.src_path),
  );
  const ofScripts = readByBuildScripts(
    job,
    scripts.map(({ target }) => target!.src_path),
    scripts.map(({ manifest_path }) => manifest_path!),
    made.flatMap(({ out_dir }) => out_dir ?? []),
  );
  const depfiles = filesIn(join(dirname(program), own.kind[0] === 'bin' ? '' : '..', 'deps')).filter((path) =>
    path.endsWith('.d'),
  );
  const variables = ['RUSTFLAGS', ...ofScripts.variables, ...depfiles.flatMap(variablesInDepfile)];
  // A workspace does not load without every member.
  const members = packages.flatMap(({ manifest_path, targets }) => [
    manifest_path,
    ...targets.map(({ src_path }) => src_path),
  ]);
  return {
    inputs: [...sources, ...ofScripts.inputs, ...manifests, join(cwd, 'Cargo.toml'), join(cwd, 'Cargo.lock')],
    watched: [
      ...sources.filter((path) => !isFile(path)),
      ...manifests.map((path) => join(dirname(path), 'build.rs')),
      ...ofScripts.dated.map((path) => dirname(path)),
      join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'config.toml'),
    ],
    dated: ofScripts.dated,
    unnoticed: ofScripts.inputs.filter((path) => !sources.includes(path)),
    support: members.filter(isFile),
    variables,
    folders: variables.includes('CARGO_MANIFEST_DIR') ? [dirname(own.manifest_path)] : [],
    generated: read.filter((path) => isInside(job.work, path) && isFile(path)).map(hashOfFile),
    parts: made.flatMap(({ target, features }) =>
      target && features ? { file: target.src_path, flags: features } : [],
    ),
  };
}

async function withSiteCrates(job: Job, crates: readonly string[]): Promise<Built> {
  const [cwd, advice] = [dirname(job.file), adviceOn(crates)];
  if (!findProgram(cargoOf(job), cwd)) throw job.refusal(`there is no cargo. ${advice}`);
  const what = ['--manifest-path', await writeManifest(job, crates)];
  const { program, read } = await cargoBuild(job, what, { cwd, flags: [], advice });
  const depfiles = filesIn(join(dirname(program), 'deps')).filter((path) =>
    /[\\/]bot(?:-\w+)?\.d$/.test(path),
  );
  return {
    inputs: read.filter((path) => !isInside(job.work, path) && isOwnFile(job.file, path)),
    variables: ['RUSTFLAGS', ...depfiles.flatMap(variablesInDepfile)],
  };
}

async function withRustc(job: Job): Promise<Built> {
  const { tool, flags: usual, purpose } = job.compilation;
  const flags = purpose === 'debug' ? [...usual.filter((flag) => flag !== '-O'), ...DEBUG_FLAGS] : usual;
  const depfile = join(job.out, 'bot.d');
  // --emit would take a comma in a path for the end of that path.
  const options = ['--crate-name=bot', '--error-format=short', '--emit=link,dep-info', '--out-dir', job.out];
  const outcome = await job.attempt([...tool, ...flags, ...options, job.file]);
  const crates = outcome.ok ? [] : siteCratesLacking(job, outcome.stderr);
  if (crates.length > 0) return withSiteCrates(job, crates);
  if (!outcome.ok) throw job.failure(outcome);
  return { inputs: readDepfile(depfile, dirname(job.file)), variables: variablesInDepfile(depfile) };
}

export async function buildRust(job: Job): Promise<Built> {
  const manifest = nearest(dirname(job.file), 'Cargo.toml');
  const built = (manifest !== undefined && (await withCargo(job, manifest))) || (await withRustc(job));
  const settings = foldersUp(dirname(job.file)).flatMap((folder) =>
    SETTINGS.map((name) => join(folder, name)),
  );
  const ofTools = settings.filter(
    (path) => basename(path) !== 'Cargo.toml' && isFile(path) && isOwnFile(job.file, path),
  );
  return {
    ...built,
    inputs: [...built.inputs, ...ofTools],
    watched: [...(built.watched ?? []), ...settings],
  };
}
