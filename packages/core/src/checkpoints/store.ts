import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import { readTextFile, writeAtomically } from '@tongs/foundation/files';
import { git, tryGit } from '@tongs/foundation/processes';
import { blobHeader, hashBlob } from '../blob-id/index.ts';

/** Up to this many, writing loose objects is quicker than starting git. */
const MAX_LOOSE_WRITES = 64;
const READ_BATCH_BYTES = 32 * 2 ** 20;
/** Compressing more than this holds up the next command for longer than the space is worth. */
const LARGE_BYTES = 2 ** 20;
/** No snapshot takes this long, so a temporary file of this age is a killed process's. */
const ABANDONED_MS = 600_000;
const BLOCK_BYTES = 4096;
const ASIDE = 'aside';
const SETTINGS = ['core.compression=1', 'pack.compression=1', 'core.sharedRepository=0600'];
const IN_STORE = ['--git-dir=.', ...SETTINGS.flatMap((setting) => ['-c', setting])];
const PACK = ['pack-objects', '-q', '--window=0', 'objects/pack/pack'];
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
  /** Fetches the contents that were borrowed from a repository. It never fails. */
  fill = async (): Promise<void> => {};
  /** Until then, that repository's folder of objects. */
  lender: string | undefined;
  /** Bytes added since the size was last noted, before compression. */
  #added = 0;
  readonly #env: NodeJS.ProcessEnv;

  constructor(path: string, env: NodeJS.ProcessEnv) {
    this.path = path;
    this.#env = env;
  }

  /** Returns whether it had to be made. */
  create(): boolean {
    if (hasContent(join(this.path, 'HEAD')) && existsSync(join(this.path, 'objects/pack'))) return false;
    for (const folder of ['objects/pack', 'refs']) mkdirSync(join(this.path, folder), { recursive: true, mode: 0o700 });
    writeAtomically(join(this.path, 'HEAD'), 'ref: refs/heads/main\n');
    return true;
  }

  put(bytes: Buffer, oid = hashBlob(bytes)): void {
    const path = this.#loosePath(oid);
    if (hasContent(path)) return;
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const temporary = join(dirname(path), `tmp_obj_${process.pid}`);
    const options = bytes.length > LARGE_BYTES ? { level: 0, chunkSize: LARGE_BYTES } : { level: 1, chunkSize: 4096 };
    try {
      writeFileSync(temporary, deflateSync(Buffer.concat([blobHeader(bytes), bytes]), options), { mode: 0o600 });
      renameSync(temporary, path);
    } catch (error) {
      rmSync(temporary, { force: true });
      throw error;
    }
    this.#added += bytes.length + BLOCK_BYTES;
  }

  /** `contents` is drawn one by one, so that memory holds a single file. */
  async putAll(contents: Iterable<Buffer>, count: number, signal?: AbortSignal): Promise<void> {
    if (count <= MAX_LOOSE_WRITES) {
      for (const bytes of contents) this.put(bytes);
      return;
    }
    this.#removeLeftovers(Date.now() - ABANDONED_MS);
    const startedAt = Date.now();
    try {
      // A stop ends git's input. Killing git would leave half a pack, which is of no use to the next snapshot.
      await git([...IN_STORE, 'fast-import', '--quiet', '--depth=0'], this.#call(this.#importStream(contents, signal)));
    } catch (error) {
      this.#removeLeftovers(Date.now() + 1, startedAt - 20);
      throw error;
    }
    signal?.throwIfAborted();
  }

  /** Copies from the lender, which is only read. `oids` has one on each line. */
  async copy(oids: string, bytes: number): Promise<void> {
    this.#added += bytes;
    const startedAt = Date.now();
    await git([...IN_STORE, ...PACK], this.#withLender([oids])).catch((error) => {
      this.#removeLeftovers(Date.now() + 1, startedAt - 20);
      throw error;
    });
  }

  /** The sizes of those that the store holds. */
  async sizesOnDisk(oids: string[]): Promise<Map<string, number>> {
    await this.fill();
    return this.#sizes(oids, 'objectsize:disk');
  }

  async #sizes(oids: string[], measure: 'objectsize' | 'objectsize:disk'): Promise<Map<string, number>> {
    const sizes = new Map<string, number>();
    const format = `--batch-check=%(objectname) %(${measure})`;
    for (let rest = [...new Set(oids)]; rest.length; ) {
      const { stdout } = await tryGit([...IN_STORE, 'cat-file', '--buffer', format], this.#withLender([lines(rest)]));
      const answers = stdout.toString().split('\n').slice(0, -1);
      for (const [oid = '', size] of answers.map((line) => line.split(' ')))
        if (size !== 'missing') sizes.set(oid, Number(size));
      // Git gives up at a damaged object.
      rest = rest.slice(answers.length + 1);
    }
    return sizes;
  }

  /** Yields those that the store holds whole. */
  async *read(oids: Iterable<string>): AsyncIterable<[oid: string, bytes: Buffer]> {
    const packed: string[] = [];
    for (const oid of new Set(oids)) {
      const bytes = this.#readLoose(oid);
      if (bytes) yield [oid, bytes];
      else packed.push(oid);
    }
    const waiting = [...(await this.#sizes(packed, 'objectsize'))];
    while (waiting.length) {
      let total = 0;
      const fitting = waiting.findIndex(([, size]) => {
        total += size;
        return total > READ_BATCH_BYTES;
      });
      const batch = waiting.slice(0, fitting < 0 ? waiting.length : fitting + 1);
      const input = [lines(batch.map(([oid]) => oid))];
      const { stdout } = await tryGit([...IN_STORE, 'cat-file', '--buffer', '--batch'], this.#withLender(input));
      let [position, answered] = [0, 0];
      for (const [oid, size] of batch) {
        const start = stdout.indexOf('\n', position) + 1;
        const bytes = stdout.subarray(start, start + size);
        position = start + size + 1;
        answered++;
        if (hashBlob(bytes) !== oid) break;
        yield [oid, bytes];
      }
      waiting.splice(0, answered);
    }
  }

  async load(oids: Iterable<string>): Promise<Map<string, Buffer>> {
    const contents = new Map<string, Buffer>();
    for await (const [oid, bytes] of this.read(oids)) contents.set(oid, bytes);
    return contents;
  }

  holdsLoose(oid: string): boolean {
    return hasContent(this.#loosePath(oid));
  }

  /** Whether one content takes so much space that it is worth removing by itself. */
  isLarge(oid: string): boolean {
    return (statSync(this.#loosePath(oid), { throwIfNoEntry: false })?.size ?? 0) > LARGE_BYTES;
  }

  remove(oid: string): void {
    rmSync(this.#loosePath(oid), { force: true });
  }

  /** Where a file that is too large to be an object waits for a redo. */
  asidePath(version: string): string {
    return join(this.path, 'objects', ASIDE, version.replaceAll(' ', '-'));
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

  /** Packs these objects and removes all others, and the files set aside but `asides`. Nobody else may be writing. */
  async keepOnly(oids: string[], asides: string[]): Promise<void> {
    const old = this.#files().filter((path) => !asides.includes(path));
    const pack = await git([...IN_STORE, ...PACK], this.#call([lines(oids)])).finally(() =>
      this.#removeLeftovers(Date.now() + 1),
    );
    for (const path of old) if (!path.includes(pack.toString().trim())) rmSync(path, { force: true });
    for (const folder of this.#folders()) if (/\/\w\w$/.test(folder)) rmSync(folder, { recursive: true });
  }

  #loosePath(oid: string): string {
    return `${this.path}/objects/${oid.slice(0, 2)}/${oid.slice(2)}`;
  }

  /** A damaged one is removed, so that the same content can be stored anew. */
  #readLoose(oid: string): Buffer | undefined {
    if (!existsSync(this.#loosePath(oid))) return undefined;
    const compressed = readFileSync(this.#loosePath(oid));
    try {
      const object = inflateSync(compressed);
      const bytes = object.subarray(object.indexOf(0) + 1);
      if (hashBlob(bytes) === oid) return bytes;
    } catch {
      // It is cut short, or not what was written.
    }
    this.remove(oid);
    return undefined;
  }

  /** Removes what a git that failed has left, of the files made in this span of time. */
  #removeLeftovers(before: number, after = 0): void {
    for (const folder of [this.path, join(this.path, 'objects/pack')]) {
      for (const name of readdirSync(folder).filter((each) => /^(tmp_|fast_import_crash)/.test(each))) {
        const madeAt = statSync(join(folder, name), { throwIfNoEntry: false })?.ctimeMs ?? 0;
        if (madeAt > after && madeAt < before) rmSync(join(folder, name), { force: true });
      }
    }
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

  #withLender(input: string[]) {
    const variables = this.lender ? { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(this.lender) } : {};
    return { ...this.#call(input), variables };
  }

  #call(input: Iterable<string | Buffer>) {
    return { cwd: this.path, env: { PATH: this.#env.PATH, GIT_CONFIG_NOSYSTEM: '1', ...KEEP_HEAP }, input };
  }
}

const lines = (oids: string[]): string => oids.map((oid) => `${oid}\n`).join('');
