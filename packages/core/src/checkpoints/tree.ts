import { dirname, resolve } from 'node:path';
import { statOrNothing, uncovered } from './capture.ts';
import { type Entry, type Folders, OUTSIDE, Scan, type ScanOptions, type ScanSetting, TreeTooLarge } from './scan.ts';
import { type Change, type State, sameState } from './state.ts';

/** For this long after a look at every file, events are trusted to tell what the user has changed. */
const EVENTS_TRUSTED_MS = 30_000;

export interface LookOptions {
  /** When the request first changed anything. */
  since?: number;
  full?: boolean;
  /** No call is being recorded, so what is covered may change. */
  mayReview?: boolean;
  /** Without it, they stay what they were. */
  added?: string[];
  signal?: AbortSignal;
}

/** `at` is zero where the file system does not tell: for what is gone. */
export interface TimedChange {
  change: Change;
  at: number;
}

interface Pair {
  path: string;
  old?: Entry;
  now?: Entry;
}

function withThoseAbove(folders: Set<string>): ScanOptions['due'] {
  const above = new Set<string>();
  for (const folder of folders) for (let at = dirname(folder); !above.has(at); at = dirname(at)) above.add(at);
  return { folders, above };
}

/** What a tree held at the last look. Its contents are in the store. */
export class Tree {
  readonly folders: Folders;
  /** The folders whose entries have changed or gone since this was last emptied. */
  readonly unsaved = new Set<string>();
  readonly #setting: ScanSetting;
  /** The last look passed over the folders that had no event. */
  wentByEvents = false;
  /** The watch's clock before the last look, and the folders that it did not watch then. */
  #clock = 0;
  #unwatched: string[] = [];
  #fullLookAt = 0;
  #reviewed: boolean;
  /** Of the folders that have any. */
  readonly #notable = new Map<string, Entry[]>();

  constructor(setting: ScanSetting, folders: Folders) {
    this.#setting = setting;
    this.folders = folders;
    this.#reviewed = !folders.size;
    for (const [folder, entries] of folders) this.#note(folder, entries);
  }

