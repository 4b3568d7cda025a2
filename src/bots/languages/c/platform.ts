// What makes a C or C++ bot build and run on any machine as it does on CodinGame's.
import { shippedPath } from '../../../storage/places';

/** Apple's clang has no `bits/stdc++.h`. Ours is looked at last. */
export const COMPILE_FLAGS = ['-idirafter', shippedPath('media', 'launchers', 'include')];

/** MinGW's own DLLs may not be on the PATH, and its stack is 2 MiB, where Linux gives 8. */
export const LINK_FLAGS = process.platform === 'win32' ? ['-static', `-Wl,--stack,${8 * 2 ** 20}`] : [];
