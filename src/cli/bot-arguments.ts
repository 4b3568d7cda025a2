import type { Command, Option } from 'commander';
import { orRefuse, UserError } from '../core/result';
import { printable } from '../core/text';
import type { BotRef } from '../bots/find/bot';
import { wordsOfBot } from '../bots/find/words';
import { warn } from './terminal';

export const VERSUS = '-vs-';

/** The name of a command's last argument, when all its words belong to bots, dashes included. */
export const BOT_WORDS = 'bots';

function optionNamed(command: Command, word: string | undefined): Option | undefined {
  const flag = word?.replace(/^(--[^=]+)=.*/, '$1');
  return flag === undefined
    ? undefined
    : command.options.find(({ long, short }) => flag === long || flag === short);
}

/** Whether `word` is an option whose value is the next word, as `--seed` or the `n` of `-vn`. */
function awaitsValue(command: Command, word: string): boolean {
  if (word.startsWith('--')) return !word.includes('=') && (optionNamed(command, word)?.required ?? false);
  const letters = Array.from(word.slice(1));
  return letters.findIndex((letter) => optionNamed(command, `-${letter}`)?.required) === letters.length - 1;
}

/** Puts `--` before the first bot, so that nothing from there on is read as an option of ours. */
export function fenceBots(command: Command, args: readonly string[]): string[] {
  let before = command.registeredArguments.findIndex((argument) => argument.name() === BOT_WORDS);
  for (let index = 0; before >= 0 && index < args.length && args[index] !== '--'; index++) {
    const word = args[index]!;
    const isOption = /^-\D/.test(word) && word !== VERSUS;
    if (isOption && awaitsValue(command, word)) index++;
    if (word === VERSUS || (!isOption && before-- === 0)) return args.toSpliced(index, 0, '--');
  }
  return [...args];
}

/** A bot given as one argument. */
export function botOfText(text: string): BotRef {
  const cwd = process.cwd();
  return { words: orRefuse(wordsOfBot(text, cwd)), cwd };
}

/** A bot given word by word. */
export function botOfWords(command: Command, words: readonly string[]): BotRef {
  const [last, beforeLast] = words.slice(1).reverse();
  const stray = optionNamed(command, last) ? last : optionNamed(command, beforeLast)?.required && beforeLast;
  if (stray)
    warn(printable(`${stray} went to the bot ${words[0]!}. Options of showdown come before the first bot.`));
  return words.length === 1 ? botOfText(words[0]!) : { words: [...words], cwd: process.cwd() };
}

const EXAMPLE = `as in: showdown bot.py ${VERSUS} builtin:randomizer`;

export function missingVersus(): UserError {
  return new UserError(`Put ${VERSUS} between two bots, ${EXAMPLE}`);
}

/** The bots of `A... -vs- B... -vs- C...`. With `mayBeAlone`, the caller must see whether one is enough. */
export function botsOf(command: Command, words: readonly string[], mayBeAlone = false): BotRef[] {
  const sides: string[][] = [[]];
  for (const word of words) {
    if (word === VERSUS) sides.push([]);
    else sides.at(-1)!.push(word);
  }
  if (sides.length === 1 && (!mayBeAlone || words.length === 0)) throw missingVersus();
  const empty = sides.findIndex(({ length }) => length === 0);
  if (empty >= 0)
    throw new UserError(`A bot is missing ${empty === 0 ? 'before' : 'after'} ${VERSUS}, ${EXAMPLE}`);
  return sides.map((side) => botOfWords(command, side));
}
