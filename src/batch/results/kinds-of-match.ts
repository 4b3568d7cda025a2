// The splits of a stored batch, for its panel. They are read from its journal, and kept until that has grown enough.
import { readResults } from '../journal/read';
import type { Results } from './results';
import { MatchFacts, type Split } from './splits';

/** While a batch runs, it is read again once it is this many times as long. */
const GROWTH = 1.2;

export interface SplitView extends Split {
  bot: number;
  /** All that the results can be split by. */
  choices: { name: string; differs: boolean }[];
}

export class KindsOfMatch {
  private readonly splits: ReturnType<MatchFacts['split']>[];

  private constructor(
    private readonly results: Results,
    private readonly played: number,
    private readonly facts: MatchFacts,
  ) {
    this.splits = facts.names.map((name) => facts.split(name)).filter(({ groups }) => groups.length > 1);
  }

  static async of(
    journal: string,
    results: Results,
    bot: number,
    isRunning: boolean,
    last?: KindsOfMatch,
  ): Promise<KindsOfMatch> {
    const { plan, games, schedule } = results;
    if (
      last?.results === results &&
      last.facts.bot === bot &&
      games <= last.played * (isRunning ? GROWTH : 1)
    )
      return last;
    const facts = new MatchFacts(plan, bot);
    await readResults(journal, plan, (result) => facts.add(result, schedule.blockOf(result.match)));
    return new KindsOfMatch(results, games, facts);
  }

  /** With no name, it is by a kind of match that makes a difference, if there is one. */
  view(by: string | undefined, group: number | undefined): { split?: SplitView; only?: Set<number> } {
    const { splits, facts } = this;
    const chosen =
      splits.find((split) => split.by === by) ??
      splits.find((split) => split.differs && facts.isKind(split.by)) ??
      splits[0];
    if (!chosen) return {};
    const { groupOf, ...split } = chosen;
    const choices = splits.map(({ by: name, differs }) => ({ name, differs: differs && facts.isKind(name) }));
    const only =
      group === undefined ? undefined : new Set(facts.matches.filter((_, row) => groupOf[row] === group));
    return { split: { ...split, bot: facts.bot, choices }, only };
  }
}
