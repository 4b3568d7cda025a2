import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { name, version } from '../package.json';
import PLUGIN_STUB from './plugin-stub.json';
import { ROOT, runQuietly, scratchFolder } from './setup';

/**
 * The README as the extension's own page. That can show only pictures and links on the web, and the project has no
 * address there. So it has neither, and nothing on how to get what is already installed.
 */
function pageOf(readme: string): string {
  const start =
    'Run **Showdown: Get Started** for a five-minute tour, or **Showdown: Open Manual** for all that is named below.';
  return readme
    .replace(/^## Get it\n[^]*?(?=^## )/m, `## Start here\n\n${start}\n\n`)
    .replace(/^!\[.*\n+/gm, '')
    .replace(/\[([^\]]+)\]\((?!https:)[^)]*\)/g, '$1');
}

/** Packages what is already built into `folder`, and returns the file's path. */
export function packageExtension(folder: string): string {
  const file = join(folder, `${name}-${version}.vsix`);
  runQuietly('Packaging', [
    process.execPath,
    require.resolve('@vscode/vsce/vsce'),
    'package',
    '--no-dependencies',
    '--allow-missing-repository',
    '--no-rewrite-relative-links',
    `--out=${file}`,
  ]);
  // vsce takes nothing from node_modules but whole dependencies.
  const files = unzipSync(readFileSync(file));
  files[`extension/${PLUGIN_STUB.path}`] = strToU8(PLUGIN_STUB.text);
  files['extension/readme.md'] = strToU8(pageOf(strFromU8(files['extension/readme.md']!)));
  writeFileSync(file, zipSync(files, { level: 9 }));
  return file;
}

/** The package that `npm test` has made for all its stages, or else a throwaway one. */
export function packagedExtension(): string {
  return (process.env.SHOWDOWN_VSIX ??= packageExtension(scratchFolder('vsix')));
}

export function main(): number {
  const file = packageExtension(ROOT);
  const shown = relative(process.cwd(), file);
  console.log(`Wrote ${shown} (${Math.round(statSync(file).size / 1024)} KiB).`);
  console.log(`To install it: code --install-extension ${shown}`);
  return 0;
}
