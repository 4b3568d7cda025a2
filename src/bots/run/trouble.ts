// Tells the machine's trouble from a program's own. The first stops the work, and is never a bot's loss.
import { statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { causeOf, errorCode } from '../../storage/failure';

const SHORTAGES = ['EMFILE', 'ENFILE', 'EAGAIN', 'ENOMEM', 'ENOSPC'];
/** The system's own words, which every tool passes on. */
const NO_ROOM = /no space left on device|disk quota exceeded|not enough space on the disk/i;
const SHORTAGE = new RegExp(
  `${NO_ROOM.source}|read-only file system|file size limit exceeded|too many open files|cannot allocate memory|` +
    'resource temporarily unavailable|(?:killed|terminated) signal terminated program|signal: (?:killed|9)|' +
    'cannot create temporary file|unable to create (?:new )?native thread|insufficient memory for the java',
  'i',
);
const FULL_BYTES = 2 ** 20;

export class MachineTrouble extends UserError {
  constructor(what: string) {
    super(printable(`${what} That is this machine's trouble, and no bot's fault.`));
  }
}

/** Of a program that could not be started, unless that is the program's own fault. */
export function troubleStarting(program: string, error: unknown): MachineTrouble | undefined {
  if (!SHORTAGES.includes(errorCode(error) ?? '')) return undefined;
  return new MachineTrouble(`Cannot start ${program}: ${causeOf(error)}.`);
}

/** The line in which a tool says that it ran short of something. A compiler may be quoting one of `sources`. */
export function shortageIn(output: string, sources: readonly string[] = []): string | undefined {
  return output.split('\n').find((line) => {
    const words = SHORTAGE.exec(line)?.[0];
    return words !== undefined && !sources.some((text) => text.includes(words));
  });
}

export function isFull(folder: string): boolean {
  try {
    const { bavail, bsize, files, ffree } = statfsSync(folder);
    return bavail * bsize < FULL_BYTES || (files > 0 && ffree === 0);
  } catch {
    return false;
  }
}

/** Of a bot that Java could not find, or that crashed for want of room. For that, its word alone is not enough. */
export function troubleInCrash(stderr: string, cwd: string): MachineTrouble | undefined {
  if (/^Caused by: java.lang.ClassNotFoundException: ShowdownLauncher\s*$/m.test(stderr))
    return new MachineTrouble(
      'Java cannot open the folder of its builds. Set SHOWDOWN_CACHE to one whose path has only English letters.',
    );
  const full = NO_ROOM.test(stderr) ? [cwd, tmpdir()].find(isFull) : undefined;
  return full === undefined
    ? undefined
    : new MachineTrouble(`A bot could not write: the disk of ${full} is full.`);
}
