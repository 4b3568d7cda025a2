// Holds one program against another on more than one match: on the game's drills, and on what the user's own recent
// matches sent, as those reach turns that no drill does.
import { basename } from 'node:path';
import type { ReadyBot } from '../bots/build/prepare';
import { asItWas } from '../bots/manifest/put-back';
import type { Drill } from '../core/drill';
import { UserError } from '../core/result';
import { printable } from '../core/text';
import { programSeats, type Replay } from '../replay/replay';
import { asksIn, recordOf } from '../replay/seat-record';
import { filesIn, statOf } from '../storage/files';
import { readReplay, REPLAY_EXTENSION } from '../storage/replay-file';
import { compare, type Likeness, record, type Recording } from './echo';
import type { Lineup } from './lineup';
import { withSeats } from './seats';

/** For each trial after the first, from the bot's first answer on. */
const TRIAL_MS = 1000;
const MAX_REPLAYS = 5;
/** A folder may have thousands, of other games. */
const MAX_OPENED = 40;

interface Trial {
  /** Goes before a sentence on what differs. */
  where: string;
  record(): Promise<Recording>;
}

export interface TrialOptions {
  seed: bigint;
  signal?: AbortSignal;
  /** What sentences call the lineup's bot. */
  original: string;
  /** The folders that may have replays. */
  folders: readonly string[];
}

/** Newest first. */
function* replaysOf(game: string, folders: readonly string[]): Generator<{ path: string; replay: Replay }> {
  const dated = [...new Set(folders)]
    .flatMap(filesIn)
    .filter((path) => path.endsWith(REPLAY_EXTENSION))
    .map((path) => ({ path, date: statOf(path)?.mtimeMs ?? 0 }));
  let count = 0;
  for (const { path } of dated.sort((a, b) => b.date - a.date).slice(0, MAX_OPENED)) {
    let replay: Replay;
    try {
      replay = readReplay(path);
    } catch (error) {
      if (error instanceof UserError) continue;
      throw error;
    }
    if (replay.game === game) yield { path, replay };
    if (replay.game === game && ++count === MAX_REPLAYS) return;
  }
}

/** The lineup's bot is sent what a seat was, whatever it answers now. That is its own seat, if it had one. */
function hear(lineup: Lineup, replay: Replay, { seed, signal }: TrialOptions): Promise<Recording> {
  const named = replay.bots.findIndex(({ label }) => label === lineup.bots[0]!.label);
  const asks = asksIn(recordOf(replay, named >= 0 ? named : (programSeats(replay)[0] ?? 0)));
  return withSeats(lineup, seed, { signal }, async ([seated]) => {
    const steps: Recording['steps'] = [];
    const startedAt = performance.now();
    let until = Infinity;
    for (const { turn, ask: recorded } of asks) {
      const [ask, occasion] = [
        { ...recorded, seat: 0 },
        { turn, limits: lineup.limits },
      ];
      const answer = await seated!.player.ask(ask, occasion);
      signal?.throwIfAborted();
      steps.push({ ask, occasion, answer });
      if (ask.lines !== 0) until = Math.min(until, performance.now() + TRIAL_MS);
      if (answer.silence || performance.now() > until) break;
    }
    return { steps, fatal: [], ms: performance.now() - startedAt };
  });
}

function* trialsOf(lineup: Lineup, first: Recording, options: TrialOptions): Generator<Trial> {
  const { game } = lineup;
  const { seed, signal, folders } = options;
  yield { where: '', record: () => Promise.resolve(first) };
  const played = game.drills.find(({ seat }) => seat === 0);
  const recordDrill = (drill: Drill): Promise<Recording> =>
    record({ ...lineup, settings: { ...lineup.settings, ...drill.settings } }, seed, {
      signal,
      drill,
      forMs: TRIAL_MS,
    });
  for (const drill of game.drills.filter((one) => one !== played))
    yield { where: `in the drill "${drill.title}", `, record: () => recordDrill(drill) };
  for (const { path, replay } of replaysOf(game.id, folders))
    yield { where: `given the input of ${basename(path)}, `, record: () => hear(lineup, replay, options) };
}

/** `first` is what `record` has made of the lineup's bot. It ends with the first trial in which the two differ. */
export async function compareInTrials(
  lineup: Lineup,
  likeness: ReadyBot,
  first: Recording,
  options: TrialOptions,
): Promise<Likeness> {
  let sameAnswers = 0;
  for (const trial of trialsOf(lineup, first, options)) {
    const recording = await asItWas(lineup.bots[0]!, () => trial.record());
    const { failure, warning, ...found } = await compare(lineup, likeness, recording, options);
    sameAnswers += found.sameAnswers;
    if (failure !== undefined) return { sameAnswers, failure: printable(trial.where) + failure };
    if (warning !== undefined) return { sameAnswers, warning };
  }
  return { sameAnswers };
}
