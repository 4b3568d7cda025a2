// A tournament as a folder of web pages. Its replays are written as they are played, and the rest at the end.
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { BatchLineup } from '../batch/entrants/entrants';
import { sameAgain } from '../batch/replays/again';
import { SavedReplays } from '../batch/replays/saved';
import type { DetailedResults } from '../batch/results/detailed';
import type { MatchRow } from '../batch/results/match-index';
import { digest } from '../bots/build/cache';
import { UserError } from '../core/result';
import { type Listed, sitePages } from '../report/site-pages';
import { fileFailure } from '../storage/failure';
import { isFile, makeFolder, writeAtomically } from '../storage/files';
import { bundled, replayHtml } from '../storage/html';
import { SITE_MARK } from '../storage/outputs';
import { readReplay } from '../storage/replay-file';

/** Whole rounds have replays: as many as come to this, and at least one. */
const MAX_REPLAYS = 2000;
const OURS = /^\d+(?:-[\da-f]{8}(?:-again)?)?\.html$/;

export const homeOfSite = (folder: string): string => join(folder, 'index.html');

export class Site {
  private readonly rounds: number;

  constructor(
    private readonly folder: string,
    private readonly results: DetailedResults,
  ) {
    const [{ rotation }, { length }] = [results.schedule, results.plan.bots];
    this.rounds = Math.max(1, Math.floor(MAX_REPLAYS / (length * (rotation > 2 ? rotation : length - 1))));
  }

  /** For the batch, while it runs. */
  async keeper(): Promise<SavedReplays> {
    await this.begin();
    return new SavedReplays(this.folder, { rounds: this.rounds }, (draft, { match }) =>
      this.add(draft, match),
    );
  }

  /** `kept` finds a replay that was saved elsewhere. A match of the first round that has none is played again. */
  async write(
    lineup: BatchLineup,
    signal?: AbortSignal,
    kept?: (match: number) => string | undefined,
  ): Promise<void> {
    const { results, folder } = this;
    await this.begin();
    const has = (page: string): boolean => isFile(join(folder, page));
    const pageOf = (match: number): string | undefined =>
      [false, true].map((again) => this.nameOf(match, again)).find(has);
    const [rows, missing] = [[] as MatchRow[], [] as MatchRow[]];
    for (const match of results.schedule.matches()) {
      const [row, { round }] = [results.index.row(match), results.schedule.fixture(match)];
      if (!row || round >= this.rounds) continue;
      rows.push(row);
      const path = has(this.nameOf(match)) ? undefined : kept?.(match);
      signal?.throwIfAborted();
      if (path) await this.add(path, match);
      if (round === 0 && !pageOf(match)) missing.push(row);
    }
    await sameAgain(results, lineup, missing, (path, match) => this.add(path, match, true), signal);

    const listed = rows.map((row): Listed => ({
      ...row,
      page: pageOf(row.match),
      isAgain: !has(this.nameOf(row.match)),
    }));
    const pages = sitePages(results, await results.fitStandings(), listed, lineup);
    for (const [name, text] of pages) await writeAtomically(join(folder, name), text);
    const wanted = new Set([...pages.keys(), ...listed.map(({ page }) => page)]);
    for (const part of ['bots', 'replays'])
      for (const name of await readdir(join(folder, part)))
        if (OURS.test(name) && !wanted.has(`${part}/${name}`)) await rm(join(folder, part, name));
  }

  private async begin(): Promise<void> {
    const { folder } = this;
    try {
      makeFolder(folder);
      await writeAtomically(
        join(folder, SITE_MARK),
        `Showdown Arena wrote this folder. Open index.html.\n\n${bundled('notices.txt')}`,
      );
      for (const part of ['bots', 'replays']) makeFolder(join(folder, part));
    } catch (error) {
      throw error instanceof UserError ? error : fileFailure('create', folder, error);
    }
    for (const extension of ['js', 'css'])
      await writeAtomically(join(folder, `viewer.${extension}`), bundled(extension));
  }

  /** It changes with all that decides the match, so a page of another tournament is never taken for it. */
  private nameOf(match: number, again = false): string {
    const { plan, schedule } = this.results;
    const { seed, bots } = schedule.fixture(match);
    const key = digest([
      plan.game,
      plan.about,
      plan.settings,
      plan.limits,
      String(seed),
      bots
        .map((bot) => plan.bots[bot]!)
        .map(({ name, fingerprint, inputs, broken }) => ({ name, fingerprint, inputs, broken })),
    ]);
    return `replays/${match + 1}-${key.slice(0, 8)}${again ? '-again' : ''}.html`;
  }

  private add(replay: string, match: number, again = false): Promise<void> {
    return writeAtomically(
      join(this.folder, this.nameOf(match, again)),
      replayHtml(readReplay(replay), '../viewer'),
    );
  }
}
