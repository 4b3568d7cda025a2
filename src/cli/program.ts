import { Command } from 'commander';
import { UserError } from '../core/result';
import { closestWord, printableLines, quote } from '../core/text';

declare const PRODUCT_VERSION: string;

const EXAMPLES = `
A bot is a source file, a command, builtin:NAME, or a name from showdown.json, followed by its
arguments. Options come before the first bot.

Examples:
  showdown new duel python bot.py
  showdown bot.py -vs- builtin:randomizer
  showdown bulk 100 python3 bot.py -vs- builtin:copycat Tom reload`;

type Load = () => Promise<(program: Command) => void>;

const run: Load = async () => (await import('./commands/run')).addRun;
const tournament: Load = async () => (await import('./commands/tournament')).addTournament;

/** In the order of the help. Only the one that is called is loaded. */
const COMMANDS: Record<string, Load> = {
  run,
  ui: run,
  play: async () => (await import('./commands/play')).addPlay,
  bulk: async () => (await import('./commands/bulk')).addBulk,
  series: async () => (await import('./commands/series')).addSeries,
  tournament,
  standings: tournament,
  tune: async () => (await import('./commands/tune')).addTune,
  keep: async () => (await import('./commands/keep')).addKeep,
  potato: async () => (await import('./commands/potato')).addPotato,
  check: async () => (await import('./commands/check')).addCheck,
  bundle: async () => (await import('./commands/bundle')).addBundle,
  example: async () => (await import('./commands/example')).addExample,
  new: async () => (await import('./commands/new')).addNew,
  rules: async () => (await import('./commands/rules')).addRules,
  replay: async () => (await import('./commands/replay')).addReplay,
  profile: async () => (await import('./commands/profile')).addProfile,
  import: async () => (await import('./commands/learn')).addImport,
  diff: async () => (await import('./commands/learn')).addDiff,
  solve: async () => (await import('./commands/solve')).addSolve,
  referee: async () => (await import('./commands/referee')).addReferee,
};

export function emptyProgram(): Command {
  return new Command('showdown')
    .description('Plays game bots against each other, and points at the line where one broke the protocol.')
    .usage('[command] [options] A... -vs- B...')
    .version(PRODUCT_VERSION)
    .enablePositionalOptions()
    .addHelpText('after', EXAMPLES)
    .exitOverride()
    .configureOutput({
      outputError: (text, write) => write(printableLines(text.replace(/^error:/, 'showdown:'))),
    });
}

/**
 * Gives the program the command that these arguments call. It returns them with that command named, if it was left out,
 * and with a mark where the bots' own words begin.
 */
export async function loadCommand(program: Command, args: readonly string[]): Promise<string[]> {
  const [first, ...rest] = args;
  if (first === '-V' || first === '--version') return [...args];
  if (first === undefined || ['help', '-h', '--help'].includes(first)) {
    for (const load of new Set(Object.values(COMMANDS))) (await load())(program);
    return [...args];
  }
  const { fenceBots, VERSUS } = await import('./bot-arguments');
  const isNamed = Object.hasOwn(COMMANDS, first);
  const meant =
    !isNamed &&
    closestWord(
      first,
      Object.keys(COMMANDS).filter((name) => name !== 'ui'),
    );
  if (meant && !args.includes(VERSUS))
    throw new UserError(`${quote(first)} is not a command. Did you mean "${meant}"?`);
  const [name, words] = isNamed ? [first, rest] : ['run', args];
  (await COMMANDS[name]!())(program);
  const command = program.commands.find((one) => [one.name(), ...one.aliases()].includes(name))!;
  if (name === 'referee') return [name, ...(await import('./commands/referee')).doubleDashes(command, words)];
  return [name, ...fenceBots(command, words)];
}
