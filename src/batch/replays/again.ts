// A batch's match whose replay was not kept, played again from its seed.
import { rm } from 'node:fs/promises';
import { guarded } from '../../arena/confinement';
import { chooseLineup, type MatchOptions } from '../../arena/lineup';
import type { MaybePromise } from '../../core/session';
import { listOf, plural } from '../../core/text';
import type { Replay } from '../../replay/replay';
import { WHY_STRAYED } from '../../replay/stray';
import type { StoredRequest } from '../../storage/batch-store';
import { readReplay } from '../../storage/replay-file';
import { makeScratch } from '../../storage/scratch';
import { type BatchLineup, enter, findEntrant, stillThere } from '../entrants/entrants';
import { changeOf } from '../journal/identity';
import { kindOf } from '../kinds';
import { aboutOf, type BatchPlan, firstsOf, type MatchResult, placesIn, ranksIn } from '../plan';
import { matchWorker } from '../play/match-worker';
import type { MatchRow } from '../results/match-index';
import type { Results } from '../results/results';
import { keptReplay } from './kept';

/** For a batch whose frozen bots are no longer at hand: those that play, as they are now. `disband` must follow. */
export async function lineupNow(
  plan: BatchPlan,
  { bots: refs, game, fields }: StoredRequest,
  bots: readonly number[],
  choices: MatchOptions,
): Promise<BatchLineup> {
  const { kind, settings, limits, memoryMiB, seats = 2 } = plan;
  const playing = [...new Set(bots)].filter((bot) => plan.bots[bot]!.broken === undefined);
  const found = playing.map((bot) => findEntrant(refs[bot]!));
  const asked = {
    ...choices,
    fields,
    sandbox: plan.confined ?? choices.sandbox,
    rivals: refs.filter((_, bot) => !playing.includes(bot)).flatMap(stillThere),
    game,
    settings,
    memoryMiB,
    unset: plan.tuning?.params.map(({ name }) => name),
  };
  const options = kindOf(plan).isField ? await guarded(found, asked) : asked;
  const lineup = { ...(await chooseLineup(found, options)), kind, limits, seats, memoryMiB };
  const entered = await enter(
    lineup.bots,
    playing.map((bot) => plan.bots[bot]!.name),
    lineup,
    options,
  );
  const entrants = plan.bots.map(
    (bot, index) => entered[playing.indexOf(index)] ?? { ...bot, ref: refs[index]!, violations: [] },
  );
  return { ...lineup, bots: entrants };
}

function isAsItWas(plan: BatchPlan, lineup: BatchLineup, bot: number): boolean {
  return changeOf(plan.bots[bot]!, lineup.bots[bot]!, true) === undefined;
}

function remarkOn(plan: BatchPlan, lineup: BatchLineup, was: MatchRow, now: MatchResult): string | undefined {
  const tell = (firsts: readonly number[], { turns, reason }: MatchRow | MatchResult): string => {
    const ending = firsts.length === 1 ? `a win for ${plan.bots[firsts[0]!]!.name}` : 'a draw';
    return `${ending} (${[reason, plural(turns, 'turn')].filter(Boolean).join(', ')})`;
  };
  const [then, again] = [
    tell(was.winner === null ? [] : [was.winner], was),
    tell(firstsOf(placesIn(now)), now),
  ];
  const edited = [...new Set(was.bots)]
    .filter((bot) => !isAsItWas(plan, lineup, bot))
    .map((bot) => plan.bots[bot]!.name);
  if (aboutOf(lineup.game)?.fingerprint !== plan.about?.fingerprint) edited.push(lineup.game.title);
  const since =
    edited.length > 0 && `${listOf(edited, 'and')} ${edited.length > 1 ? 'have' : 'has'} changed since.`;
  const lead = `Match ${was.match + 1} was played again from its seed`;
  if (then === again && was.ranks.join() === ranksIn(now).join())
    return since ? `${lead}, with the same result. ${since}` : undefined;
  const cause = since || `A bot ${WHY_STRAYED}`;
  return `${lead}, and the result differs: it counted as ${then}, and this is ${again}. ${cause}`;
}

/** Gives `use` each result, with the file of its replay. */
async function playRows(
  results: Results,
  lineup: BatchLineup,
  rows: readonly MatchRow[],
  use: (row: MatchRow, result: MatchResult, path: string) => MaybePromise<void>,
  signal?: AbortSignal,
): Promise<void> {
  if (rows.length === 0) return;
  const folder = makeScratch();
  const worker = matchWorker(lineup, signal);
  try {
    for (const row of rows) {
      const [result] = await worker.play([results.course.fixture(row.match)!], [{ folder, interest: 0 }]);
      await use(row, result!, keptReplay(folder, row.match)!);
    }
  } finally {
    await worker.stop();
    await rm(folder, { recursive: true, force: true });
  }
}

export async function playAgain(
  results: Results,
  lineup: BatchLineup,
  row: MatchRow,
  signal?: AbortSignal,
): Promise<{ replay: Replay; remark: string | undefined }> {
  const played: { replay: Replay; remark: string | undefined }[] = [];
  const use = (_: MatchRow, result: MatchResult, path: string): void =>
    void played.push({ replay: readReplay(path), remark: remarkOn(results.plan, lineup, row, result) });
  await playRows(results, lineup, [row], use, signal);
  return played[0]!;
}

/** Gives `use` the replays of those whose bots are as they were, and that end as they did. */
export function sameAgain(
  results: Results,
  lineup: BatchLineup,
  rows: readonly MatchRow[],
  use: (path: string, match: number) => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  const { plan } = results;
  const canPlay = (bot: number): boolean =>
    lineup.bots[bot]!.frozen !== undefined && isAsItWas(plan, lineup, bot);
  const playable = rows.filter(({ bots }) => bots.every(canPlay));
  return playRows(
    results,
    lineup,
    playable,
    (row, result, path) => (remarkOn(plan, lineup, row, result) ? undefined : use(path, row.match)),
    signal,
  );
}
