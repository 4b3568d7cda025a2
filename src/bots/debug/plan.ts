// What the debug launchers are told, and what they answer.
//
// SHOWDOWN_DEBUG is `STOP BYTES LINES FILE`. A launcher opens its debugger's port only when the stop is reached, so
// no breakpoint fires on the turns before. It appends to FILE `reached`, and then `port N` or `failed WHY`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { removeScratch, requireScratch } from '../../storage/scratch';

export interface Plan {
  /**
   * `input`: at the bot's first statement after it has read past `bytes`, unless it has printed more than `lines`.
   * `output`: at its first statement after it has printed `lines`, which for 0 is its very first.
   * `never`: the port opens before the bot starts, and only breakpoints stop it.
   */
  stop: 'input' | 'output' | 'never';
  bytes: number;
  lines: number;
}

export interface Status {
  reached: boolean;
  port?: number;
  failure?: string;
}

export class StatusFile {
  private readonly folder = requireScratch();
  private readonly path = join(this.folder, 'status');
  private last: Status | undefined;

  variableFor({ stop, bytes, lines }: Plan): string {
    return `${stop} ${bytes} ${lines} ${this.path}`;
  }

  read(): Status {
    if (this.last) return this.last;
    let text = '';
    try {
      text = readFileSync(this.path, 'utf8');
    } catch {
      // The launcher has said nothing yet.
    }
    const port = /^port (\d+)\r?\n/m.exec(text)?.[1];
    return {
      reached: text !== '',
      port: port === undefined ? undefined : Number(port),
      failure: /^failed (.*)\r?\n/m.exec(text)?.[1],
    };
  }

  /** What it said can still be read. */
  remove(): void {
    this.last = this.read();
    removeScratch(this.folder);
  }
}
