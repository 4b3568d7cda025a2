/** Has work that shares a key done one after another, however the earlier ends. */
export class Queues {
  /** By key, the last work that has it. */
  private readonly last = new Map<string, Promise<unknown>>();

  inTurn<T>(keys: readonly string[], work: () => Promise<T>): Promise<T> {
    const mine = Promise.allSettled(keys.flatMap((key) => this.last.get(key) ?? [])).then(work);
    for (const key of keys) this.last.set(key, mine);
    return mine.finally(() => {
      for (const key of keys) if (this.last.get(key) === mine) this.last.delete(key);
    });
  }
}
