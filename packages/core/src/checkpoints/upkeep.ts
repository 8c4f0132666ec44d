import type { Ledger, RequestKey } from './ledger.ts';
import type { RecorderSetting } from './recorder.ts';
import type { BlobStore } from './store.ts';
import type { Turn } from './turns.ts';

const DEFAULT_CAP_MEGABYTES = 2000;

/** Decides when the store is made smaller. */
export class Upkeep {
  readonly cap: number;
  readonly #setting: RecorderSetting;
  readonly #store: BlobStore;
  readonly #ledger: Ledger;
  readonly #key: string;
  readonly #superseded = new Set<string>();
  /** The request that alone overfills the store, so that pruning again would free nothing. */
  #overfilledBy: number | undefined;

  constructor(setting: RecorderSetting, store: BlobStore, ledger: Ledger, key: string) {
    this.cap = (setting.settings.undoStoreMegabytes ?? DEFAULT_CAP_MEGABYTES) * 2 ** 20;
    this.#setting = setting;
    this.#store = store;
    this.#ledger = ledger;
    this.#key = key;
  }

  /** These contents were neither the first nor the last that a file had in its request. */
  noteSuperseded(oids: string[]): void {
    for (const oid of oids) if (this.#store.isLarge(oid)) this.#superseded.add(oid);
  }

  async pruneIfDue(turn: Turn, request?: RequestKey): Promise<void> {
    if (this.#superseded.size) {
      const { removeUnneeded } = await import('./prune.ts');
      const remove = async () => removeUnneeded(this.#store, this.#setting.database, this.#superseded);
      if (await turn.alone(remove)) this.#superseded.clear();
    }
    const isFutile = this.#overfilledBy !== undefined && (!request || request.requestId === this.#overfilledBy);
    if (!isFutile && this.#store.isNear(this.cap)) await this.prune(turn);
  }

  /** Returns whether it ran, which it does only while no other tongs is changing files. */
  async prune(turn: Turn, first?: () => void): Promise<boolean> {
    const { database, warn } = this.#setting;
    const { prune } = await import('./prune.ts');
    return turn.alone(async () => {
      first?.();
      this.#overfilledBy = await prune(this.#store, database, this.#ledger, this.#key, this.cap);
      if (this.#overfilledBy === undefined) return;
      warn(
        `The last request's changes overfill the undo store of ${this.cap / 2 ** 20} MB. They can be undone until another request changes files. Raise the setting undoStoreMegabytes to keep them longer.`,
      );
    });
  }
}
