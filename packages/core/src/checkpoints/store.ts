import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { readTextFile, writeAtomically } from '@tongs/foundation/files';
import { git } from '@tongs/foundation/processes';
import { blobHeader, hashBlob } from '../blob-id/index.ts';

/** Up to this many, writing loose objects is quicker than starting git. */
const MAX_LOOSE_WRITES = 64;
const READ_BATCH_BYTES = 32 * 2 ** 20;
const BLOCK_BYTES = 4096;
const FAST = ['-c', 'core.compression=1', '-c', 'pack.compression=1'];
/** Git frees zlib's buffers after each blob. Without room to spare, glibc returns them to the kernel every time. */
const KEEP_HEAP = { MALLOC_TOP_PAD_: `${4 * 2 ** 20}` };

/** A crash can leave a file that was created and never filled. */
const hasContent = (path: string): boolean => Boolean(statSync(path, { throwIfNoEntry: false })?.size);

/**
 * File contents, in a bare git repository of tongs's own. They go in and out as raw blobs,
 * so no attribute, filter or line-end setting can touch them.
 */
export class BlobStore {
  readonly path: string;
  /** Bytes added since the size was last noted, before compression. */
  #added = 0;
  readonly #env: NodeJS.ProcessEnv;

  constructor(path: string, env: NodeJS.ProcessEnv) {
    this.path = path;
    this.#env = env;
  }

  /** Returns whether it had to be made. */
  create(): boolean {
    if (hasContent(join(this.path, 'HEAD'))) return false;
    for (const folder of ['objects/pack', 'refs']) mkdirSync(join(this.path, folder), { recursive: true, mode: 0o700 });
    writeAtomically(join(this.path, 'HEAD'), 'ref: refs/heads/main\n');
    return true;
  }

  put(bytes: Buffer): void {
    const oid = hashBlob(bytes);
    const path = join(this.path, 'objects', oid.slice(0, 2), oid.slice(2));
    if (hasContent(path)) return;
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const temporary = join(dirname(path), `tmp_obj_${process.pid}`);
    const object = deflateSync(Buffer.concat([blobHeader(bytes), bytes]), { level: 1, chunkSize: 4096 });
    writeFileSync(temporary, object, { mode: 0o600 });
    renameSync(temporary, path);
    this.#added += bytes.length + BLOCK_BYTES;
  }

  /** `contents` is drawn one by one, so that memory holds a single file. */
  async putAll(contents: Iterable<Buffer>, count: number, signal?: AbortSignal): Promise<void> {
    if (count > MAX_LOOSE_WRITES) {
      // A stop ends git's input. Killing git would leave half a pack, which is of no use to the next snapshot.
      await this.#git([...FAST, 'fast-import', '--quiet', '--depth=0'], this.#importStream(contents, signal));
      signal?.throwIfAborted();
    } else for (const bytes of contents) this.put(bytes);
  }

  /** The sizes of those that the store holds. */
  async sizes(oids: Iterable<string>, measure: 'objectsize' | 'objectsize:disk'): Promise<Map<string, number>> {
    const wanted = [...new Set(oids)];
    if (!wanted.length) return new Map();
    const output = await this.#git(
      ['cat-file', '--buffer', `--batch-check=%(objectname) %(${measure})`],
      [lines(wanted)],
    );
    return new Map([...output.toString().matchAll(/^(\w+) (\d+)$/gm)].map(([, oid, size]) => [`${oid}`, Number(size)]));
  }

  /** Yields those that the store holds. */
  async *read(oids: Iterable<string>): AsyncIterable<[oid: string, bytes: Buffer]> {
    const waiting = [...(await this.sizes(oids, 'objectsize'))];
    while (waiting.length) {
      let total = 0;
      const fitting = waiting.findIndex(([, size]) => {
        total += size;
        return total > READ_BATCH_BYTES;
      });
      const batch = waiting.splice(0, fitting < 0 ? waiting.length : fitting + 1);
      const output = await this.#git(['cat-file', '--buffer', '--batch'], [lines(batch.map(([oid]) => oid))]);
      let position = 0;
      for (const [oid, size] of batch) {
        const start = output.indexOf('\n', position) + 1;
        position = start + size + 1;
        yield [oid, output.subarray(start, start + size)];
      }
    }
  }

  async load(oids: Iterable<string>): Promise<Map<string, Buffer>> {
    const contents = new Map<string, Buffer>();
    for await (const [oid, bytes] of this.read(oids)) contents.set(oid, bytes);
    return contents;
  }

  /** Walking the store is slow, so a file keeps an upper bound of its size, and only a high one is checked. */
  isNear(cap: number): boolean {
    if (!this.#added) return false;
    const path = join(this.path, 'size');
    const limit = cap * 0.9;
    const bound = Number(readTextFile(path) || Number.POSITIVE_INFINITY) + this.#added;
    const size = bound <= limit ? bound : this.#diskUsage();
    // It is written over in place: truncating it would make some file systems flush.
    writeFileSync(path, `${size}`.padStart(16), { mode: 0o600, flag: existsSync(path) ? 'r+' : 'w' });
    this.#added = 0;
    return size > limit;
  }

  /** Packs these objects and removes all others. Nobody else may be writing. */
  async keepOnly(oids: string[]): Promise<void> {
    const old = this.#files();
    const pack = await this.#git([...FAST, 'pack-objects', '-q', '--window=0', 'objects/pack/pack'], [lines(oids)]);
    for (const path of old) if (!path.includes(pack.toString().trim())) rmSync(path, { force: true });
    for (const folder of this.#folders()) if (!folder.endsWith('pack')) rmSync(folder, { recursive: true });
  }

  #diskUsage(): number {
    return this.#files().reduce((sum, path) => sum + 512 * (statSync(path, { throwIfNoEntry: false })?.blocks ?? 0), 0);
  }

  #folders(): string[] {
    return readdirSync(join(this.path, 'objects')).map((name) => join(this.path, 'objects', name));
  }

  #files(): string[] {
    return this.#folders().flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)));
  }

  *#importStream(contents: Iterable<Buffer>, signal?: AbortSignal): Iterable<Buffer> {
    let batch: Buffer[] = [];
    let size = 0;
    for (const bytes of contents) {
      if (signal?.aborted) break;
      batch.push(Buffer.from(`blob\ndata ${bytes.length}\n`), bytes);
      this.#added += bytes.length + BLOCK_BYTES;
      size += bytes.length + 16;
      if (size < 65_536) continue;
      yield Buffer.concat(batch);
      batch = [];
      size = 0;
    }
    yield Buffer.concat(batch);
  }

  #git(args: string[], input: Iterable<string | Buffer>): Promise<Buffer> {
    const env = { PATH: this.#env.PATH, GIT_CONFIG_NOSYSTEM: '1', ...KEEP_HEAP };
    return git(['--git-dir=.', '-c', 'core.sharedRepository=0600', ...args], { cwd: this.path, env, input });
  }
}

const lines = (oids: string[]): string => oids.map((oid) => `${oid}\n`).join('');
