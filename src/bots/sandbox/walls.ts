// What a confined program can see, and the words that tell bubblewrap so.
import { dirname } from 'node:path';

/** All that a bot writes in a match, wherever it does. */
export const SCRATCH_MIB = 256;

/** One thing in a confined program's file system. Nothing else is there. */
export type Mount =
  | { kind: 'read' | 'write'; path: string; from: string }
  | { kind: 'copy'; path: string; from: string; mode: number }
  | { kind: 'link'; path: string; target: string }
  | { kind: 'folder'; path: string };

/** It is plain data, so it can be sent to a worker. Nothing in it comes from what an entrant's code has said. */
export interface Walls {
  bubblewrap: string;
  /** In order. An entrant's links come last, so that nothing is mounted through one. */
  mounts: Mount[];
  scratchBytes: number;
}

export const reading = (path: string, from = path): Mount => ({ kind: 'read', path, from });
export const writing = (path: string, from = path): Mount => ({ kind: 'write', path, from });

/** The descriptor on which bubblewrap reports. Those of the files that it copies follow. */
export const STATUS_FD = 3;

const DEVICES = ['null', 'zero', 'full', 'random', 'urandom'];
const STREAMS = ['stdin', 'stdout', 'stderr'];

const APART = [
  ...['--unshare-all', '--unshare-user', '--disable-userns', '--cap-drop', 'ALL'],
  ...['--new-session', '--die-with-parent', '--json-status-fd', String(STATUS_FD)],
];

/** `--dev` would add a second file system in memory, of no set size. */
const BASICS = [
  // The kernel lets root change its settings through /proc, even with no capabilities.
  ...['--proc', '/proc', '--remount-ro', '/proc'],
  ...DEVICES.flatMap((name) => ['--dev-bind', `/dev/${name}`, `/dev/${name}`]),
  ...STREAMS.flatMap((name, fd) => ['--symlink', `/proc/self/fd/${fd}`, `/dev/${name}`]),
  ...['--symlink', '/proc/self/fd', '/dev/fd', '--dir', '/dev/shm', '--dir', '/tmp'],
];

/** The files to open for it, in the order of their descriptors. */
export function copiedBy({ mounts }: Walls): string[] {
  return mounts.flatMap((mount) => (mount.kind === 'copy' ? mount.from : []));
}

/** Those before the program's own. Its variables are among them, as bubblewrap itself must not run with an entrant's. */
export function argumentsOf(
  { mounts, scratchBytes }: Walls,
  cwd: string,
  env: Readonly<Record<string, string | null>>,
): string[] {
  let fd = STATUS_FD;
  const wordsOf = (mount: Mount): string[] => {
    switch (mount.kind) {
      case 'read':
        return ['--ro-bind', mount.from, mount.path];
      case 'write':
        return ['--bind', mount.from, mount.path];
      case 'copy':
        return ['--perms', mount.mode.toString(8), '--file', String(++fd), mount.path];
      case 'link':
        return ['--symlink', mount.target, mount.path];
      case 'folder':
        return ['--dir', mount.path];
    }
  };
  const variables = Object.entries(env).flatMap(([name, value]) =>
    value !== null && /^[^=\0]+$/.test(name) && !value.includes('\0') ? ['--setenv', name, value] : [],
  );
  return [
    ...APART,
    ...['--size', String(scratchBytes), '--tmpfs', '/'],
    ...BASICS,
    ...mounts.flatMap(wordsOf),
    ...variables,
    ...['--chdir', cwd, '--'],
  ];
}

/** With further things of ours, such as a library to load. */
export function widened<Confined extends { walls?: Walls }>(command: Confined, ...more: Mount[]): Confined {
  const { walls } = command;
  if (!walls) return command;
  const links = walls.mounts.filter(({ kind }) => kind === 'link');
  const others = walls.mounts.filter(({ kind }) => kind !== 'link');
  return { ...command, walls: { ...walls, mounts: [...others, ...more, ...links] } };
}

/** Lets a launcher write its notes in this file, and see what we put beside it. It can make no file or link there. */
export function sharing<Confined extends { walls?: Walls }>(command: Confined, file: string): Confined {
  return widened(command, reading(dirname(file)), writing(file));
}
