// A batch's match whose replay was not kept, played again from its seed.
import { rm } from 'node:fs/promises';
import { listOf, plural } from '../../core/text';
import type { Replay } from '../../replay/replay';
import type { BatchRequest } from '../../storage/batch-store';
import { readReplay } from '../../storage/replay-file';
import type { MatchOptions } from '../../arena/lineup';
import { type BatchLineup, prepareEntrants } from '../entrants/entrants';
import { keptReplay } from './kept';
import type { MatchRow } from '../results/match-index';
import { matchWorker } from '../play/match-worker';
import { aboutOf, type BatchPlan, firstsOf, isSameCode, type MatchResult, placesIn, ranksIn } from '../plan';
import type { Results } from '../results/results';
import { WHY_STRAYED } from '../../replay/stray';
import type { MaybePromise } from '../../core/session';
import { makeScratch } from '../../storage/scratch';

/** For a batch whose frozen bots are no longer at hand: those that play, as they are now. */
export async function lineupNow(
  plan: BatchPlan,
  { bots: refs, game }: BatchRequest,
  bots: readonly number[],
  choices: MatchOptions,
): Promise<BatchLineup> {
  const { kind, settings, limits, seats = 2 } = plan;
  const playing = [...new Set(bots)].map((bot) => refs[bot]!);
  const now = await prepareEntrants('tournament', playing, {
    ...choices,
    game,
    settings,
    seats,
    paired: true,
  });
  const entrants = plan.bots.map((bot, index) => {
    const ref = refs[index]!;
    const entrant = bot.broken === undefined ? now.bots.find((one) => one.ref === ref) : undefined;
    return entrant ? { ...entrant, name: bot.name } : { ...bot, ref, violations: [] };
  });
  return { ...now, kind, limits, bots: entrants };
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
    .filter((bot) => !isSameCode(lineup.bots[bot]!, plan.bots[bot]!))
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
      const [result] = await worker.play([results.fixture(row.match)!], [{ folder, interest: 0 }]);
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
  const isAsItWas = (bot: number): boolean =>
    lineup.bots[bot]!.frozen !== undefined && isSameCode(lineup.bots[bot]!, plan.bots[bot]!);
  const playable = rows.filter(({ bots }) => bots.every(isAsItWas));
  return playRows(
    results,
    lineup,
    playable,
    (row, result, path) => (remarkOn(plan, lineup, row, result) ? undefined : use(path, row.match)),
    signal,
  );
}
