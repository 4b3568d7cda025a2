import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT, scratchFolder } from '../scripts/setup';
import { packageExtension } from '../scripts/vsix';
import type { BUNDLED } from './bundled';
import { measureFirstFrame } from './first-frame';
import { measurePotato } from './potato';
import { measureReferee } from './referee';
import { type Comparison, medianOf } from './sampling';
import { measureViewer } from './viewer';

interface Row {
  name: string;
  unit: string;
  /** For ours divided by the baseline. */
  target: ['≥' | '≤', number];
  measure(): Comparison | Promise<Comparison>;
}

const BUNDLE = join(ROOT, 'out', 'bench.js');
const FRAME_MS = 1000 / 60;

function bundled<Name extends keyof typeof BUNDLED>(
  name: Name,
  ...args: Parameters<(typeof BUNDLED)[Name]>
): () => Comparison {
  return () =>
    JSON.parse(
      execFileSync(process.execPath, [BUNDLE, JSON.stringify([name, args])], { encoding: 'utf8' }),
    ) as Comparison;
}

function viewer(
  part: keyof Awaited<ReturnType<typeof measureViewer>>,
  baseline: number,
): () => Promise<Comparison> {
  return async () => ({ ours: (await measureViewer())[part], baseline });
}

const ROWS: Row[] = [
  { name: 'warm Python', unit: 'duels/s', target: ['≥', 0.8], measure: bundled('measureWarm', 1500) },
  {
    name: 'bulk, Python, cold',
    unit: 'duels/s',
    target: ['≥', 0.8],
    measure: bundled('measureBulk', 'duellist.py', 150),
  },
  {
    name: 'bulk, Node',
    unit: 'duels/s',
    target: ['≥', 0.8],
    measure: bundled('measureBulk', 'duellist.js', 100),
  },
  {
    name: 'bulk, C',
    unit: 'duels/s',
    target: ['≥', 0.8],
    measure: bundled('measureBulk', 'duellist.c', 800),
  },
  {
    name: 'confined Python',
    unit: 'duels/s',
    target: ['≥', 0.8],
    measure: bundled('measureConfined', 'duellist.py', 1500),
  },
  {
    name: 'confined Node',
    unit: 'duels/s',
    target: ['≥', 0.8],
    measure: bundled('measureConfined', 'duellist.js', 200),
  },
  {
    name: 'long match, Python',
    unit: 'ms',
    target: ['≤', 1.5],
    measure: bundled('measureLongMatch', 'idler.py'),
  },
  { name: 'long match, C', unit: 'ms', target: ['≤', 1.5], measure: bundled('measureLongMatch', 'idler.c') },
  { name: 'Clash engine', unit: 'µs/turn', target: ['≤', 0.6], measure: bundled('measureClashEngine') },
  {
    name: 'two jobs, Clash',
    unit: 'matches/s',
    target: ['≥', 0.85],
    measure: bundled('measureScaling', '--league 2 builtin:boss2 -vs- builtin:boss1', 800),
  },
  {
    name: 'two jobs, duel',
    unit: 'matches/s',
    target: ['≥', 0.85],
    measure: bundled('measureScaling', 'builtin:randomizer -vs- builtin:shuffler', 200_000),
  },
  { name: 'one JVM', unit: 'matches/s', target: ['≥', 2.5], measure: measureReferee },
  { name: 'Potato', unit: 'games/s', target: ['≥', 80], measure: measurePotato },
  { name: 'first frame', unit: 'ms', target: ['≤', 1.3], measure: measureFirstFrame },
  { name: 'viewer, paint', unit: 'ms', target: ['≤', 0.25], measure: viewer('paintMs', FRAME_MS) },
  { name: 'viewer, seek', unit: 'ms', target: ['≤', 1], measure: viewer('seekMs', FRAME_MS) },
  { name: 'viewer, paused', unit: 'frames', target: ['≤', 0], measure: viewer('framesWhilePaused', 1) },
  {
    name: 'package',
    unit: 'kB',
    target: ['≤', 1],
    measure: () => ({ ours: statSync(packageExtension(scratchFolder('vsix'))).size / 1000, baseline: 5000 }),
  },
];

function holds({ ours, baseline }: Comparison, [sign, bound]: Row['target']): boolean {
  return sign === '≥' ? ours / baseline >= bound : ours / baseline <= bound;
}

/** A busy minute can spoil every round of a row, so a miss is measured twice more, and the median counts. */
async function measured(row: Row): Promise<Comparison> {
  const first = await row.measure();
  return holds(first, row.target) ? first : medianOf([first, await row.measure(), await row.measure()]);
}

const figure = (value: number): string => Number(value.toPrecision(3)).toLocaleString('en-US');

/** `npm run bench [WORD...]` runs the rows whose names have any of the words. docs/performance.md explains each. */
export async function main(words: string[]): Promise<number> {
  const rows = ROWS.filter(({ name }) => words.length === 0 || words.some((word) => name.includes(word)));
  buildSync({
    entryPoints: [join(__dirname, 'bundled.ts')],
    outfile: BUNDLE,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
  });
  console.log(
    `${availableParallelism()} cores of ${cpus()[0]?.model ?? '?'}, Node ${process.versions.node}, load ${loadavg()[0]!.toFixed(1)}\n`,
  );
  console.log('| Work | Ours | Baseline | Ratio | Target | |\n|---|---|---|---|---|---|');
  let missed = rows.length === 0 ? 1 : 0;
  for (const row of rows) {
    const { ours, baseline } = await measured(row);
    const held = holds({ ours, baseline }, row.target);
    if (!held) missed++;
    console.log(
      `| ${row.name} | ${figure(ours)} ${row.unit} | ${figure(baseline)} | ${figure(ours / baseline)} | ${row.target.join(' ')} | ${held ? '' : 'MISSED'} |`,
    );
  }
  return missed === 0 ? 0 : 1;
}
