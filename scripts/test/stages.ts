import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { TestRunFailedError, runTests } from '@vscode/test-electron';
import { ensureChromium } from '../editor/chromium';
import { downloadDesktopEditor } from '../editor/desktop';
import { ensureCodeServer } from '../editor/find-code-server';
import { Profile } from '../editor/profile';
import { EXAMPLES, ROOT, run, scratchFolder } from '../setup';

export interface Job {
  files: string[];
  grep: string | undefined;
  /** Where the reporter writes its counts. */
  output: string;
}

/** Runs a job, and tells whether its process ended with success. */
export type Stage = (job: Job) => Promise<boolean>;

function mocha({ files, grep, output }: Job, env: NodeJS.ProcessEnv = {}): boolean {
  return run(
    [
      process.execPath,
      require.resolve('mocha/bin/mocha.js'),
      `--reporter=${join(__dirname, 'reporter.cjs')}`,
      `--reporter-option=output=${output}`,
      // A pattern need not match in every stage.
      ...(grep === undefined ? [] : [`--grep=${grep}`, '--no-fail-zero']),
      ...files,
    ],
    { env: { ...process.env, ...env } },
  );
}

let download: Promise<string | undefined> | undefined;

/** The desktop editor's executable. Without one, code-server and Chromium are made ready. */
async function getEditor(): Promise<string | undefined> {
  const desktop = await (download ??= downloadDesktopEditor());
  if (!desktop) {
    ensureCodeServer();
    ensureChromium();
  }
  console.log(`Editor: ${desktop ?? 'code-server, in Chromium'}`);
  return desktop;
}

async function host(job: Job): Promise<boolean> {
  const desktop = await getEditor();
  const workspace = scratchFolder('host');
  cpSync(EXAMPLES, workspace, { recursive: true });
  try {
    await runTests({
      vscodeExecutablePath: desktop ?? join(ROOT, 'scripts/editor/launcher.mjs'),
      extensionDevelopmentPath: ROOT,
      extensionTestsPath: join(ROOT, 'test/host/support/index.cjs'),
      extensionTestsEnv: { SHOWDOWN_HOST_JOB: JSON.stringify(job), ELECTRON_RUN_AS_NODE: undefined },
      launchArgs: [workspace, ...new Profile().flags],
    });
    return true;
  } catch (error) {
    if (error instanceof TestRunFailedError) return false;
    throw error;
  }
}

async function inEditor(job: Job): Promise<boolean> {
  return mocha(job, { SHOWDOWN_DESKTOP: await getEditor() });
}

/** Each runs the `*.test.ts` files under the folder of its name in test/. Quickest first. */
export const stages: Record<string, Stage> = {
  unit: async (job) => mocha(job),
  browser: async (job) => {
    ensureChromium();
    return mocha(job);
  },
  soak: async (job) => mocha(job),
  host,
  install: inEditor,
  e2e: inEditor,
};
