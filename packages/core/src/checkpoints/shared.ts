import type { Checkpoint } from '@tongs/foundation';

interface Group {
  checkpoint: Promise<Checkpoint>;
  members: number;
  /** Called with what the group changed, when its last call ends. */
  waiting: ((changed: Promise<string[]>) => void)[];
}

/**
 * Lets calls overlap under one checkpoint, from the start of the first to the end of the last. A request
 * is undone as a whole, so its commands and calls to other programs need not wait for each other to be told apart.
 */
export class SharedCheckpoints {
  readonly #groups = new Map<string, Group>();

  async join(key: string, begin: () => Promise<Checkpoint>): Promise<Checkpoint> {
    const group = this.#groups.get(key) ?? { checkpoint: begin(), members: 0, waiting: [] };
    this.#groups.set(key, group);
    group.members += 1;
    const checkpoint = await group.checkpoint.catch((error) => {
      this.#groups.delete(key);
      throw error;
    });
    return {
      end: () =>
        new Promise((resolve) => {
          group.waiting.push(resolve);
          if (group.waiting.length < group.members) return;
          this.#groups.delete(key);
          const changed = checkpoint.end();
          for (const report of group.waiting) report(changed);
        }),
    };
  }
}
