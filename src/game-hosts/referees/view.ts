// A CodinGame game's own viewer, gathered from its class path for a sandboxed frame. Nothing here runs it.
import { readdirSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join, posix, sep } from 'node:path';
import { unzipSync } from 'fflate';
import { cachedBuild } from '../../bots/build/cache';
import { MAX_INPUT_BYTES } from '../../bots/build/tracked';
import { typeScript } from '../../bots/languages/javascript/build';
import type { RefereeCode } from '../../core/game';
import { parseJson } from '../../core/json';
import { UserError } from '../../core/result';
import { isFile, isFolder, readBytes, statOf } from '../../storage/files';

export interface GameView {
  /** The source of PIXI. */
  library: string;
  /** By path below `view`, as CommonJS. */
  modules: Record<string, string>;
  /** By the same path, each asset as a data URL. */
  files: Record<string, string>;
}

const ENTRY = 'core/Drawer.js';
const TYPES: Record<string, string> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
  gif: 'image/gif',
  svg: 'image/svg+xml',
  webp: 'image/webp',
  json: 'application/json',
  fnt: 'text/xml',
};
const MAX_BYTES = 64 * 2 ** 20;

/** The resources of the class path laid over one another, so that the first has the last word. */
function resourcesOf(classPath: readonly string[]): Map<string, Buffer> {
  const resources = new Map<string, Buffer>();
  let bytes = 0;
  const wanted = (name: string, size: number): boolean => {
    if (!/^(?:view|ts)\/.*[^/]$/.test(name) || name.includes('/node_modules/') || resources.has(name))
      return false;
    if ((bytes += size) > MAX_BYTES)
      throw new UserError(`its view is larger than ${MAX_BYTES / 2 ** 20} MiB.`);
    return true;
  };
  for (const entry of classPath) {
    if (isFolder(entry)) {
      for (const name of readdirSync(entry, { recursive: true, encoding: 'utf8' })) {
        const [path, key] = [join(entry, name), name.replaceAll(sep, '/')];
        if (isFile(path) && wanted(key, statOf(path)!.size)) resources.set(key, readBytes(path, MAX_BYTES));
      }
    } else {
      const files = unzipSync(readBytes(entry, MAX_INPUT_BYTES), {
        filter: ({ name, originalSize }) => wanted(name, originalSize),
      });
      for (const [name, content] of Object.entries(files)) resources.set(name, Buffer.from(content));
    }
  }
  return resources;
}

/** What the SDK's runner would write as assets.js, and the files that it names. */
function assetsOf(resources: ReadonlyMap<string, Buffer>): { module: string; files: GameView['files'] } {
  const assets = { images: {} as Record<string, string>, sprites: [] as string[], fonts: [] as string[] };
  const files: GameView['files'] = {};
  const sheets = new Set<string>();
  for (const [name, content] of resources) {
    const [, own, extension = ''] = /^view\/assets\/(.*\.(\w+))$/.exec(name) ?? [];
    const type = TYPES[extension.toLowerCase()];
    if (own === undefined || type === undefined) continue;
    const path = `assets/${own}`;
    files[path] = `data:${type};base64,${content.toString('base64')}`;
    const image =
      extension === 'json' &&
      (parseJson(content.toString()) as { meta?: { image?: string } } | undefined)?.meta?.image;
    if (image) sheets.add(posix.basename(image));
    if (image) assets.sprites.push(path);
    else if (extension === 'fnt') assets.fonts.push(path);
    else assets.images[own] = path;
  }
  assets.images = Object.fromEntries(
    Object.entries(assets.images).filter(([own]) => !sheets.has(posix.basename(own))),
  );
  return { module: `exports.assets = ${JSON.stringify(assets)};`, files };
}

/** Before SDK 3.5, PIXI is one of the modules that webpack has put in the runner's page. */
function pixiInPlayer(resources: ReadonlyMap<string, Buffer>, version: string): string | undefined {
  const player = resources.get('view/lib/player.js')?.toString();
  const modules = player === undefined ? [] : typeScript().webpackModules(player);
  const [id] =
    modules.find(([, code]) => code.includes(`VERSION="${version}.`) && code.includes('.PIXI=')) ?? [];
  return (
    id &&
    `(modules => {
      const load = (id) => {
        const module = { exports: {} };
        modules[id].call(module.exports, module, module.exports, load);
        return module.exports;
      };
      load(${id});
    })({${modules.map((entry) => entry.join(':')).join(',')}});`
  );
}

function gather(classPath: readonly string[]): GameView {
  const resources = resourcesOf(classPath);
  const drawer = resources.get(`view/${ENTRY}`)?.toString();
  if (drawer === undefined || !resources.has('view/config.js'))
    throw new UserError('it has no view on its class path.');
  const version = /\bPIXI:\s*['"]PIXI(\d)/.exec(drawer)?.[1] ?? '4';
  const library =
    [...resources]
      .find(([name]) => new RegExp(`^view/lib/pixi[-.]?${version}[^/]*\\.js$`).test(name))?.[1]
      .toString() ?? pixiInPlayer(resources, version);
  if (!library)
    throw new UserError(
      `its view needs PIXI ${version}, which comes with the SDK's runner, and that is not on its class path.`,
    );
  const { module, files } = assetsOf(resources);
  // The demo is the site's title screen, and is large.
  const modules: GameView['modules'] = { 'assets.js': module, 'demo.js': '' };
  const paths = new Set([ENTRY]);
  for (const path of paths) {
    if (path in modules) continue;
    // Some games publish only the TypeScript that their graphics are compiled from.
    const typed = path.replace(/\.js$/, '.ts');
    const name = [
      `view/${path}`,
      `view/ts/${typed.replace(/^[^/]*\//, '')}`,
      `view/ts/${typed}`,
      `ts/${typed}`,
    ].find((one) => resources.has(one));
    if (name === undefined)
      throw new UserError(`its view needs ${path}, which its authors have not published.`);
    const { code, imports } = typeScript().toCommonJs(name, resources.get(name)!.toString());
    modules[path] = code;
    for (const specifier of imports.filter((one) => one.startsWith('.')))
      paths.add(posix.join(posix.dirname(path), specifier).replace(/(?:\.js)?$/, '.js'));
  }
  return { library, modules, files };
}

/** Refuses with words that follow "The game's own graphics are not shown:". */
export async function viewOf({ sdk, fingerprint }: RefereeCode): Promise<GameView> {
  if (!sdk) throw new UserError('it is not a CodinGame game.');
  const folder = await cachedBuild(['view', fingerprint, sdk.classPath], (out) =>
    writeFile(join(out, 'view.json'), JSON.stringify(gather(sdk.classPath))),
  );
  return JSON.parse(await readFile(join(folder, 'view.json'), 'utf8')) as GameView;
}
