import { EXAMPLES, ROOT, run } from '../setup';
import { findDesktopEditor } from './desktop';

const SAMPLE = ['--seed', '7', 'examples/duel/sloppy.js', '-vs-', 'examples/duel/sharpshooter.js'];

/** `npm start`: the examples in desktop VS Code, or else a duel in the terminal. */
export function main(): number {
  const editor = findDesktopEditor();
  if (editor) {
    console.log('Opening examples/ in VS Code. Open a bot, press F1 and choose "Run Showdown".');
    return run([editor, '--new-window', `--extensionDevelopmentPath=${ROOT}`, EXAMPLES]) ? 0 : 1;
  }
  console.log('There is no desktop VS Code here, so this duel is in the terminal. One bot has a fault.\n');
  console.log(`$ node dist/cli.js ${SAMPLE.join(' ')}\n`);
  const played = run([process.execPath, 'dist/cli.js', ...SAMPLE]);
  console.log('\nFor the replay panel and the squiggles, "npm run editor" serves VS Code to your browser.');
  return played ? 0 : 1;
}
