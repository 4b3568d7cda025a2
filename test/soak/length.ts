export const FULL = process.env.SHOWDOWN_SOAK === 'full';

/** Most of what is promised under load rests on what Linux tells of a process. */
export function describeSoak(title: string, body: () => void) {
  if (process.platform !== 'linux') console.warn(`\n!!! "${title}" is tested only on Linux\n`);
  (process.platform === 'linux' ? describe : describe.skip)(title, function () {
    this.timeout(FULL ? 3_600_000 : 300_000);
    body();
  });
}
