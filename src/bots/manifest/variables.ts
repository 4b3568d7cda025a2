// The environment variables that are a part of a bot, though no entry sets them.
import { literally } from '../../core/text';
import type { Variables } from '../build/tracked';
import { DIALECTS } from '../languages/dialects';
import type { Source } from '../source/source-file';
import { withoutSecrets } from './secrets';

/** They describe the machine, the user or the terminal. A file that is found through one is among the bot's files. */
const OF_MACHINE =
  /^(?:_|PATH|\w*HOME|(?:OLD)?PWD|TMP(?:DIR)?|TEMP|OUT_DIR|USER\w*|(?:LOG|HOST)?NAME|SHELL|SHLVL|TERM\w*|LANG\w*|TZ|OS|DISPLAY|LINES|COLUMNS|(?:CARGO|ELECTRON|LC|XDG|SHOWDOWN|VSCODE)_\w+)$/i;

export function withoutMachine<Value>(variables: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(Object.entries(variables).filter(([name]) => !OF_MACHINE.test(name)));
}

/** Those that a bot's source names, and that it would get from `environment`. */
export function inheritedBy(source: Source | undefined, environment: Variables): Record<string, string> {
  if (!source) return {};
  const isShell = DIALECTS[source.dialect].bareWords === true;
  const texts = Object.values(source.texts ?? {}).filter((text) => isShell || /env/i.test(text));
  const isNamed = (name: string): boolean => {
    const word = literally(name);
    const use = new RegExp(isShell ? `\\$\\{?${word}\\b` : `(["'\`])${word}\\1|\\benv\\.${word}\\b`);
    return texts.some((text) => use.test(text));
  };
  const set = Object.entries(withoutMachine(withoutSecrets(environment)));
  return Object.fromEntries(
    set.flatMap(([name, value]) => (value !== null && isNamed(name) ? [[name, value]] : [])),
  );
}
