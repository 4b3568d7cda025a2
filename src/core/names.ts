import { BUILTIN_PREFIX } from './game';
import { distinctNames } from './text';

export interface Nameable {
  /** What it is called where nothing else is. */
  key: string;
  /** Those that it is in, outermost first. */
  folders: readonly string[];
}

/** Names that tell things apart: by as many of their folders as it takes, and by a number if that is not enough. */
export function namesApart(all: readonly Nameable[]): string[] {
  const tail = ({ key, folders }: Nameable, depth: number): string =>
    [...(depth > 0 ? folders.slice(-depth) : []), key].join('/');
  return distinctNames(
    all.map((one) => {
      const rivals = all.filter(
        ({ key, folders }) => key === one.key && folders.join() !== one.folders.join(),
      );
      let depth = 0;
      while (rivals.some((other) => tail(other, depth) === tail(one, depth))) depth++;
      return tail(one, depth);
    }),
  );
}

const PROGRAM = /\.(?:jar|pyz|wasm|pl|lua|php|rb|py|js|ts|sh|exe|dll)$/i;

/** A bot's label without its arguments, for what is shared: one may be a secret. `words` are those that start it. */
export function withoutArguments(label: string, [first = '', ...args]: readonly string[]): string {
  if (first.startsWith(BUILTIN_PREFIX)) return label;
  const from = args.findIndex((_, index) => label.includes(` ${args.slice(index).join(' ')}`));
  if (from < 0) return label;
  const script = args
    .slice(from, from + 2)
    .find((word, index) => PROGRAM.test(word) && (index === 0 || args[from] === '-jar'));
  const program = label.slice(0, label.lastIndexOf(` ${args.slice(from).join(' ')}`));
  return script === undefined ? program : `${program} ${script.split(/[\\/]/).at(-1)!}`;
}
