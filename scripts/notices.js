// The licences of the packages that the bundles hold, from what esbuild says went into each.
const { readFileSync, readdirSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');

const root = join(__dirname, '..');

function licenceOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8'));
  const files = readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file to ship with it.`);
  const texts = files.map((file) => readFileSync(join(root, folder, file), 'utf8').trim());
  return [`== ${name} ${version} (${license}) ==`, ...texts].join('\n\n').replaceAll('\r\n', '\n');
}

function noticesOf(outputs) {
  const folders = outputs
    .flatMap(({ inputs }) => Object.keys(inputs).filter((input) => inputs[input].bytesInOutput > 0))
    .flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []);
  return `${[...new Set(['.', ...folders.sort()])].map(licenceOf).join('\n\n\n')}\n`;
}

/** An esbuild plugin, to be shared by all builds. An exported page travels alone, so it has notices of its own. */
exports.notices = () => {
  const outputs = {};
  const write = (file, bundles) => writeFileSync(join(root, 'dist', file), noticesOf(bundles));
  return {
    name: 'notices',
    setup(build) {
      build.initialOptions.metafile = true;
      build.onEnd(({ metafile }) => {
        if (!metafile) return;
        Object.assign(outputs, metafile.outputs);
        write('THIRD-PARTY-NOTICES.txt', Object.values(outputs));
        const page = metafile.outputs['dist/standalone.js'];
        if (page) write('standalone.notices.txt', [page]);
      });
    },
  };
};
