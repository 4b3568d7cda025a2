import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import spawn from 'cross-spawn';
import { ROOT } from '../../support/workspace';

/** What a command prints. `npm test` passes its own settings down, and they would steer a nested npm. */
export function output([command, ...args]: string[], cwd: string): string {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(NODE_PATH$|npm_(package|lifecycle|command|config_(local_prefix|loglevel)))/i.test(name),
  );
  const options = { cwd, env: Object.fromEntries(inherited), encoding: 'utf8' } as const;
  const { status, stdout, stderr, error } = spawn.sync(command, args, options);
  assert.equal(status, 0, `${command} ${args.join(' ')}\n${error?.message ?? stderr + stdout}`);
  return stdout;
}

export function typeScriptStarter(game: string): string {
  return readFileSync(join(ROOT, 'media', 'starters', game, 'typescript.ts'), 'utf8');
}

/** All that a package may hold. */
const EXPECTED = [
  /^(package\.json|readme\.md|changelog\.md|license(\.txt)?)$/i,
  /^dist\/[\w-]+\.(m?js|css|(notices\.)?txt)$/,
  /^dist\/types\/[\w/-]+\.d\.ts$/,
  /^docs\/(images\/)?[\w-]+\.(md|png)$/,
  /^media\/(?!styles\/)([a-z][\w-]*\/)*[a-z][\w.-]*\.(json|md|svg|png|c?js|ts|py|rb|c|cpp|rs|go|java|kt|cs|sh|targets)$/i,
  /^media\/(site\/(site|statement)\.css|launchers\/include\/bits\/stdc\+\+\.h)$/,
];

const NEEDED = [
  'dist/cli.js',
  'dist/command.mjs',
  'dist/worker.js',
  'dist/rules.js',
  'dist/compiler.js',
  'dist/types/index.d.ts',
  'media/starters/game/typescript.ts',
  'dist/standalone.js',
  'dist/THIRD-PARTY-NOTICES.txt',
  'media/launchers/python/sitecustomize.py',
  'media/launchers/include/bits/stdc++.h',
  'media/site/site.css',
  'docs/violations.md',
];

export function assertContents(files: string[], alsoNeeded: string[] = []): void {
  const stray = files.filter((file) => !EXPECTED.some((pattern) => pattern.test(file)));
  const missing = [...NEEDED, ...alsoNeeded].filter((file) => !files.includes(file));
  assert.deepEqual({ stray, missing }, { stray: [], missing: [] });
}
