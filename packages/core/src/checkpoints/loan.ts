// A large repository's first snapshot takes the ids of unchanged files from git's index, and has git copy them later.
import { readFileSync, rmSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '@tongs/foundation/files';
import { pathFrom, repositoryAround } from '@tongs/foundation/paths';
import { git } from '@tongs/foundation/processes';
import { hashBlob } from '../blob-id/index.ts';
import { statOrNothing, TICK_MS } from './capture.ts';
import { plainEntries } from './git-index.ts';
import type { BlobStore } from './store.ts';

/** About 3,000 files. Fewer are read before the model has answered. */
const LARGE_INDEX_BYTES = 250_000;
/** Any other conversion changes a file's size. */
const FILTERED = ['ls-files', '-z', ':(exclude,attr:!filter !working-tree-encoding)'];
/** A partial clone must not fetch what it lacks. */
const SIZES = [
  '-c',
  'protocol.allow=never',
  '--no-replace-objects',
  'cat-file',
  '--buffer',
  '--batch-check=%(objectsize)',
];

/** The id of a file's exact bytes, if git holds them. */
export type Lender = (path: string, now: { inode: number; size: number; changedAt: number }) => string | undefined;

export class Loan {
  readonly #root: string;
  readonly #store: BlobStore;
  readonly #env: NodeJS.ProcessEnv;
  /** Lists what is owed, so that the next tongs copies it should this one be killed. */
  readonly #note: string;
  #failed = false;

  constructor(root: string, store: BlobStore, env: NodeJS.ProcessEnv) {
    this.#root = root;
    this.#store = store;
    this.#env = env;
    this.#note = join(store.path, `owed-${hashBlob(Buffer.from(root))}`);
  }

  /** Nothing if it is not worth it, or git cannot tell. */
  lender(signal?: AbortSignal): Promise<Lender | undefined> | undefined {
    const repository = repositoryAround(this.#root);
    if (repository?.top !== this.#root || this.#failed) return undefined;
    const path = join(repository.own, 'index');
    const index = statOrNothing(path);
    return index && index.size >= LARGE_INDEX_BYTES ? this.#ask(path, index, signal).catch(() => undefined) : undefined;
  }

  async #ask(indexPath: string, index: Stats, signal?: AbortSignal): Promise<Lender> {
    const call = { cwd: this.#root, env: this.#env, signal };
    const entries = plainEntries(readFileSync(indexPath));
    const input = `${Array.from(entries.values(), ({ oid }) => oid).join('\n')}\n`;
    const [listed, filtered] = await Promise.all([git(SIZES, { ...call, input }), git(FILTERED, call)]);
    const sizes = `${listed}`.split('\n');
    let line = 0;
    for (const [path, { size }] of entries) if (`${size}` !== sizes[line++]) entries.delete(path);
    for (const path of pathFrom(filtered).split('\0')) entries.delete(path);
    return (path, { changedAt, inode, size }) => {
      const entry = entries.get(path);
      const isSame =
        entry?.size === size && entry.inode === inode % 2 ** 32 && Math.abs(changedAt - entry.changedAt) < 0.001;
      // Within the tick in which git looked, or with times in whole seconds, a second change would not show.
      return isSame && changedAt % 1000 && changedAt < index.mtimeMs - TICK_MS ? entry.oid : undefined;
    };
  }

  take(oids: string[], bytes: number): void {
    if (!oids.length) return;
    writeAtomically(this.#note, `${oids.join('\n')}\n`);
    this.#copy(bytes);
  }

  /** Copies what is still owed. Returns false if that cannot be done, so that the files have to be read after all. */
  async resume(): Promise<boolean> {
    if (this.#store.lender || !statOrNothing(this.#note)) return true;
    this.#copy(0);
    await this.#store.fill();
    rmSync(this.#note, { force: true });
    return !this.#failed;
  }

  #copy(bytes: number): void {
    this.#store.lender = join(repositoryAround(this.#root)?.shared ?? '', 'objects');
    const copy = async (): Promise<void> => {
      await this.#store.copy(readFileSync(this.#note, 'latin1'), bytes);
      rmSync(this.#note, { force: true });
    };
    let copied: Promise<void> | undefined;
    this.#store.fill = () => {
      copied ??= copy().then(
        () => this.#end(false),
        () => this.#end(true),
      );
      return copied;
    };
  }

  #end(failed: boolean): void {
    this.#store.lender = undefined;
    this.#failed = failed;
  }
}
