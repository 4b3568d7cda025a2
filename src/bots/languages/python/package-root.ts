import { dirname, join, parse, relative, sep } from 'node:path';
import { literally } from '../../../core/text';
import { isFile } from '../../../storage/files';
import { readSources } from '../../source/source-file';

/**
 * For a file that imports from the package that it is in: the folder that holds the package, and, if it has a relative
 * import, the module's name.
 */
export function packageRootOf(file: string): { root: string; module?: string } | undefined {
  const files = readSources({ file, dialect: 'python' });
  const dots = [...(files[0]?.skeleton().matchAll(/^[ \t]*from[ \t]+(\.+)/gm) ?? [])].map(
    ([, found]) => found!.length,
  );
  let root = join(dirname(file), ...Array<string>(Math.max(1, ...dots)).fill('..'));
  while (isFile(join(root, '__init__.py')) && dirname(root) !== root) root = dirname(root);
  const parts = relative(root, join(dirname(file), parse(file).name)).split(sep);
  // One that is only tried, with a plain import to fall back on, has always run as a script.
  if (dots.length > 0 && !/\bexcept\b.*ImportError/.test(files[0]!.code))
    return { root, module: parts.join('.') };
  // In a folder `bot`, `import bot` may mean the bot.py there.
  if (isFile(join(dirname(file), `${parts[0]!}.py`))) return undefined;
  const own = new RegExp(
    String.raw`^[ \t]*(?:from|import)[ \t]+${literally(parts[0]!)}(?:\.|[ \t]+import)`,
    'm',
  );
  const isInstalled =
    !isFile(join(root, parts[0]!, '__init__.py')) &&
    readSources({ file, dialect: 'python', roots: [root] }).length === files.length;
  return !isInstalled && files.some(({ code }) => own.test(code)) ? { root } : undefined;
}
