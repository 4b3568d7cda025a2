// On CodinGame one file may use some crates with no manifest. Here Cargo is given one, with the site's versions.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { listOf } from '../../../core/text';
import type { Job } from '../../build/job';
import { CRATES } from '../../site';
import { readSources } from '../../source/source-file';

/** Those that the bot names, if what rustc `said` is that it lacks any. */
export function siteCratesLacking(job: Job, said: string): string[] {
  const errors = said.split('\n').filter((line) => /error\[E04(?:32|33|63)\]/.test(line));
  const names = Object.keys(CRATES);
  if (!names.some((name) => errors.some((line) => new RegExp(`\`(?:::)?${name}[\`:]`).test(line)))) return [];
  const codes = readSources(job.compilation.source).map((file) => file.skeleton());
  const patternOf = (name: string): RegExp =>
    new RegExp(String.raw`(?<!\w::)\b${name}::|(?:\buse|\bcrate) (?:::)?${name}\b`);
  return names.filter((name) => codes.some((code) => patternOf(name).test(code)));
}

const dependencyOf = (name: string): string => `${name} = "=${CRATES[name]!}"`;

/** Returns its path. */
export async function writeManifest(job: Job, crates: readonly string[]): Promise<string> {
  const folder = join(job.work, 'site');
  const lines = [
    ...['[workspace]', '[package]', 'name = "bot"', 'version = "0.0.0"', 'edition = "2021"'],
    ...['[[bin]]', 'name = "bot"', `path = ${JSON.stringify(job.file)}`],
    ...['[dependencies]', ...crates.map(dependencyOf), ''],
  ];
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'Cargo.toml'), lines.join('\n'));
  return join(folder, 'Cargo.toml');
}

/** For a machine on which Cargo cannot get them by itself. */
export function adviceOn(crates: readonly string[]): string {
  const lines = listOf(
    crates.map((name) => `\`${dependencyOf(name)}\``),
    'and',
  );
  return `It uses ${listOf(crates, 'and')}, as it may on CodinGame. Build it once with Cargo and a network, or make it a program of a package that has ${lines} under [dependencies].`;
}
