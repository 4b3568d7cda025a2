// A small project with one trap for a bundler. Its bot says one line, made of what the trap could change, and ends.
import { lines } from '../workspace';

export interface Case {
  files: Record<string, string | Uint8Array>;
  /** The first file, if left out. */
  bot?: string;
  /** What the project and its bundle both say. */
  says?: string;
  /** What a script's bundle says once it has been sent `late`, which no check sends. */
  late?: string;
  /** Of the bundle's text. */
  has?: RegExp;
  lacks?: RegExp;
  warnings?: RegExp[];
  failure?: RegExp;
  /** Only `npm run test:slow` runs it. */
  slow?: boolean;
}

export type Cases = Record<string, Case>;

/** Enough of a comment to take a bundle over the site's limit. */
export const padding = (sign: string) => `${sign} ${'padding '.repeat(10)}\n`.repeat(1300);
export const SHRUNK = /^It was shrunk from 1\d\d,\d\d\d characters/;

export const cargo = (name: string, ...more: string[]) =>
  lines('[package]', `name = "${name}"`, 'version = "0.1.0"', 'edition = "2021"', ...more);
