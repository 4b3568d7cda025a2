// Catches a game that never returns. A busy main thread runs no callback, but the inspector can interrupt it.
import { Session } from 'node:inspector';
import { Worker } from 'node:worker_threads';

const POLL_MS = 100;
/** Time is counted in polls, so that a laptop's sleep is not the game's. */
const MAX_POLLS = 50;
const MAX_MIB = 1024;
const HOOK = 'showdown.stuck';

/** Holds the number of the call that is running, or 0. */
type Running = Int32Array;

/** Returns what runs a call under guard. `onStuck` is called in the middle of one, with its stack. */
export function startGuard(
  script: string,
  onStuck: (why: string, at: Error) => void,
): <T>(call: () => T) => T {
  const running: Running = new Int32Array(new SharedArrayBuffer(4));
  Object.defineProperty(process, Symbol.for(HOOK), { value: (why: string) => onStuck(why, new Error()) });
  new Worker(script, { workerData: running, execArgv: [] }).unref();
  let calls = 0;
  return (call) => {
    Atomics.store(running, 0, (calls = (calls % 2 ** 30) + 1));
    try {
      return call();
    } finally {
      Atomics.store(running, 0, 0);
    }
  };
}

/** The guard's own thread. It ends the process itself, in case nobody is left to. */
export function guard(running: Running): void {
  const sleep = (ms: number): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  let why: string | undefined;
  for (let [last, polls] = [0, 0]; why === undefined; sleep(POLL_MS)) {
    const call = Atomics.load(running, 0);
    [last, polls] = [call, call !== 0 && call === last ? polls + 1 : 0];
    if (polls >= MAX_POLLS) why = `was still running here after ${(MAX_POLLS * POLL_MS) / 1000} s`;
    if (polls > 0 && process.memoryUsage.rss() > MAX_MIB * 2 ** 20)
      why = `had taken more than ${MAX_MIB} MiB of memory here`;
  }
  const session = new Session();
  session.connectToMainThread();
  session.post('Runtime.evaluate', { expression: `process[Symbol.for('${HOOK}')](${JSON.stringify(why)})` });
  for (let polls = 0; polls < MAX_POLLS; polls++) sleep(POLL_MS);
  process.kill(process.pid, 'SIGKILL');
}
