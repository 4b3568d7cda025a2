// Before a new kind of crash counts against a bot, an experiment shows that it is the bot's own.
import type { ReadyBot } from '../../bots/build/prepare';
import { MachineTrouble } from '../../bots/run/trouble';
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import type { Answer, Cause } from '../../match/player';
import type { BatchLineup } from '../entrants/entrants';
import { tryBot } from '../entrants/trial';
import { kindOf } from '../kinds';
import type { Fixture } from '../schedule';

/** A bot that crashes by chance gets this many goes at showing that it can still play. */
const ATTEMPTS = 8;
const MAX_KNOWN = 1000;

/** By seat, all that each bot answered in a match. */
export type Tapes = readonly (readonly Answer[])[];

function crashIn(tape: readonly Answer[]): Cause | undefined {
  return tape.find(({ silence, cause }) => silence === 'gone' && cause)?.cause;
}

export class CrashCheck {
  /** By bot, a match that it got through. */
  private readonly sound: (Fixture | undefined)[];
  /** The crashes that have been shown to be their bots' own. */
  private readonly known = new Set<string>();

  constructor(
    private readonly lineup: BatchLineup,
    private readonly play: (fixture: Fixture) => Promise<Tapes>,
    private readonly botOf: (bot: number) => ReadyBot,
    private readonly signal?: AbortSignal,
  ) {
    this.sound = lineup.bots.map(({ soundIn }) => soundIn);
  }

  /** Throws if a crash in this match was caused from outside. */
  async check(fixture: Fixture, tapes: Tapes): Promise<void> {
    for (const [seat, bot] of fixture.bots.entries()) {
      if (this.lineup.bots[bot]!.frozen?.bot.start.kind !== 'program') continue;
      const crash = crashIn(tapes[seat]!);
      if (!crash) {
        // A match that ends at once shows little.
        if (tapes[seat]!.length > 1 && !tapes[seat]!.at(-1)!.silence) this.sound[bot] ??= fixture;
        continue;
      }
      const key = `${bot} ${crash.message.replace(/\d+/g, '')}`;
      if (this.known.has(key)) continue;
      if (crash.killed) await this.checkKill(fixture, seat);
      await this.checkStillPlays(bot, crash, tapes[seat]![0]!.silence !== undefined);
      if (this.known.size < MAX_KNOWN) this.known.add(key);
    }
  }

  /** A bot that kills itself, or takes all memory, does so again. */
  private async checkKill(fixture: Fixture, seat: number): Promise<void> {
    for (let again = 0; again < 2; again++) {
      if (crashIn((await this.play(fixture))[seat]!)?.killed) continue;
      const { name } = this.lineup.bots[fixture.bots[seat]!]!;
      throw new MachineTrouble(
        `${name} was killed from outside in match ${fixture.match + 1}, perhaps for want of memory.`,
      );
    }
  }

  /** If it now fails where it did not before, something that is not its code has changed. */
  private async checkStillPlays(bot: number, crash: Cause, atStart: boolean): Promise<void> {
    const { lineup, signal } = this;
    const { name } = lineup.bots[bot]!;
    const sound = this.sound[bot];
    if (!sound && (!atStart || kindOf(lineup).unfit === 'plays')) return;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const plays = sound
        ? !crashIn((await this.play(sound))[sound.bots.indexOf(bot)]!)
        : (await tryBot(lineup, this.botOf(bot), signal)).length === 0;
      if (plays) return;
    }
    const earlier = sound ? `match ${sound.match + 1}` : 'its try';
    throw new UserError(
      printable(
        `${name} got through ${earlier}, but no longer does: ${crash.message} Its code is the same, so a file or a program that it needs has changed. That crash was not counted.`,
      ),
    );
  }
}
