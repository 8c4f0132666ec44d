import type { Intent } from './authorship.ts';
import type { OpenCheckpoint } from './recorder.ts';

interface Group {
  checkpoint: Promise<OpenCheckpoint>;
  members: number;
  /** Called when its last call ends. */
  waiting: (() => void)[];
}

/**
 * Lets calls overlap under one checkpoint, from the start of the first to the end of the last. A request
 * is undone as a whole, so its commands and calls to other programs need not wait for each other to be told apart.
 */
export class SharedCheckpoints {
  readonly #groups = new Map<string, Group>();

  async join(key: string, intent: Intent, begin: () => Promise<OpenCheckpoint>): Promise<OpenCheckpoint> {
    const group = this.#groups.get(key) ?? { checkpoint: begin(), members: 0, waiting: [] };
    this.#groups.set(key, group);
    const isFirst = group.members++ === 0;
    const checkpoint = await group.checkpoint.catch((error) => {
      this.#groups.delete(key);
      throw error;
    });
    // Its own end must still come, or the others would wait for ever.
    if (!isFirst) await checkpoint.include(intent).catch(() => {});
    let allEnded: Promise<void> | undefined;
    return {
      include: checkpoint.include,
      // What the calls changed together is counted once.
      counts: async () => (isFirst && (await allEnded?.then(checkpoint.counts))) || [],
      end: () => {
        allEnded = new Promise((resolve) => group.waiting.push(resolve));
        if (group.waiting.length === group.members) {
          this.#groups.delete(key);
          for (const report of group.waiting) report();
        }
        return allEnded.then(checkpoint.end);
      },
    };
  }
}
