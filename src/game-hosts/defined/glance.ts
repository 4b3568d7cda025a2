// What a user's game offers, asked behind walls. Finding a game's file is no reason to run it with the user's rights.
import { dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { runTool } from '../../bots/run/run-tool';
import { bareVariables } from '../../bots/sandbox/environment';
import { installedMounts } from '../../bots/sandbox/installed';
import { isLink } from '../../bots/sandbox/territory';
import { reading } from '../../bots/sandbox/walls';
import type { GameCode, GameInfo } from '../../core/game';
import { parseJson } from '../../core/json';
import { allFoldersUp, isFolder } from '../../storage/files';
import { shippedPath } from '../../storage/places';
import { AS_GLANCE } from './modules';

const LIMIT_MS = 20_000;
const SCRATCH_BYTES = 2 ** 24;

/** The game itself could have printed it. */
const answerSchema = z.object({
  title: z.string(),
  seats: z.tuple([z.int(), z.int()]),
  limits: z.object({ startMs: z.number(), turnMs: z.number() }),
  settings: z.array(z.looseObject({ key: z.string(), flag: z.string(), title: z.string() })),
  takesAnySetting: z.boolean(),
  builtins: z.array(z.object({ name: z.string(), usage: z.string(), summary: z.string() })),
  drills: z.array(z.looseObject({ title: z.string() })),
  stub: z.optional(z.string()),
  byHand: z.optional(z.object({ goal: z.string(), opponent: z.optional(z.string()) })),
});

/** Undefined if it does not load there. It sees its own folder and its packages, and can change nothing. */
export async function glanceAt(code: GameCode, bubblewrap: string): Promise<GameInfo | undefined> {
  const { id, file } = code;
  const entry = shippedPath('dist', 'rules.js');
  const packages = allFoldersUp(dirname(file))
    .map((folder) => join(folder, 'node_modules'))
    .filter((path) => isFolder(path) && !isLink(path));
  const own = [entry, dirname(file), ...packages].map((path) => reading(path));
  const { stdout } = await runTool(
    {
      program: process.execPath,
      args: [entry, AS_GLANCE],
      cwd: dirname(file),
      env: { ...bareVariables('play'), ELECTRON_RUN_AS_NODE: process.versions.electron ? '1' : null },
      walls: {
        bubblewrap,
        mounts: [...installedMounts([process.execPath], []), ...own],
        scratchBytes: SCRATCH_BYTES,
      },
    },
    LIMIT_MS,
    undefined,
    `${JSON.stringify(code)}\n`,
  );
  const answer = answerSchema.safeParse(parseJson(stdout.slice(stdout.lastIndexOf('\n') + 1))).data;
  return answer && ({ ...answer, id, file } as unknown as GameInfo);
}
