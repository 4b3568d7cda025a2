import { prepareHumanLineup, runHumanMatch } from '../../src/jobs/play-by-hand';
import type { Choice } from '../../src/core/settings';
import type { Question } from '../../src/match/human';
import { HUMAN_WORD } from '../../src/replay/human';
import { EASY, type Options } from './play';
import { BOTS } from './workspace';

/** A real match, with all that its human was asked. A bot is its words, joined by spaces; `human` is the human. */
export async function playByHand(
  bots: string[],
  choose: (question: Question) => Choice | undefined,
  { cwd = BOTS, seed = 1n, game, limits }: Options = {},
) {
  const refs = bots.map((bot) => ({ words: bot === 'human' ? [HUMAN_WORD] : bot.split(' '), cwd }));
  const lineup = await prepareHumanLineup(refs, { tools: {}, limits: { ...EASY, ...limits }, game });
  const questions: Question[] = [];
  const replay = await runHumanMatch(lineup, seed, (question) => {
    questions.push(question);
    return Promise.resolve(choose(question));
  });
  return { questions, replay };
}
