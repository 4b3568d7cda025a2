import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { EXAMPLES, ROOT, run, runQuietly } from '../setup';
import { findDesktopEditor } from './desktop';

const REPLAY = 'out/duel.showdown';
const PAGE = 'out/duel.html';
const BOTS = ['examples/duel/sloppy.js', '-vs-', 'examples/duel/sharpshooter.js'];
const SAMPLE = ['--seed', '7', '--replay', REPLAY, ...BOTS];

/** `npm start`: the examples in desktop VS Code, or else a duel in the terminal and as a web page. */
export function main(): number {
  const editor = findDesktopEditor();
  if (editor) {
    console.log('Opening examples/ in VS Code. Open a bot, press F1 and choose "Run Showdown".');
    return run([editor, '--new-window', `--extensionDevelopmentPath=${ROOT}`, EXAMPLES]) ? 0 : 1;
  }
  console.log('There is no desktop VS Code here, so this duel is in the terminal. One bot has a fault.\n');
  console.log(`$ node dist/cli.js ${SAMPLE.join(' ')}\n`);
  mkdirSync(join(ROOT, 'out'), { recursive: true });
  if (!run([process.execPath, 'dist/cli.js', ...SAMPLE])) return 1;
  runQuietly('Exporting the replay', [process.execPath, 'dist/cli.js', 'replay', REPLAY, '--html', PAGE]);
  console.log(`\nTo watch it, open this file in a browser: ${pathToFileURL(join(ROOT, PAGE)).href}`);
  console.log('For the whole editor and its squiggles, "npm run editor" serves VS Code to your browser.');
  return 0;
}
