// What a sampler notes of a running bot. It finds the slow line of a timeout, and makes a profile.
//
// SHOWDOWN_SAMPLE is `MICROSECONDS FROM TO FILE`. A sampler appends a record to FILE about that often:
//
//   sample WEIGHT IDLE FILE LINE NAME FILE LINE NAME …
//
// The frames are innermost first, with FILE and NAME as UTF-8 in hexadecimal. IDLE is 1 for a thread that waits for input or
// for another. Only what is written during the chosen turns counts.
import type { ReadyProgram } from '../build/prepare';
import type { TraceFrame } from '../languages/dialect';
import { unhex } from '../trace/trace-file';

export interface Sample {
  frames: TraceFrame[];
  weight: number;
  isIdle: boolean;
}

export interface Sampler {
  /** It takes a sample whenever it is sent SIGURG, and none by itself. */
  needsSignals?: boolean;
  /**
   * It samples only from the bot's FROMth line of output to its TOth, or until there is a file `FILE.ask`. Then it writes
   * all, and a line `end`.
   */
  writesAtEnd?: boolean;
  /** For a compiled bot, which is built again for it. Any other sampler is a part of our launcher. */
  compiled?: {
    /** It refuses, with the cause, if the bot cannot be sampled here. */
    check(start: ReadyProgram): void;
    /** The one of media/launchers/native that is loaded into the bot. */
    preloads?: string;
  };
  /** If its records are of another form. `whole` has all that it wrote. */
  read?(text: string, whole: string, start: ReadyProgram, signal?: AbortSignal): Promise<Sample[]>;
}

export function samplesIn(text: string): Sample[] {
  return [...text.matchAll(/^sample (\d+) ([01])(.*)\n/gm)].map(([, weight, idle, rest]) => {
    const frames = [...rest!.matchAll(/ (\w*) (\d+) (\w*)/g)].map(([, file, line, name]) => ({
      file: unhex(file),
      line: Number(line),
      name: unhex(name),
    }));
    return { frames: frames.filter(({ line }) => line > 0), weight: Number(weight), isIdle: idle === '1' };
  });
}
