// Runs the builder in a bot's sandbox, within limits, and says whose fault a failure is.
import { rmSync } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { parseJson } from '../../core/json';
import { UserError } from '../../core/result';
import { shorten } from '../../core/text';
import { statOf } from '../../storage/files';
import { shippedPath } from '../../storage/places';
import type { CompileOptions } from '../build/compile';
import { BuildFailure, type CompilerError } from '../build/failure';
import { BUILD_MS } from '../build/job';
import { findProgram } from '../build/tools';
import { guardSandbox } from '../run/memory-guard';
import { ProcessTree, wasKilled } from '../run/process-tree';
import { collect } from '../run/run-tool';
import { isFull, MachineTrouble } from '../run/trouble';
import {
  answerSchema,
  AS_BUILDER,
  type BuildAnswer,
  BUILDING_MARK,
  type BuildRequest,
  type BuiltInside,
} from './builder-protocol';
import { bareVariables } from './environment';
import { isShown } from './territory';
import { type Walls } from './walls';
import { type Surroundings, wallIn } from './which-wall';

const MAX_ANSWER_BYTES = 256 * 2 ** 20;
const [MEMORY_MIB, DISK_GIB] = [8192, 4];
const OVERFULL = `wrote more than ${DISK_GIB} GiB`;
const DISK_POLL_MS = 1000;
const TROUBLE = / That is this machine's trouble.*/;

/** One bot's sandbox. It is plain data, so it can be sent to a worker. */
export interface Confinement {
  request: BuildRequest;
  /** The file that a failure with no place is put in. */
  main: string;
  own: Surroundings;
  /** The copy of its files, and the cache that is its alone. */
  scratch: string;
  cache: string;
  /** Its build runs code of its own, which may say anything. */
  runsOwnCode: boolean;
}

async function bytesIn(path: string): Promise<number> {
  const stats = await lstat(path).catch(() => undefined);
  let bytes = (stats?.blocks ?? 0) * 512;
  for (const name of stats?.isDirectory() ? await readdir(path).catch(() => []) : [])
    bytes += await bytesIn(join(path, name));
  return bytes;
}

function guardDisk(folders: readonly string[], onOver: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  const look = async (): Promise<void> => {
    const sizes = await Promise.all(folders.map(bytesIn));
    if (timer && sizes.reduce((sum, size) => sum + size) > DISK_GIB * 2 ** 30) onOver();
    else timer?.refresh();
  };
  timer = setTimeout(() => void look(), DISK_POLL_MS).unref();
  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}

/** A text in place of an answer says which limit it was stopped at. */
async function runBuilder(
  { request, scratch, cache }: Confinement,
  walls: Walls,
  { signal, onStart }: CompileOptions,
): Promise<BuildAnswer | string> {
  signal?.throwIfAborted();
  const env = {
    ...bareVariables('build'),
    ...{ TMPDIR: null, SHOWDOWN_CACHE: cache, ELECTRON_RUN_AS_NODE: process.versions.electron ? '1' : null },
    ...{ GOCACHE: join(cache, 'go'), GOPROXY: 'off', CARGO_NET_OFFLINE: 'true' },
  };
  const args = [shippedPath('dist', 'worker.js'), AS_BUILDER];
  const tree = new ProcessTree({
    program: process.execPath,
    args,
    cwd: '/',
    env,
    walls,
  });
  let limit: string | undefined;
  const stopAt = (why?: string): void => {
    limit ??= why;
    void tree.stop();
  };
  const abort = (): void => stopAt();
  const timer = setTimeout(stopAt, 2 * BUILD_MS, `took more than ${(2 * BUILD_MS) / 60_000} minutes`);
  const guards = [
    guardSandbox(tree.sandbox!.root, MEMORY_MIB, stopAt),
    guardDisk([scratch, cache], () => stopAt(OVERFULL)),
  ];
  signal?.addEventListener('abort', abort);
  tree.stderr.on('data', (chunk: Buffer) => chunk.includes(BUILDING_MARK) && onStart?.());
  tree.stdin.end(JSON.stringify(request));
  const [ending, stdout, stderr] = await Promise.all([
    tree.ended,
    collect(tree.stdout, MAX_ANSWER_BYTES),
    collect(tree.stderr),
  ]);
  clearTimeout(timer);
  for (const stopGuarding of guards) stopGuarding();
  signal?.removeEventListener('abort', abort);
  await tree.stop();
  signal?.throwIfAborted();
  if (limit !== undefined) return limit;
  if ('failure' in ending)
    throw ending.trouble ?? new MachineTrouble(`Cannot start Node in a sandbox: ${ending.failure}.`);
  const why = wasKilled(ending)
    ? 'was killed'
    : `failed: ${shorten(/^\w*Error\b.*/m.exec(stderr)?.[0] ?? 'it gave no answer', 200)}`;
  return answerSchema.safeParse(parseJson(stdout)).data ?? { refusal: `The build ${why}.`, isTrouble: true };
}

/** Each error is in the bot's own files, and says which wall the build has run into, if that shows. */
export function failureOf(
  { main, own, request }: Confinement,
  errors: readonly (CompilerError | string)[],
): BuildFailure {
  const first = { location: { file: main, line: 1, column: 1 }, exact: false };
  return new BuildFailure(
    main,
    errors.map((error) => {
      const placed = typeof error === 'string' ? { message: error, ...first } : error;
      const wall = wallIn(placed.message, own, request.origin.cwd);
      const message = wall ? `${shorten(placed.message, 300).replace(/\.?$/, '.')} ${wall}` : placed.message;
      return { ...(isShown(own, placed.location.file) ? placed : first), message };
    }),
  );
}

export async function askBuilder(
  confinement: Confinement,
  walls: Walls,
  options: CompileOptions,
): Promise<BuiltInside> {
  const { main, scratch, cache, runsOwnCode } = confinement;
  const inodes = (): string => [cache, scratch].map((folder) => statOf(folder)?.ino).join();
  const before = inodes();
  let answer = await runBuilder(confinement, walls, options);
  // Its own code may only pretend that the machine has failed. Trouble that is real is seldom the same twice.
  if (runsOwnCode && typeof answer !== 'string' && 'isTrouble' in answer && answer.isTrouble)
    answer = await runBuilder(confinement, walls, options);
  if (inodes() !== before)
    throw new MachineTrouble(`Cannot build ${main}: ${cache} or ${scratch} was deleted.`);
  if (typeof answer === 'string') {
    if (answer === OVERFULL) rmSync(cache, { recursive: true, force: true });
    throw failureOf(confinement, [`its build ${answer}, which a confined one may not.`]);
  }
  if ('built' in answer) return answer.built;
  const full = [cache, scratch].find(isFull);
  if (full !== undefined) throw new MachineTrouble(`Cannot build ${main}: the disk of ${full} is full.`);
  if ('errors' in answer) throw failureOf(confinement, answer.errors);
  const { refusal, isTrouble, missing } = answer;
  if (missing) {
    const installed = missing.map((word) => findProgram(word, '/')).find(Boolean);
    const hint = installed
      ? ` ${installed} is there, but does not run in a sandbox. Name the folders that it needs in SHOWDOWN_SANDBOX_READ.`
      : '';
    throw new UserError(refusal + hint);
  }
  if (isTrouble && !runsOwnCode) throw new MachineTrouble(refusal.replace(TROUBLE, ''));
  throw failureOf(confinement, [refusal.replace(TROUBLE, '')]);
}
