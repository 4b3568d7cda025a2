// Which of the walkthrough's steps a match shows to be done.
import { resolve } from 'node:path';
import { BUILTIN_PREFIX } from '../core/game';
import type { Replay } from '../replay/replay';

export type Step = 'made' | 'played' | 'broke' | 'mended' | 'beatBoss';

export interface Known {
  done?: Step[];
  /** The bots that are known to have had no misspelt move: they are new, or have played without one. */
  sound: string[];
  /** Each bot's code when it last had an error. */
  broken: [bot: string, fingerprint: string | null][];
}

/** So many bots are remembered, the latest last. */
const KEPT = 20;

export class Progress {
  private readonly sound: Set<string>;
  private readonly broken: Map<string, string | null>;

  constructor(known?: Known) {
    this.sound = new Set(known?.sound);
    this.broken = new Map(known?.broken);
  }

  /** To outlast a reload. */
  get known(): Known {
    return { sound: [...this.sound].slice(-KEPT), broken: [...this.broken].slice(-KEPT) };
  }

  made(file: string): Step {
    this.sound.add(file);
    return 'made';
  }

  /** A bot is mended when it has been edited and has no error: it may merely have missed its bad line this time. */
  played({ bots, violations }: Pick<Replay, 'bots' | 'violations'>): Step[] {
    return bots.flatMap(({ words: [first = '', ...rest], cwd = '', fingerprint = null }, own): Step[] => {
      if (first.startsWith(BUILTIN_PREFIX)) return [];
      const key = [resolve(cwd, first), ...rest].join(' ');
      const errors = violations.filter(({ seat, severity }) => seat === own && severity === 'error');
      if (errors.length === 0) {
        this.sound.add(key);
        return this.broken.has(key) && this.broken.get(key) !== fingerprint
          ? ['played', 'mended']
          : ['played'];
      }
      this.broken.set(key, fingerprint);
      const misspelt = errors.some(({ code }) => code === 'invalid-command');
      return misspelt && this.sound.has(key) ? ['played', 'broke'] : ['played'];
    });
  }
}
