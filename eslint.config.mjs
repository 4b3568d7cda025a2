import js from '@eslint/js';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import { importX } from 'eslint-plugin-import-x';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const pure = ['core', 'games', 'replay', 'match'];
const engine = [...pure, 'storage', 'bots', 'game-hosts', 'arena', 'batch', 'report', 'jobs'];

/** What each folder of src/ may import, as in docs/architecture.md. */
const layers = {
  core: [],
  games: ['core'],
  replay: ['core', 'games'],
  match: ['core', 'games', 'replay'],
  storage: ['core', 'games', 'replay'],
  bots: [...pure, 'storage'],
  'game-hosts': [...pure, 'storage', 'bots'],
  arena: [...pure, 'storage', 'bots', 'game-hosts'],
  batch: [...pure, 'storage', 'bots', 'game-hosts', 'arena'],
  report: [...pure, 'storage', 'bots', 'arena', 'batch'],
  jobs: engine,
  messages: engine,
  'types-plugin': ['storage'],
  library: engine,
  cli: engine,
  server: [...engine, 'messages'],
  worker: engine,
  extension: [...pure, 'storage', 'messages'],
  webview: ['core', 'games', 'replay', 'messages'],
};

const zones = Object.entries(layers).map(([layer, allowed]) => ({
  target: `./src/${layer}`,
  from: './src',
  except: [...new Set([layer, ...allowed])].map((name) => `./${name}`),
}));

const vscode = { name: 'vscode', message: 'Only extension/ talks to the editor.' };
const processes = ['node:child_process', 'cross-spawn'].map((name) => ({
  name,
  message: 'Only bots/ starts processes.',
}));
const wholeZod = { name: 'zod', message: 'Import zod/mini: the whole adds 400 kB to each bundle.' };
const forbid = (...paths) => ({ 'no-restricted-imports': ['error', { paths: [wholeZod, ...paths] }] });

export default defineConfig(
  { ignores: ['dist/', 'out/', '.vscode-test/', 'test/bots/', 'test/fixtures/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ['**/*.{ts,tsx,mts}'], extends: [ts.configs.recommended] },
  { files: ['test/**'], languageOptions: { globals: { ...globals.mocha, ...globals.browser } } },
  {
    files: ['media/starters/**', 'examples/**', 'test/games/relay/starterAIs/**'],
    languageOptions: { globals: { readline: 'readonly', print: 'readonly', printErr: 'readonly' } },
    // A starter names every field that it reads, for its author to use.
    rules: { 'no-unused-vars': 'off', '@typescript-eslint/no-unused-vars': 'off' },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked],
    plugins: { 'import-x': importX },
    languageOptions: { parserOptions: { projectService: true } },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      // With noUncheckedIndexedAccess, `!` is how we say that a seat or an id is in range.
      '@typescript-eslint/no-non-null-assertion': 'off',
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { zones }],
      ...forbid(vscode, ...processes),
    },
  },
  { files: ['src/bots/**'], rules: forbid(vscode) },
  { files: ['src/extension/**'], rules: forbid(...processes) },
);
