// Bundles each entry point into dist/. With --watch, keeps doing so.
const { readdirSync, rmSync } = require('node:fs');
const { join } = require('node:path');
const esbuild = require('esbuild');
const { version } = require('./package.json');
const { declarations } = require('./scripts/declarations');
const { notices } = require('./scripts/notices');

const watch = process.argv.includes('--watch');

/** @type {import('esbuild').BuildOptions} */
const common = {
  absWorkingDir: __dirname,
  bundle: true,
  outdir: 'dist',
  minify: !watch,
  sourcemap: watch,
  logLevel: watch ? 'info' : 'warning',
  define: { PRODUCT_VERSION: JSON.stringify(version) },
  plugins: [notices()],
};

/** @type {import('esbuild').BuildOptions} */
const forNode = {
  ...common,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode', 'source-map-support'],
};

/** A part is named by its contents, so an earlier build's would stay, and be shipped. */
const withoutOldParts = {
  name: 'without old parts',
  setup(build) {
    build.onEnd(({ metafile }) => {
      for (const file of metafile ? readdirSync(join(__dirname, 'dist')) : [])
        if (file.endsWith('.mjs') && !metafile.outputs[`dist/${file}`]) rmSync(join(__dirname, 'dist', file));
    });
  },
};

/** @type {import('esbuild').BuildOptions[]} */
const builds = [
  // The command is in parts, so that Node parses only those that a call needs. esbuild splits nothing but ES modules.
  {
    ...forNode,
    entryPoints: { command: 'src/cli/main.ts' },
    format: 'esm',
    splitting: true,
    chunkNames: 'command-[hash]',
    outExtension: { '.js': '.mjs' },
    define: { ...common.define, __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' },
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    plugins: [...common.plugins, withoutOldParts],
  },
  {
    absWorkingDir: __dirname,
    stdin: { contents: "#!/usr/bin/env node\nimport('./command.mjs');" },
    outfile: 'dist/cli.js',
  },
  {
    ...forNode,
    entryPoints: {
      server: 'src/server/main.ts',
      worker: 'src/worker/main.ts',
      rules: 'src/worker/rules.ts',
      compiler: 'src/bots/languages/javascript/typescript/compiler.ts',
      minifier: 'src/bots/languages/javascript/bundle-minifier.ts',
      index: 'src/index.ts',
      'types-plugin': 'src/types-plugin/main.ts',
      extension: 'src/extension/main.ts',
    },
    plugins: [...common.plugins, declarations()],
  },
  {
    ...common,
    entryPoints: {
      webview: 'src/webview/main.tsx',
      standalone: 'src/webview/standalone.ts',
      'potato-report': 'src/webview/potato/report-main.tsx',
      'batch-report': 'src/webview/batch/report-main.tsx',
      'batch-presentation': 'src/webview/batch/presentation-main.tsx',
    },
    platform: 'browser',
    target: 'es2022',
  },
];

async function main() {
  for (const options of builds) {
    if (watch) await (await esbuild.context(options)).watch();
    else await esbuild.build(options);
  }
}

main().catch((error) => {
  // esbuild has already printed its own errors.
  if (!error.errors) console.error(error);
  process.exitCode = 1;
});
