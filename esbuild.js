// Bundles each entry point into dist/. With --watch, keeps doing so.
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

/** @type {import('esbuild').BuildOptions[]} */
const builds = [
  {
    ...common,
    entryPoints: {
      cli: 'src/cli/main.ts',
      server: 'src/server/main.ts',
      worker: 'src/worker/main.ts',
      rules: 'src/worker/rules.ts',
      compiler: 'src/bots/languages/javascript/typescript/compiler.ts',
      index: 'src/index.ts',
      'types-plugin': 'src/types-plugin/main.ts',
      extension: 'src/extension/main.ts',
    },
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    external: ['vscode', 'source-map-support'],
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
