import { type CountedViolation, ViolationCounter } from '../core/violation';
import type { PlayedMatch } from '../messages/server';
import type { ReadyBot } from '../bots/build/prepare';
import type { Replay } from '../replay/replay';

/** A violation, with all that its diagnostic can lead to. */
export interface PublishedViolation extends CountedViolation {
  /** The path of the match in which `violation` happened. */
  replay?: string;
  /** The first source file of the bot at fault. */
  bot?: string;
  /** That bot's files by path, as they were when it was built. */
  texts?: Readonly<Record<string, string>>;
}

export interface Recorded {
  replay: Replay;
  played: PlayedMatch;
  /** In seat order. */
  bots: readonly Pick<ReadyBot, 'source'>[];
}

/** Repeats are counted over all the matches, and each leads to the first. */
export function violationsOf(matches: readonly Recorded[]): PublishedViolation[] {
  const counter = new ViolationCounter<PublishedViolation>();
  for (const { replay, played, bots } of matches) {
    const path = 'path' in played ? played.path : undefined;
    for (const violation of replay.violations) {
      const { file: bot, texts } = bots[violation.seat]?.source ?? {};
      counter.add({ violation, count: 1, replay: path, bot, texts });
    }
  }
  return counter.all;
}
