import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { atExit, explain, ROOT, scratchFolder, SetupError } from '../setup';
import { OFFLINE, quickPython } from './environment';
import { type Section, sections } from './output';
import { KIND, parse, quickPart, select } from './select';
import { type Job, type Launch, stages } from './stages';

interface Tally {
  passed: number;
  failed: number;
  skipped: number;
  /** The failed tests' titles. */
  failures: string[];
  /** Those of the tests that were skipped for want of a tool. */
  lacking?: string[];
}

interface Run {
  name: string;
  job: Job;
  /** Rejected if the stage could not be prepared. */
  launch: Promise<Launch>;
  section: Section;
  tally?: Tally;
  seconds?: number;
}

const CRASHED: Tally = { passed: 0, failed: 1, skipped: 0, failures: [] };
/** How long to wait for the output of a stage that has ended. A stray child may hold its pipes open. */
const DRAIN_MS = 2000;

async function prepare(name: string, job: Job): Promise<Launch> {
  if (job.files.length === 0) throw new SetupError(`There are no ${KIND} in test/${name}.`);
  const stage = stages[name]!;
  const { args, env } = await stage.prepare(job);
  return { args, env: { ...(!stage.online && OFFLINE), ...env } };
}

/** Tells whether the process ended with success. */
async function runNode({ args, env }: Launch, section: Section): Promise<boolean> {
  const child = spawn(process.execPath, args, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  atExit(() => child.kill());
  const streams = [child.stdout, child.stderr];
  for (const stream of streams) stream.setEncoding('utf8').on('data', section.write);
  child.on('exit', () => setTimeout(() => streams.forEach((stream) => stream.destroy()), DRAIN_MS).unref());
  await once(child, 'close');
  return child.exitCode === 0;
}

async function runStage({ name, job, launch, section }: Run): Promise<Tally> {
  try {
    const succeeded = await runNode(await launch, section);
    // An extension host that dies reports success, so the status alone proves nothing.
    if (!existsSync(job.output)) throw new SetupError(`The ${name} stage ended before its tests did.`);
    const tally = JSON.parse(readFileSync(job.output, 'utf8')) as Tally;
    return succeeded ? tally : { ...tally, failed: Math.max(1, tally.failed) };
  } catch (error) {
    section.write(`${explain(error)}\n`);
    return CRASHED;
  }
}

/** Runs `jobs` stages at a time, and then those that need the machine to themselves. */
async function runAll(runs: Run[], jobs: number): Promise<void> {
  const start = async (run: Run): Promise<void> => {
    const started = Date.now();
    run.section.write(`\n== ${run.name} ==\n`);
    run.tally = await runStage(run);
    run.seconds = Math.round((Date.now() - started) / 1000);
    run.section.end();
  };
  const together = runs.filter(({ name }) => !stages[name]!.alone);
  // With one at a time, the order in which they are shown keeps each of them live.
  if (jobs > 1) together.sort((a, b) => stages[b.name]!.minutes - stages[a.name]!.minutes);
  await pLimit(jobs).map(together, start);
  for (const run of runs) if (stages[run.name]!.alone) await start(run);
}

/** `npm test`. A failing stage does not stop the others, and the last line is their sum. */
export async function main(args: string[]): Promise<number> {
  const { words, grep, jobs, quick } = parse(args);
  const named = select(words);
  const selected = quick ? quickPart(named) : named;
  Object.assign(process.env, quickPython());
  const results = scratchFolder('test');
  const shares = sections(selected.length, (text) => process.stdout.write(text));
  const runs = selected.map(([name, files], index): Run => {
    const job = { files, grep, output: join(results, `${name}.json`) };
    return { name, job, launch: prepare(name, job), section: shares[index]! };
  });
  await Promise.allSettled(runs.map(({ launch }) => launch));
  await runAll(runs, jobs);

  const summary: string[] = [];
  let passed = 0;
  let failed = 0;
  for (const { name, tally = CRASHED, seconds } of runs) {
    summary.push(
      `${name.padEnd(8)} passed ${tally.passed}, failed ${tally.failed}, skipped ${tally.skipped} (${seconds} s)`,
      ...tally.failures.map((title) => `  FAILED: ${title}`),
      ...(tally.lacking ?? []).map((title) => `  left out: ${title}`),
    );
    passed += tally.passed;
    failed += tally.failed;
  }
  const left = named.flatMap(([, files]) => files).length - runs.flatMap(({ job }) => job.files).length;
  if (left > 0) summary.push(`${left} lengthy files were left out. "npm test -- --all" runs them too.`);
  if (passed + failed === 0) {
    summary.push('No test ran, which counts as a failure.');
    failed = 1;
  }
  console.log(`\n${summary.join('\n')}\n\n${passed} passed, ${failed} failed`);
  return failed === 0 ? 0 : 1;
}
