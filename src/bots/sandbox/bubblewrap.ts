// Whether bots can be confined on this machine, and what to do if not.
import { UserError } from '../../core/result';
import { printable } from '../../core/text';
import { findProgram } from '../build/tools';
import { childrenOf, HAS_PROCFS } from '../run/procfs';
import { ProcessTree } from '../run/process-tree';
import { runTool } from '../run/run-tool';
import { MachineTrouble } from '../run/trouble';
import { systemMounts } from './installed';

const PROBE_MS = 30_000;
/** The first that can bound a scratch space and forbid further namespaces. */
const LEAST_VERSION = [0, 8] as const;
const INSTALL = `Install bubblewrap ${LEAST_VERSION.join('.')} or later, as with "apt install bubblewrap" or "dnf install bubblewrap".`;

const ELSEWHERE: Partial<Record<NodeJS.Platform, string>> = {
  win32: 'that takes Linux. Run Showdown in WSL 2 ("wsl --install"), and install bubblewrap there.',
};

/** `obstacle` follows "Bots cannot be confined here: ". */
type Availability = { bubblewrap: string } | { obstacle: string };

async function probe(): Promise<Availability> {
  if (process.platform !== 'linux')
    return {
      obstacle:
        ELSEWHERE[process.platform] ??
        'that takes Linux. Run Showdown in a Linux container or virtual machine that has bubblewrap.',
    };
  const bubblewrap = findProgram('bwrap', '/');
  if (!bubblewrap) return { obstacle: `bubblewrap is not installed. ${INSTALL}` };
  const { stdout } = await runTool({ program: bubblewrap, args: ['--version'], cwd: '/', env: {} }, PROBE_MS);
  const [major = 0, minor = 0] = (stdout.match(/\d+/g) ?? []).map(Number);
  if (major === LEAST_VERSION[0] && minor < LEAST_VERSION[1])
    return { obstacle: `bubblewrap ${major}.${minor} is too old. ${INSTALL}` };

  const walls = { bubblewrap, mounts: systemMounts([]), scratchBytes: 2 ** 20 };
  const tree = new ProcessTree({ program: '/bin/sh', args: ['-c', ':'], cwd: '/', env: {}, walls });
  const seesChildren = HAS_PROCFS && childrenOf(process.pid).length > 0;
  const ending = await tree.ended;
  await tree.stop();
  if (!seesChildren)
    return { obstacle: "this kernel does not list a process's children, which the clock needs." };
  if ('status' in ending && ending.status === 0) return { bubblewrap };
  const said = 'failure' in ending ? ending.failure : 'its shell did not run';
  // What may pass is no reason to play with no walls.
  if (
    'signal' in ending ||
    /too many open files|cannot allocate memory|resource temporarily unavailable/i.test(said)
  )
    throw new MachineTrouble(`Cannot make a sandbox: ${said}.`);
  return {
    obstacle: `bubblewrap cannot make a sandbox (${said}). It needs user namespaces, which a container or AppArmor may forbid: allow them, or use a virtual machine.`,
  };
}

let found: Promise<Availability> | undefined;

/** Only a yes is remembered, as the user may install it and try again. */
async function availability(): Promise<Availability> {
  const known = await found?.catch(() => undefined);
  return known && 'bubblewrap' in known ? known : (found = probe());
}

const tellObstacle = (obstacle: string): string => printable(`Bots cannot be confined here: ${obstacle}`);

/** Null if they can be. */
export async function findObstacle(): Promise<string | null> {
  const here = await availability();
  return 'obstacle' in here ? tellObstacle(here.obstacle) : null;
}

/** Its path. */
export async function requireBubblewrap(): Promise<string> {
  const here = await availability();
  if ('obstacle' in here) throw new UserError(tellObstacle(here.obstacle));
  return here.bubblewrap;
}
