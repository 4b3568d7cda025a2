import type { Printer } from '../starters/printer';
import { bashStarter } from './bash/starter';
import { cppStarter, cStarter } from './c/starter';
import { csharpStarter } from './csharp/starter';
import { goStarter } from './go/starter';
import { javaStarter } from './java/starter';
import { javascriptStarter, typescriptStarter } from './javascript/starter';
import { kotlinStarter } from './kotlin/starter';
import { pythonStarter } from './python/starter';
import { rubyStarter } from './ruby/starter';
import { rustStarter } from './rust/starter';

/** By language. */
export const PRINTERS: ReadonlyMap<string, Printer> = new Map([
  ['javascript', javascriptStarter],
  ['typescript', typescriptStarter],
  ['python', pythonStarter],
  ['java', javaStarter],
  ['cpp', cppStarter],
  ['csharp', csharpStarter],
  ['kotlin', kotlinStarter],
  ['rust', rustStarter],
  ['c', cStarter],
  ['go', goStarter],
  ['ruby', rubyStarter],
  ['bash', bashStarter],
]);
