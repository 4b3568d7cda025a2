import { setImmediate } from 'node:timers/promises';
import type { BuiltinBot } from '../../core/game';

/** Does a built-in bot's slow work, once in a process. A Cancel, or another match, gets in between its steps. */
export async function warmUp(builtin: BuiltinBot | undefined, signal?: AbortSignal): Promise<void> {
  const steps = builtin?.prepare?.();
  while (steps && !steps.next().done) {
    await setImmediate();
    signal?.throwIfAborted();
  }
}
