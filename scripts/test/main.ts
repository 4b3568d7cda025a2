import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT, SetupError, explain, scratchFolder } from '../setup';
import { type Job, stages } from './stages';

interface Tally {
  passed: number;
  failed: number;
  skipped: number;
}

const CRASHED: Tally = { passed: 0, failed: 1, skipped: 0 };
const NAMES = Object.keys(stages);
const USAGE = `Usage: npm test -- [${NAMES.join(' | ')} | FILE | FOLDER]... [--grep PATTERN]`;

function testFiles(stage: string): string[] {
  const folder = join(ROOT, 'test', stage);
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.test\.tsx?$/.test(file))
    .map((file) => join(folder, file))
    .sort();
}

function parse(args: string[]): { words: string[]; grep: string | undefined } {
  try {
    const { values, positionals } = parseArgs({
      args: args.filter((arg) => arg !== '--'),
      options: { grep: { type: 'string', short: 'g' } },
      allowPositionals: true,
    });
    return { words: positionals, grep: values.grep };
  } catch (error) {
    throw new SetupError(`${(error as Error).message}\n${USAGE}`);
  }
}

/** The stages to run, each with its files. Names choose stages; paths choose files within them. */
function select(words: string[]): [stage: string, files: string[]][] {
  const named = NAMES.filter((name) => words.includes(name));
  const all = (named.length > 0 ? named : NAMES).map((name): [string, string[]] => [name, testFiles(name)]);
  const paths = words.filter((word) => !NAMES.includes(word));
  if (paths.length === 0) return all;

  const holds = (path: string, file: string): boolean => (file + sep).startsWith(resolve(path) + sep);
  const stray = paths.find((path) => !all.some(([, files]) => files.some((file) => holds(path, file))));
  if (stray) throw new SetupError(`There are no tests in "${stray}".\n${USAGE}`);
  return all
    .map(([name, files]): [string, string[]] => [
      name,
      files.filter((file) => paths.some((path) => holds(path, file))),
    ])
    .filter(([, files]) => files.length > 0);
}

async function runStage(name: string, job: Job): Promise<Tally> {
  console.log(`\n== ${name} ==`);
  try {
    if (job.files.length === 0) throw new SetupError(`There are no tests in test/${name}.`);
    const succeeded = await stages[name]!(job);
    // An extension host that dies reports success, so the status alone proves nothing.
    if (!existsSync(job.output)) throw new SetupError(`The ${name} stage ended before its tests did.`);
    const tally = JSON.parse(readFileSync(job.output, 'utf8')) as Tally;
    return succeeded ? tally : { ...tally, failed: Math.max(1, tally.failed) };
  } catch (error) {
    console.error(explain(error));
    return CRASHED;
  }
}

/** `npm test`. A failing stage does not stop the others, and the last line is their sum. */
export async function main(args: string[]): Promise<number> {
  const { words, grep } = parse(args);
  const results = scratchFolder('test');
  const summary: string[] = [];
  let passed = 0;
  let failed = 0;
  for (const [name, files] of select(words)) {
    const started = Date.now();
    const tally = await runStage(name, { files, grep, output: join(results, `${name}.json`) });
    const seconds = Math.round((Date.now() - started) / 1000);
    summary.push(
      `${name.padEnd(8)} passed ${tally.passed}, failed ${tally.failed}, skipped ${tally.skipped} (${seconds} s)`,
    );
    passed += tally.passed;
    failed += tally.failed;
  }
  if (passed + failed === 0) {
    summary.push('No test ran, which counts as a failure.');
    failed = 1;
  }
  console.log(`\n${summary.join('\n')}\n\n${passed} passed, ${failed} failed`);
  return failed === 0 ? 0 : 1;
}
