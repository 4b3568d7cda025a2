// Runs before anything is installed, so it imports only what Node has.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const require = createRequire(import.meta.url);

function installedVersion(folder) {
  try {
    return JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8')).version;
  } catch {
    return undefined;
  }
}

/** Compares versions, as file times change with every checkout. Optional packages depend on the platform. */
function isInstalled() {
  return Object.entries(require('../package-lock.json').packages).every(
    ([folder, { version, optional }]) => folder === '' || optional || installedVersion(folder) === version,
  );
}

function npm(command) {
  const { status } = spawnSync(`npm ${command}`, { cwd: root, stdio: 'inherit', shell: true });
  if (status !== 0) throw new Error(`"npm ${command}" failed.`);
}

/** Installs what is missing, and builds. If that fails, says why and returns false. */
export function prepare() {
  try {
    if (!process.features.require_module) {
      throw new Error(`Node ${process.versions.node} is too old: use 20.19, or 22.12 or later.`);
    }
    if (!isInstalled()) {
      console.log('Installing dependencies with npm ci.');
      npm('ci --include=dev --no-audit --no-fund');
    }
    npm('run -s build');
    return true;
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
    return false;
  }
}

/** Calls `main` of a TypeScript file in scripts/ with our arguments. What it returns is our status. */
export async function handOver(file) {
  require('tsx/cjs');
  const { explain } = require('./setup.ts');
  try {
    process.exitCode = await require(file).main(process.argv.slice(2));
  } catch (error) {
    console.error(explain(error));
    process.exitCode = 1;
  }
}