  /** Looks again, and returns what has changed. */
  async scan({ since = 0, full, mayReview, signal, added: wanted }: LookOptions): Promise<TimedChange[]> {
    const review = mayReview && !this.#reviewed;
    const { watch } = this.#setting;
    const isTrusted = watch.isActive && Date.now() - this.#fullLookAt < EVENTS_TRUSTED_MS;
    const byEvents = isTrusted && !full && !review;
    await watch.settle();
    const { clock } = watch;
    const stirred = new Set(watch.stirredSince(this.#clock));
    const due = byEvents ? withThoseAbove(new Set([...stirred, ...this.#unwatched])) : undefined;
    const earlier = this.folders.get(OUTSIDE)?.map(({ name }) => OUTSIDE + name) ?? [];
    const added = wanted ?? earlier;
    const lender = this.folders.size ? undefined : this.#setting.loan.lender(signal);
    const scan = await this.#scan({ stirred, due, review, mayReview, lender, added, signal }, ['none', 'new', 'all']);
    this.#clock = clock;
    this.#unwatched = scan.unwatched;
    this.wentByEvents = byEvents;
    this.#reviewed ||= !!review;
    if (!byEvents) this.#fullLookAt = scan.startedAt;
    const first = !this.folders.size;
    const pairs = first ? [] : this.#differences(scan.updated, added);
    for (const path of earlier) if (!added.includes(path)) this.#forget(`${path}/`);
    for (const [folder, entries] of scan.updated) {
      this.folders.set(folder, entries);
      this.#note(folder, entries);
      this.unsaved.add(folder);
    }
    for (const { path, old, now } of pairs) {
      if (old?.state.kind === 'folder' && now?.state.kind !== 'folder') this.#forget(`${path}/`);
    }

    const knownInodes = new Set(pairs.flatMap(({ old }) => old?.inode ?? []));
    return pairs.map((pair) => ({
      change: this.#changeOf(pair, knownInodes, since),
      at: scan.changeTimes.get(pair.path) ?? 0,
    }));
  }

  /** What is not covered, and each `.git`. */
  notable(): [path: string, entry: Entry][] {
    return [...this.#notable].flatMap(([folder, entries]) =>
      entries.map((entry): [string, Entry] => [folder + entry.name, entry]),
    );
  }

  /** Parents come before what they hold. */
  states(): [path: string, state: State][] {
    return [...this.#entries('')].map(([path, { state }]) => [path, state]);
  }

  /** Most trees are covered whole, and git need not be asked what it ignores. */
  async #scan(
    options: Omit<ScanOptions, 'measure'>,
    [measure = 'all', ...next]: ScanOptions['measure'][],
  ): Promise<Scan> {
    const scan = new Scan(this.#setting, this.folders, { ...options, measure });
    return scan.run().then(
      () => scan,
      (error) => (error instanceof TreeTooLarge && next.length ? this.#scan(options, next) : Promise.reject(error)),
    );
  }

  *#entries(folder: string): Iterable<[path: string, entry: Entry]> {
    for (const entry of this.folders.get(folder) ?? []) {
      yield [folder + entry.name, entry];
      if (entry.state.kind === 'folder') yield* this.#entries(`${folder}${entry.name}/`);
    }
  }

  /** A file that turns up although it was made before `since` was moved in: removing it would destroy the only copy. */
  #changeOf({ path, old, now }: Pair, knownInodes: Set<number>, since: number): Change {
    const change = { path, before: old?.state, after: now?.state };
    const isLarge = now?.state.kind === 'uncovered' && !old && !now.state.rebuildable && !knownInodes.has(now.inode);
    if (!now || (now.state.kind !== 'file' && !isLarge) || now.inode === old?.inode) return change;
    const stats = statOrNothing(resolve(this.#setting.root, path));
    if (!stats) return change;
    if (stats.nlink > 1) return { ...change, relinked: true };
    // On macOS, a copy that keeps its modification time gets that as its time of birth.
    const backdated = process.platform === 'darwin' && stats.birthtimeMs === stats.mtimeMs;
    const movedIn = !old && !knownInodes.has(now.inode) && stats.birthtimeMs > 0 && stats.birthtimeMs < since;
    return movedIn && !backdated ? { path, after: uncovered('it came from a place that undo does not cover') } : change;
  }

  #differences(updated: Folders, added: string[]): Pair[] {
    const pairs: Pair[] = [];
    // Nothing is known of what these held before, so what they hold now is no change. Parents come first.
    const unknown: string[] = [];
    for (const [folder, entries] of updated) {
      if (unknown.some((prefix) => folder.startsWith(prefix))) continue;
      const olds = new Map(this.folders.get(folder)?.map((entry) => [entry.name, entry]));
      const nows = new Map(entries.map((entry) => [entry.name, entry]));
      for (const name of new Set([...olds.keys(), ...nows.keys()])) {
        const [path, old, now] = [folder + name, olds.get(name), nows.get(name)];
        if (sameState(old?.state, now?.state)) continue;
        // A folder that the user has added, or no longer adds, was not made or removed.
        if (folder === OUTSIDE && !(old && added.includes(path))) {
          unknown.push(`${path}/`);
          continue;
        }
        pairs.push({ path, old, now });
        if (old?.state.kind === 'uncovered' && now?.state.kind === 'folder') unknown.push(`${path}/`);
        if (old?.state.kind !== 'folder' || now?.state.kind === 'folder' || now?.state.kind === 'uncovered') continue;
        for (const [inner, entry] of this.#entries(`${path}/`)) pairs.push({ path: inner, old: entry });
      }
    }
    return pairs;
  }

  #note(folder: string, entries: Entry[]): void {
    const notable = entries.filter(({ name, state }) => state.kind === 'uncovered' || name === '.git');
    if (notable.length) this.#notable.set(folder, notable);
    else this.#notable.delete(folder);
  }

  #forget(folder: string): void {
    for (const { name, state } of this.folders.get(folder) ?? []) {
      if (state.kind === 'folder') this.#forget(`${folder}${name}/`);
    }
    this.folders.delete(folder);
    this.#notable.delete(folder);
    this.unsaved.add(folder);
  }
}
