import { join } from 'node:path';
import { ensureChromium, findHeadlessShell } from '../editor/chromium';
import { downloadDesktopEditor } from '../editor/desktop';
import { ensureCodeServer, OLDEST_CODE_SERVER } from '../editor/find-code-server';
import { scratchFolder } from '../setup';
import { packageExtension } from '../vsix';

export interface Job {
  files: string[];
  grep: string | undefined;
  /** Where the reporter writes its counts. */
  output: string;
}

/** Node's arguments, and what to add to the environment. */
export interface Launch {
  args: string[];
  env: NodeJS.ProcessEnv;
}

export interface Stage {
  /** Its usual length in minutes, roughly. The longest stages start first. */
  minutes: number;
  /** Which of its files a bare `npm test` runs, by their names without `.test.ts`. If left out, all. */
  quick?: { only: string[] } | { except: string[] };
  /** Nothing may run beside it. */
  alone?: boolean;
  /** Only `npm run test:slow` runs it, and all of it. */
  slowOnly?: boolean;
  /** It needs the network. */
  online?: boolean;
  /** Gets what the stage needs. Every stage is prepared before any starts. */
  prepare(job: Job): Launch | Promise<Launch>;
}

function mocha({ files, grep, output }: Job, env: NodeJS.ProcessEnv = {}): Launch {
  const args = [
    require.resolve('mocha/bin/mocha.js'),
    `--reporter=${join(__dirname, 'reporter.cjs')}`,
    `--reporter-option=output=${output}`,
    ...(process.stdout.isTTY && process.stdout.hasColors() ? ['--color'] : []),
    // A pattern need not match in every stage.
    ...(grep === undefined ? [] : [`--grep=${grep}`, '--no-fail-zero']),
    ...files,
  ];
  return { args, env };
}

function getBrowser(): NodeJS.ProcessEnv {
  ensureChromium();
  return { SHOWDOWN_CHROMIUM: process.env.SHOWDOWN_CHROMIUM || findHeadlessShell() };
}

/** Desktop VS Code, or else code-server and Chromium. */
async function getEditor(): Promise<NodeJS.ProcessEnv> {
  const desktop = await downloadDesktopEditor();
  if (!desktop) ensureCodeServer();
  console.log(`Editor: ${desktop ?? 'code-server, in Chromium'}`);
  return { SHOWDOWN_DESKTOP: desktop, ...(!desktop && getBrowser()) };
}

let editor: Promise<NodeJS.ProcessEnv> | undefined;
let vsix: string | undefined;

async function inHost(job: Job): Promise<Launch> {
  const env = { ...(await (editor ??= getEditor())), SHOWDOWN_HOST_JOB: JSON.stringify(job) };
  return { args: [join(__dirname, 'host.mjs')], env };
}

async function withPackage(job: Job): Promise<Launch> {
  const env = await (editor ??= getEditor());
  return mocha(job, { ...env, SHOWDOWN_VSIX: (vsix ??= packageExtension(scratchFolder('vsix'))) });
}

async function inOldestEditor(job: Job): Promise<Launch> {
  const { args, env } = await withPackage(job);
  ensureCodeServer(OLDEST_CODE_SERVER);
  return {
    args,
    env: { ...env, ...getBrowser(), SHOWDOWN_DESKTOP: undefined, SHOWDOWN_CODE_SERVER: OLDEST_CODE_SERVER },
  };
}

/** They drive compilers, play thousands of matches, or simulate. */
const LENGTHY_UNITS = [
  ...[
    'arena/check',
    'arena/growth',
    'arena/repeats',
    'arena/statistics',
    'arena/tuning',
    'clash/bosses',
    'docs',
  ],
  ...['duel/solution', 'fuzz/parsers', 'games/own-games', 'games/referees', 'programs/building'],
  ...['programs/faulty-bots', 'programs/seeding', 'projects/bundle', 'projects/managed', 'projects/native'],
  ...[
    'made-of/any-part',
    'made-of/builds',
    'made-of/data',
    'made-of/past',
    'games/codingame',
    'games/starters',
    'sampling/samplers',
    'learning/import',
    'learning/splits',
    'sandbox/honest',
    'sandbox/walls',
  ],
];

/** Each runs the `*.test.ts` files under the folder of its name in test/. They are shown in this order. */
export const stages: Record<string, Stage> = {
  unit: { minutes: 12, quick: { except: LENGTHY_UNITS }, prepare: mocha },
  browser: { minutes: 3, quick: { except: ['access'] }, prepare: (job) => mocha(job, getBrowser()) },
  install: { minutes: 2, quick: { only: ['contents'] }, online: true, prepare: withPackage },
  oldest: { minutes: 2, quick: { only: [] }, prepare: inOldestEditor },
  host: { minutes: 1, prepare: inHost },
  e2e: { minutes: 12, quick: { only: ['duel'] }, prepare: withPackage },
  platforms: { minutes: 8, slowOnly: true, online: true, prepare: mocha },
  // Its subject is the clock: some tests need a quiet machine, and others keep every core busy.
  soak: { minutes: 1, quick: { only: [] }, alone: true, prepare: mocha },
};
