// Starts a confined bot afresh for each match, by a shell that stays in its sandbox. Once a match has left a mark on the
// scratch space, the sandbox is not used again.
import { constants, openSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { allFoldersUp } from '../../storage/files';
import { removeScratch, requireScratch } from '../../storage/scratch';
import { streamsOf } from '../run/pipe-streams';
import { closeEnds, makeNamedPipes } from '../run/pipes';
import type { Launch } from '../run/process-player';
import { type Command, type Exit, ProcessTree, startCold, type Started } from '../run/process-tree';
import { exitOf } from './enclosure';
import { LastingSandbox } from './lasting';
import { linkStatOf } from './territory';
import { reading, widened } from './walls';

/** It says a status when it is ready, and when the bot has ended. `$0` is the folder of the bot's pipes. */
const STARTER = `echo 0
while read -r seed; do (export SHOWDOWN_SEED="$seed"; exec "$@" <"$0/0" >"$0/1" 2>"$0/2"); echo $?; done`;
/** A file's time moves in steps of at most this. */
const TICK_MS = 10;
/** Opening one of ours must not wait for the bot to open its end. */
const MODES = [constants.O_RDWR, constants.O_RDONLY, constants.O_RDONLY];

export class KeptSandbox {
  private readonly pipes = requireScratch();
  private readonly tree: ProcessTree;
  private readonly sandbox: LastingSandbox;
  /** All in the scratch space that a bot could change or add to, and how that stood at first. */
  private readonly places: string[];
  private stamp: string | undefined;
  private readonly up: Promise<void>;
  private onStatus: ((exit: Exit) => void) | undefined;
  private isSpent = false;

  constructor(private readonly launch: Launch) {
    const { program, args, walls, memoryMiB } = launch;
    this.isSpent = !makeNamedPipes(MODES.map((_, stream) => join(this.pipes, String(stream))));
    const starter = { ...launch, program: '/bin/sh', args: ['-c', STARTER, this.pipes, program, ...args] };
    this.tree = new ProcessTree(widened(starter, reading(this.pipes)));
    this.sandbox = new LastingSandbox(this.tree, memoryMiB, () => this.onStatus !== undefined);
    const own = walls!.mounts.map(({ kind, path }) =>
      kind === 'copy' || kind === 'folder' ? path : dirname(path),
    );
    this.places = [...new Set([...own, '/tmp', '/dev/shm'].flatMap(allFoldersUp))];

    this.up = new Promise<Exit>((resolve) => (this.onStatus = resolve)).then(async () => {
      this.stamp = this.stampNow();
      await sleep(TICK_MS);
    });
    this.tree.stderr.on('error', () => undefined).resume();
    createInterface({ input: this.tree.stdout })
      .on('error', () => undefined)
      .on('line', (line) =>
        this.onStatus && /^\d+$/.test(line) ? this.finish(exitOf(Number(line))) : void this.stop(),
      );
    void this.tree.ended.then(() => {
      removeScratch(this.pipes);
      this.finish({ signal: 'SIGKILL' });
    });
  }

  get isWornOut(): boolean {
    return this.isSpent || this.tree.ending !== undefined;
  }

  ready(): Promise<void> {
    return this.up;
  }

  /** A command that differs in more than its seed starts cold. */
  readonly start = (command: Command): Started => {
    const { SHOWDOWN_SEED: seed, ...rest } = command.env;
    const isUsual = Object.entries(rest).every(([name, value]) => this.launch.env[name] === value);
    const ends = isUsual && !this.isWornOut ? this.openPipes() : undefined;
    if (!ends) return startCold(command);
    let isOver = false;
    const ended = new Promise<Exit>((resolve) => (this.onStatus = resolve)).then(async (exit) => {
      isOver = true;
      await this.sandbox.sweep();
      if (this.sandbox.children.length > 0 || this.stampNow() !== this.stamp) await this.stop();
      return exit;
    });
    this.tree.send(`${seed!}\n`);
    return {
      pid: 0,
      ...streamsOf(ends),
      sandbox: this.sandbox.seat(
        () => this.sandbox.children[0],
        () => isOver,
      ),
      onExit: (listener) => void ended.then(listener),
    };
  };

  stop(): Promise<void> {
    this.isSpent = true;
    return this.tree.stop();
  }

  private openPipes(): [number, number, number] | undefined {
    const ends: number[] = [];
    try {
      for (const [stream, mode] of MODES.entries())
        ends.push(openSync(join(this.pipes, String(stream)), mode | constants.O_NONBLOCK));
      return ends as [number, number, number];
    } catch {
      closeEnds(ends);
      this.isSpent = true;
      return undefined;
    }
  }

  private finish(exit: Exit): void {
    const { onStatus } = this;
    this.onStatus = undefined;
    onStatus?.(exit);
  }

  private stampNow(): string {
    const root = `/proc/${this.tree.sandbox!.firstPid ?? 0}/root`;
    return this.places.map((path) => linkStatOf(root + path)?.ctimeMs).join();
  }
}
