// What would a bot do now? The first turn of each recorded match on which it answers differently.
import { answerAgain, type Answered, recordedOn } from '../arena/answer-again';
import { recogniseBot } from '../arena/choose-game';
import type { ReadyProgramBot } from '../arena/watch';
import { type BuildOptions, prepareProgram } from '../bots/build/prepare';
import { type Bot, type BotRef, findBot, findProgramBot } from '../bots/find/bot';
import { sourceOf } from '../bots/find/origin';
import { aside } from '../bots/manifest/aside';
import { MachineTrouble } from '../bots/run/trouble';
import { UserError } from '../core/result';
import { printable } from '../core/text';
import { checkSeat, displayNames, programSeats, type Replay } from '../replay/replay';
import { recordOf, type SeatRecord } from '../replay/seat-record';
import { WHY_STRAYED } from '../replay/stray';
import type { DiffReport } from '../report/documents';
import { readReplay, replayFilesIn } from '../storage/replay-file';

/** A bot that plays at random may agree with itself on one turn by luck, but hardly on so many more. */
const FURTHER_TURNS = 20;
/** A difference is tried again up to so many times, or for so long but at least twice. */
const [MOST_RERUNS, RERUN_MS] = [12, 2000];
/** Once the bot has passed that so often, once is enough. */
const TRUSTED_AFTER = 3;

export interface DiffRequest {
  bot: BotRef;
  /** A folder stands for the replays in it. */
  replays: readonly string[];
  seat?: number;
  onProgress?: (done: number, total: number) => void;
}

type Row = Omit<DiffReport['replays'][number], 'file'>;

function fileOf({ words, cwd }: Replay['bots'][number]): string | undefined {
  try {
    return cwd === undefined ? undefined : sourceOf(findBot({ words, cwd }).origin)?.file;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** Among a player's games from the site, theirs is the one name that is in all. */
function playerIn(files: readonly string[]): string | undefined {
  let common: string[] | undefined;
  for (const file of files) {
    try {
      const { bots, site } = readReplay(file);
      if (site) common = bots.map(({ name }) => name).filter((name) => common?.includes(name) ?? true);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return new Set(common).size === 1 ? common![0] : undefined;
}

/** The seats that may have been this bot's. */
function seatsFor(bot: Bot, replay: Replay, player: string | undefined): number[] {
  const [all, programs] = [[...replay.bots.keys()], programSeats(replay)];
  const file = sourceOf(bot.origin)?.file;
  const same = programs.filter((seat) => file !== undefined && fileOf(replay.bots[seat]!) === file);
  const named = programs.filter((seat) =>
    replay.site ? replay.bots[seat]!.name === player : replay.bots[seat]!.label === bot.label,
  );
  return [same, named, programs, all].find(({ length }) => length > 0)!;
}

class Comparer {
  private steady = 0;

  constructor(
    private readonly bot: ReadyProgramBot,
    private readonly reset: () => void,
    private readonly signal?: AbortSignal,
  ) {}

  /** Of these seats, the one that it follows longest. */
  async compare(replay: Replay, seats: readonly number[]): Promise<Row> {
    let best: { record: SeatRecord; answers: Answered[]; index: number } | undefined;
    for (const seat of seats) {
      const whole = recordOf(replay, seat);
      // After the turn on which a local referee leaves the site's course, the input is not the site's.
      const record = {
        ...whole,
        exchanges: whole.exchanges.slice(0, 1 + (replay.site?.differsFrom ?? Infinity)),
      };
      const answers = await this.run(record);
      const index = answers.findIndex(({ turn, text }) => text !== recordedOn(record, turn));
      if (index < 0) return { seat, turn: null, was: null, now: null, repeats: true };
      if (index > (best?.index ?? -1)) best = { record, answers, index };
    }
    const { record, answers, index } = best!;
    const { turn, text: now, cause } = answers[index]!;
    const repeats = await this.repeats(record, answers, index);
    const remarks = [
      !repeats && `It does not repeat its own answers, so this shows no change: it ${WHY_STRAYED}`,
      cause !== undefined && `This time ${cause}`,
      seats.length > 1 &&
        `The seat is that of ${displayNames(replay)[record.seat]!}, which it follows longest.`,
    ].filter(Boolean);
    return {
      seat: record.seat,
      turn,
      was: recordedOn(record, turn),
      now,
      repeats,
      ...(remarks.length > 0 && { remark: remarks.join(' ') }),
    };
  }

  private run(record: SeatRecord): Promise<Answered[]> {
    this.reset();
    return answerAgain(this.bot, record, FURTHER_TURNS, this.signal);
  }

  /** Whether it gives these answers every time, up to the one at `index`. */
  private async repeats(record: SeatRecord, answers: readonly Answered[], index: number): Promise<boolean> {
    const until = performance.now() + RERUN_MS;
    let isErratic = false;
    const isEnough = (runs: number): boolean =>
      !isErratic && (this.steady >= TRUSTED_AFTER ? runs >= 1 : runs >= 2 && performance.now() > until);
    for (let runs = 0; runs < MOST_RERUNS && !isEnough(runs); runs++) {
      const again = await this.run(record);
      const parting = answers.findIndex(({ text }, at) => text !== again[at]?.text);
      isErratic ||= parting >= 0;
      if (isErratic) this.steady = -Infinity;
      if (parting >= 0 && parting <= index) return false;
    }
    this.steady++;
    return true;
  }
}

export async function diffReplays(
  { bot: ref, replays, seat, onProgress }: DiffRequest,
  options: BuildOptions,
): Promise<DiffReport> {
  const files = replayFilesIn(replays);
  const found = findProgramBot(ref);
  const { game, basis } = recogniseBot(found);
  const player = seat === undefined && files.length > 1 ? playerIn(files) : undefined;
  const report: DiffReport = { bot: found.label, replays: [], failures: [] };
  await aside(await prepareProgram(found, options), async (bot, reset) => {
    const comparer = new Comparer(bot, reset, options.signal);
    for (const [index, file] of files.entries()) {
      onProgress?.(index, files.length);
      try {
        const replay = readReplay(file);
        if (
          basis === 'declared' &&
          game &&
          game.id !== replay.game &&
          (game.file === undefined || !replay.about)
        )
          throw new UserError(printable(`it is of ${replay.game}, but ${found.label} plays ${game.id}.`));
        if (seat !== undefined) checkSeat(replay, seat);
        const row = await comparer.compare(
          replay,
          seat === undefined ? seatsFor(found, replay, player) : [seat],
        );
        const { differsFrom = null } = replay.site ?? {};
        const cut =
          row.turn === null &&
          differsFrom !== null &&
          `The local referee leaves the site's course on turn ${differsFrom}, so no later turn was compared.`;
        report.replays.push({ file, ...row, ...(cut && { remark: cut }) });
      } catch (error) {
        if (!(error instanceof UserError) || error instanceof MachineTrouble) throw error;
        options.signal?.throwIfAborted();
        report.failures.push({ file, message: error.message });
      }
    }
  });
  return report;
}
