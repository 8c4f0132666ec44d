// A large repository's first snapshot takes the ids of unchanged files from git's index, and has git copy them later.
import { readFileSync, rmSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '@tongs/foundation/files';
import { repositoryAround } from '@tongs/foundation/paths';
import { git } from '@tongs/foundation/processes';
import { hashBlob } from '../blob-id/index.ts';
import { statOrNothing } from './capture.ts';
import type { BlobStore } from './store.ts';

/** About 3,000 files. Fewer are read before the model has answered. */
const LARGE_INDEX_BYTES = 250_000;
/** Any other conversion changes a file's size. */
const UNFILTERED = ':(attr:!filter !working-tree-encoding)';
const ENTRY = /^100\d+ (\w{40}) 0\t([^\0]*)\0 +ctime: (\d+):(\d+)\n.*\n.*ino: (\d+)\n.*\n +size: (\d+)\tflags: 0$/gm;
const TICK_MS = 20;

/** The id of a file's exact bytes, if git holds them. */
export type Lender = (path: string, now: { inode: number; size: number; changedAt: number }) => string | undefined;

export class Loan {
  readonly #root: string;
  readonly #store: BlobStore;
  readonly #env: NodeJS.ProcessEnv;
  /** Lists what is owed, so that the next tongs copies it should this one be killed. */
  readonly #note: string;
  #copying = false;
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
    const index = repository?.top === this.#root ? statOrNothing(join(repository.own, 'index')) : undefined;
    if (!index || index.size < LARGE_INDEX_BYTES || this.#failed) return undefined;
    return this.#ask(index, signal);
  }

  async #ask(index: Stats, signal?: AbortSignal): Promise<Lender | undefined> {
    const call = { cwd: this.#root, env: this.#env, signal };
    try {
      const listing = `${await git(['ls-files', '--stage', '--debug', '-z', UNFILTERED], call)}`;
      const entries = Array.from(listing.matchAll(ENTRY), ([, oid, path, seconds, nanos, inode, size]) => {
        const changedAt = Number(seconds) * 1000 + Number(nanos) / 1e6;
        return { oid, path, changedAt, inode: Number(inode), size: Number(size) };
      });
      const input = `${entries.map(({ oid }) => oid).join('\n')}\n`;
      // A partial clone must not fetch what it lacks.
      const check = [
        '-c',
        'protocol.allow=never',
        '--no-replace-objects',
        'cat-file',
        '--buffer',
        '--batch-check=%(objectsize)',
      ];
      const sizes = `${await git(check, { ...call, input })}`.split('\n');
      const byPath = new Map(entries.filter(({ size }, i) => `${size}` === sizes[i]).map((each) => [each.path, each]));
      return (path, { changedAt, inode, size }) => {
        const entry = byPath.get(path);
        const isSame =
          entry?.size === size && entry.inode === inode % 2 ** 32 && Math.abs(changedAt - entry.changedAt) < 0.001;
        // Within the tick in which git looked, or with times in whole seconds, a second change would not show.
        return isSame && changedAt % 1000 && changedAt < index.mtimeMs - TICK_MS ? entry.oid : undefined;
      };
    } catch {
      return undefined;
    }
  }

  take(oids: string[], bytes: number): void {
    if (!oids.length) return;
    writeAtomically(this.#note, `${oids.join('\n')}\n`);
    this.#copy(bytes);
  }

  /** Copies what is still owed. Returns false if that cannot be done, so that the files have to be read after all. */
  async resume(): Promise<boolean> {
    if (this.#copying || !statOrNothing(this.#note)) return true;
    this.#copy(0);
    await this.#store.fill();
    rmSync(this.#note, { force: true });
    return !this.#failed;
  }

  #copy(bytes: number): void {
    this.#copying = true;
    const copy = async (): Promise<void> => {
      const objects = join(repositoryAround(this.#root)?.shared ?? '', 'objects');
      await this.#store.copyFrom(objects, readFileSync(this.#note, 'latin1'), bytes);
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
    this.#copying = false;
    this.#failed = failed;
  }
}
