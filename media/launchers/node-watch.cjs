// Notes which files a Node bot uses. See src/bots/manifest/usage.ts.
'use strict';
const fs = require('node:fs');
const { Session } = require('node:inspector');
const { isAbsolute, resolve, sep } = require('node:path');
const { fileURLToPath } = require('node:url');

const { O_WRONLY, O_RDWR, O_TRUNC } = fs.constants;

function kindsOf(flags) {
  if (typeof flags === 'number')
    return flags & O_TRUNC
      ? ['create']
      : [!(flags & O_WRONLY) && 'read', flags & (O_WRONLY | O_RDWR) && 'write'].filter(Boolean);
  if (typeof flags !== 'string') return ['read'];
  if (flags.includes('w')) return ['create'];
  if (flags.includes('+')) return ['read', 'write'];
  return flags.includes('a') ? ['write'] : ['read'];
}

module.exports = function startWatching(order) {
  const [path, keepOut, allowed] = order.split('\n');
  const notes = fs.openSync(path, 'a');
  const { writeSync } = fs;
  const noted = new Set();
  const note = (kind, given) => {
    const isUrl = given instanceof URL || String(given).startsWith('file:');
    if (!isUrl && typeof given !== 'string' && !Buffer.isBuffer(given)) return;
    const file = resolve(isUrl ? fileURLToPath(given) : given.toString());
    const line = `${kind} ${Buffer.from(file).toString('hex')}\n`;
    if (!noted.has(line)) writeSync(notes, line);
    noted.add(line);
    const isFenced = keepOut && file.startsWith(keepOut + sep) && !file.startsWith(allowed + sep);
    if (isFenced && (kind === 'write' || kind === 'create')) process.exit(1);
  };

  const uses = {
    open: (file, flags) => kindsOf(flags).forEach((kind) => note(kind, file)),
    readFile: (file) => note('read', file),
    writeFile: (file, _data, options) => uses.open(file, options?.flag ?? 'w'),
    appendFile: (file) => note('write', file),
    rename: (from, to) => [from, to].forEach((file) => note('create', file)),
    copyFile: (from, to) => (note('read', from), note('create', to)),
    unlink: (file) => note('write', file),
    readdir: (folder) => note('list', folder),
    exists: (file) => note('look', file),
    access: (file) => note('look', file),
    stat: (file) => note('look', file),
  };
  for (const [name, use] of Object.entries(uses))
    for (const [owner, key] of [
      [fs, name],
      [fs, `${name}Sync`],
      [fs.promises, name],
    ])
      if (owner[key])
        owner[key] = new Proxy(owner[key], {
          apply(original, self, args) {
            use(...args);
            return Reflect.apply(original, self, args);
          },
        });

  // Only the debugger hears of every module, however it is loaded.
  const session = new Session();
  session.connect();
  session.on('Debugger.scriptParsed', ({ params: { url } }) => {
    if (url.startsWith('file:') || isAbsolute(url)) note('load', url);
  });
  session.post('Debugger.enable');
  session.post('Debugger.setSkipAllPauses', { skip: true });
};
