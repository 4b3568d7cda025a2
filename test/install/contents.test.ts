import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { contributes, icon } from '../../package.json';
import { scratchFolder } from '../../scripts/setup';
import { packagedExtension } from '../../scripts/vsix';
import { ROOT } from '../support/workspace';
import { assertContents, output } from './support/packages';

/** What working on the project leaves behind. */
const LITTER = [
  'media/launchers/python/__pycache__/sitecustomize.cpython-311.pyc',
  'media/starters/duel/python.py~',
  'media/launchers/node.cjs.orig',
  'media/.DS_Store',
  'dist/cli.js.map',
  'dist/old.vsix',
  'docs/.notes.md.swp',
  'out/duel.html',
  'notes.txt',
  '.env',
];

describe('The packages', () => {
  let littered: string;
  before(() => {
    littered = scratchFolder('litter');
    const files = ['package.json', '.vscodeignore', '.npmignore', 'README.md', 'CHANGELOG.md', 'LICENSE'];
    for (const path of [...files, 'dist', 'media', 'docs']) {
      cpSync(join(ROOT, path), join(littered, path), { recursive: true });
    }
    for (const path of LITTER) {
      mkdirSync(dirname(join(littered, path)), { recursive: true });
      writeFileSync(join(littered, path), 'litter');
    }
  });

  it('leave litter out of the .vsix, and hold every file that the manifest names', () => {
    const vsce = [process.execPath, require.resolve('@vscode/vsce/vsce'), 'ls', '--no-dependencies'];
    const named = JSON.stringify(contributes).match(/\b(media|docs)\/[\w/.-]+\.\w+/g)!;
    const needed = [icon, 'dist/extension.js', 'dist/server.js', 'dist/webview.js', ...named];
    const inside = output(['git', 'ls-files', 'media/launchers', 'media/starters'], ROOT);
    needed.push(...inside.trim().split(/\r?\n/));
    assertContents(output(vsce, littered).trim().split(/\r?\n/), needed);
  });

  it('leave litter out of the tarball', () => {
    // This copy has no source to build from.
    output(['npm', 'pkg', 'delete', 'scripts.prepare'], littered);
    const [{ files }] = JSON.parse(output(['npm', 'pack', '--dry-run', '--json'], littered));
    assertContents(files.map(({ path }) => path));
  });

  it("give the extension's own page no picture or link that would be broken there", () => {
    const files = unzipSync(readFileSync(packagedExtension()));
    const [readme, changelog] = ['readme', 'changelog'].map((name) =>
      strFromU8(files[`extension/${name}.md`]),
    );
    assert.doesNotMatch(readme + changelog, /\]\((?!https:)|!\[|npm run/);
    assert.match(readme, /Open Manual/);
  });

  it('keep the .vsix under 5 MB', () => {
    const { size } = statSync(packagedExtension());
    assert.ok(size < 5_000_000, `It has ${size} bytes.`);
  });

  it('carry the licences of what they bundle, and of nothing else', () => {
    const notices = readFileSync(join(ROOT, 'dist', 'THIRD-PARTY-NOTICES.txt'), 'utf8');
    for (const name of ['preact', 'zod', 'commander', 'typescript', 'vscode-languageclient']) {
      assert.match(notices, new RegExp(String.raw`^== ${name} .* ==\n[^=]*Copyright`, 'm'));
    }
    assert.doesNotMatch(notices, /^== (mocha|esbuild) /m);
  });

  it('have an icon of 256 pixels, and a description for each setting', () => {
    const png = readFileSync(join(ROOT, icon));
    assert.deepEqual(
      [png.toString('ascii', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)],
      ['PNG', 256, 256],
    );
    for (const [key, setting] of Object.entries(contributes.configuration.properties)) {
      assert.ok('description' in setting || 'markdownDescription' in setting, key);
    }
  });
});
