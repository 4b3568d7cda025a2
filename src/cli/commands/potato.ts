import { once } from 'node:events';
import type { Command } from 'commander';
import { type Lineup, prepareLineup } from '../../arena/lineup';
import { simulate, strategyOf } from '../../jobs/potato/simulate';
import { UserError } from '../../core/result';
import { randomSeed } from '../../core/seed';
import { listOf } from '../../core/text';
import { exactOdds } from '../../games/potato/exact';
import { potato } from '../../games/potato/game';
import { parseGames } from '../../games/potato/simulator';
import { bestSurvival, type Goal, GOALS } from '../../games/potato/solver';
import { parseGoal, parseRatio, type Strategy, titleOf } from '../../games/potato/strategies';
import type { Replay } from '../../replay/replay';
import {
  gameText,
  instructionsText,
  multiwinText,
  potatoJson,
  type PotatoResult,
  potatoText,
  spendingOf,
  spendingText,
} from '../../report/potato';
import { writeReplay } from '../../storage/replay-file';
import { BOT_WORDS, botOfWords } from '../bot-arguments';
import { catchInterrupts } from '../interrupt';
import { addPlayOptions, choicesOf, type PlayOptions } from '../options';
import { clearProgress, print, printJson, showProgress, viewOf, warn } from '../terminal';
import { accepted } from '../values';

interface Options extends PlayOptions {
  numruns: number;
  verbose?: boolean;
  multiwin?: boolean;
  instructions?: boolean;
  alt?: boolean;
  potatoper?: number;
  best?: Goal;
  exact?: boolean;
  replay?: string;
}

interface Run extends Options {
  seed: bigint;
  signal: AbortSignal;
}

interface Played extends PotatoResult {
  first?: Replay;
}

function given(choices: Record<string, unknown>): string[] {
  return Object.keys(choices).filter((name) => choices[name] !== undefined);
}

/** A built-in strategy, however it was written, or else the user's bot. */
async function chooseStrategy(words: string[], run: Run, command: Command): Promise<Strategy | Lineup> {
  const { alt, potatoper: ratio, best: goal } = run;
  const chosen = given({ '-a (--alt)': alt, '-p (--potatoper)': ratio, '--best': goal, 'a bot': words[0] });
  if (chosen.length > 1)
    throw new UserError(`Give only one strategy: ${listOf(chosen, 'and')} cannot be used together.`);
  if (alt) return { name: 'wanderer' };
  if (ratio !== undefined) return { name: 'potato-per', ratio };
  if (goal) return { name: 'best', goal };
  if (words.length === 0) return { name: 'none' };
  const choices = { ...choicesOf(run, run.signal), game: potato.id };
  return strategyOf(await prepareLineup([botOfWords(command, words)], choices));
}

/** Waits for a slow reader, so that text never piles up. With --json, standard output is the document's alone. */
async function narrate(text: string, { json, signal }: Run): Promise<void> {
  if (text === '') return;
  clearProgress();
  const stream = json ? process.stderr : process.stdout;
  if (!stream.write(text) && stream.writable) {
    // Each stream's errors are dealt with in main.ts.
    await once(stream, 'drain', { signal }).catch(() => undefined);
  }
}

async function play(player: Strategy | Lineup, run: Run): Promise<Played> {
  const { seed, numruns: games, signal, verbose, multiwin } = run;
  const { samples, ...simulation } = await simulate(player, {
    seed,
    games,
    signal,
    onProgress(played) {
      if (!verbose)
        showProgress(() => `${played.toLocaleString('en-US')} of ${games.toLocaleString('en-US')}`);
    },
    onGame: verbose ? ({ replay, number }) => narrate(gameText(replay, number), run) : undefined,
    onMultiwins: multiwin
      ? (wins) => narrate(wins.map((win) => multiwinText(...win)).join(''), run)
      : undefined,
  });
  return {
    ...simulation,
    seed,
    first: Object.values(samples).find(({ number }) => number === 1)?.replay,
    bestSurvival: 'bots' in player ? bestSurvival() : undefined,
    wanted: samples.unfinished && games,
  };
}

function computeOdds(strategy: Strategy | Lineup, run: Run, command: Command): Played {
  if ('bots' in strategy) {
    throw new UserError(
      "--exact needs a built-in strategy: a bot's odds can only be sampled. Leave --exact out.",
    );
  }
  const needGames = given({ '-v': run.verbose, '-m': run.multiwin, '--replay': run.replay });
  if (needGames.length > 0)
    throw new UserError(`--exact plays no games, so it cannot go with ${listOf(needGames, 'or')}.`);
  if (['numruns', 'seed'].some((name) => command.getOptionValueSource(name) === 'cli')) {
    warn('--exact plays no games, so -n and --seed change nothing.');
  }
  return { title: titleOf(strategy), odds: exactOdds(strategy), violations: [] };
}

function printResult(result: PotatoResult, solved: Strategy | undefined, { json }: Options): void {
  if (json) return printJson({ ...potatoJson(result), spending: solved && spendingOf(solved) });
  const view = viewOf();
  if (solved) print(spendingText(solved, view.style, process.stdout.columns || Infinity));
  print(potatoText(result, view));
}

async function runPotato(words: string[], options: Options, command: Command): Promise<void> {
  if (options.instructions) {
    if (options.json) printJson({ instructions: instructionsText() });
    else print(instructionsText());
    return;
  }
  const run = { ...options, seed: options.seed ?? randomSeed(), signal: catchInterrupts() };
  // Text that waits for a reader who has stopped reading would keep an interrupted command alive.
  run.signal.addEventListener('abort', () => process.stdout.writableLength > 0 && process.exit());
  const strategy = await chooseStrategy(words, run, command);
  const result = run.exact ? computeOdds(strategy, run, command) : await play(strategy, run);
  try {
    if (run.replay !== undefined && result.first) await writeReplay(run.replay, result.first);
  } finally {
    printResult(result, 'goal' in strategy ? strategy : undefined, options);
  }
}

export function addPotato(program: Command): void {
  const command = program
    .command('potato')
    .description('simulate Potato, a solo dice game, or compute its odds')
    .usage('[options] [BOT...]')
    .argument(`[${BOT_WORDS}...]`)
    .option('-n, --numruns <n>', 'how many games to play', (text) => accepted(parseGames(text)), 10_000)
    .option('-v, --verbose', 'tell every round of every game')
    .option('-m, --multiwin', 'announce each multi-win as it happens')
    .option('-i, --instructions', 'print the rules and do nothing else')
    .option('-a, --alt', 'spend as the Wanderer')
    .option('-p, --potatoper <n>', 'spend while potatoes > n × cost × orcs', (text) =>
      accepted(parseRatio(text)),
    )
    .option(
      '--best <goal>',
      `solve for a goal (${listOf(GOALS, 'or')}), play it, and show when it spends`,
      (text) => accepted(parseGoal(text)),
    )
    .option('--exact', 'compute the odds, with no sampling')
    .option('--replay <file>', 'save the first game (.showdown)')
    .action(runPotato);
  addPlayOptions(command);
}
