import type { Readable } from 'node:stream';
import { type Command, ProcessTree, wasKilled } from './process-tree';
import { MachineTrouble } from './trouble';

const MAX_OUTPUT_BYTES = 4 * 2 ** 20;
const DRAIN_MS = 2000;

export interface ToolRun {
  ok: boolean;
  timedOut: boolean;
  stdout: string;
  stderr: string;
}

export function collect(stream: Readable, maxBytes = MAX_OUTPUT_BYTES): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  stream.on('data', (chunk: Buffer) => {
    if (bytes < maxBytes) chunks.push(chunk);
    bytes += chunk.length;
  });
  return new Promise((resolve) => {
    stream.on('error', () => undefined).on('close', () => resolve(Buffer.concat(chunks).toString()));
  });
}

/** Runs a compiler or another tool to its end. Like a bot, it never outlives us. Given `input`, its standard input stays open. */
export async function runTool(
  command: Command,
  limitMs: number,
  signal?: AbortSignal,
  input?: string,
): Promise<ToolRun> {
  signal?.throwIfAborted();
  const tree = new ProcessTree(command);
  const stop = (): void => void tree.stop();
  const deadline = AbortSignal.timeout(limitMs);
  deadline.addEventListener('abort', stop);
  signal?.addEventListener('abort', stop);
  if (input === undefined) tree.stdin.end();
  else tree.stdin.write(input);
  // A server that it leaves behind may hold its streams open for good.
  void tree.ended.then(() => setTimeout(() => setImmediate(stop), DRAIN_MS).unref());
  const [ending, stdout, stderr] = await Promise.all([
    tree.ended,
    collect(tree.stdout),
    collect(tree.stderr),
  ]);
  deadline.removeEventListener('abort', stop);
  signal?.removeEventListener('abort', stop);
  await tree.stop();
  signal?.throwIfAborted();
  if ('failure' in ending && ending.trouble) throw ending.trouble;
  if (wasKilled(ending) && !deadline.aborted && input === undefined)
    throw new MachineTrouble(`${command.program} was killed from outside, perhaps for want of memory.`);
  return { ok: 'status' in ending && ending.status === 0, timedOut: deadline.aborted, stdout, stderr };
}
