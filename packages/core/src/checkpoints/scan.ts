import { readdirSync, type Stats } from 'node:fs';
import { setImmediate as breathe } from 'node:timers/promises';
import { codeOf } from '@tongs/foundation';
import { canList } from '@tongs/foundation/paths';
import { capture, MAX_FILE_BYTES, statOrNothing, uncovered } from './capture.ts';
import type { IgnoreRules } from './ignore.ts';
import type { State } from './state.ts';
import type { BlobStore } from './store.ts';

const MAX_ENTRIES = 150_000;
const SMALL_FILE_BYTES = 2 ** 20;
const ENTRIES_PER_BREATH = 1000;
const IGNORED = 'it is an ignored folder';
const NO_ROOM = 'the checkpoint store had no room for it';

/** One name in a folder. While inode, size and change time stay the same, so does the state. */
export interface Entry {
  name: string;
  inode: number;
  size: number;
  /** Zero when the entry has to be looked at again in any case. */
  changedAt: number;
  state: State;
}

/** The entries of each covered folder, by its path within the tree: empty for the root, else with a final slash. */
export type Folders = Map<string, Entry[]>;

export interface ScanSetting {
  root: string;
  /** tongs's own data, should it lie inside the tree. */
  home: string;
  store: BlobStore;
  rules: IgnoreRules;
  /** The most that one scan may add to the store. */
  maxBytes: number;
}

export class TreeTooLarge extends Error {}

export const isIgnored = (state: State): boolean => state.kind === 'uncovered' && state.why === IGNORED;

interface Found {
  path: string;
  entry: Entry;
  stats: Stats;
}

/**
 * One walk over a tree. It reads only what has changed since `known`, which it leaves as it is. Only new folders
 * are put to the ignore rules, so a command that changes the rules never seems to create or delete files.
 */
export class Scan {
  /** The folders in which something is different. */
  readonly updated: Folders = new Map();
  /** When each file or link that was read had last been changed. */
  readonly changeTimes = new Map<string, number>();
  readonly #setting: ScanSetting;
  readonly #known: Folders;
  readonly #startedAt = Date.now();
  readonly #unread: Found[] = [];
  readonly #newFolders: Found[] = [];
  readonly #toVisit = [{ folder: '', sameNames: false }];
  #bytesRead = 0;

  constructor(setting: ScanSetting, known: Folders) {
    this.#setting = setting;
    this.#known = known;
  }

  /** Walks all that it may, then asks git about the new folders at once, so that no ignored one is ever entered. */
  async run(signal?: AbortSignal): Promise<void> {
    let count = 0;
    let nextBreath = ENTRIES_PER_BREATH;
    while (this.#toVisit.length) {
      for (const { folder, sameNames } of this.#toVisit) {
        count += this.#visit(folder, sameNames);
        if (count > MAX_ENTRIES) throw new TreeTooLarge('it holds more than 150,000 files');
        if (count < nextBreath) continue;
        nextBreath = count + ENTRIES_PER_BREATH;
        await breathe();
        signal?.throwIfAborted();
      }
      this.#toVisit.length = 0;
      // A command's files are read before any wait for git. A first scan reads nothing until the size is known.
      if (this.#known.size) await this.#storeContents(signal);
      await this.#judgeNewFolders(signal);
    }
    await this.#storeContents(signal);
  }

  #visit(folder: string, sameNames: boolean): number {
    const known = this.#known.get(folder);
    const base = `${this.#setting.root}/${folder}`;
    const entries: Entry[] = [];
    let differs = false;
    const look = (name: string, old: Entry | undefined): void => {
      const entry = this.#refresh(base, folder, name, old);
      if (entry) entries.push(entry);
      differs ||= entry !== old;
    };
    if (sameNames && known) for (const old of known) look(old.name, old);
    else {
      const byName = new Map(known?.map((entry) => [entry.name, entry]));
      for (const name of namesIn(base)) look(name, byName.get(name));
    }
    if (differs || entries.length !== known?.length) this.updated.set(folder, entries);
    return entries.length;
  }

  #refresh(base: string, folder: string, name: string, old: Entry | undefined): Entry | undefined {
    const stats = statOrNothing(base + name);
    // Node cannot address a name that is not UTF-8: it lists it with replacement characters.
    if (!stats) return name.includes('\uFFFD') ? opaque(name, 'its name is not UTF-8', old) : undefined;
    if (old?.changedAt === stats.ctimeMs && old.inode === stats.ino && old.size === stats.size) {
      if (old.state.kind === 'folder') this.#toVisit.push({ folder: `${folder}${name}/`, sameNames: true });
      return old;
    }

    // File times move in ticks, so a second change within the same tick would not show.
    const tick = stats.ctimeMs % 1000 ? 20 : 2000;
    const changedAt = stats.ctimeMs > this.#startedAt - tick ? 0 : stats.ctimeMs;
    const entry: Entry = { name, inode: stats.ino, size: stats.size, changedAt, state: uncovered(NO_ROOM, stats) };
    const found = { path: folder + name, entry, stats };
    if (stats.isSymbolicLink()) this.changeTimes.set(found.path, stats.ctimeMs);
    if (stats.isFile() && stats.size <= MAX_FILE_BYTES) this.#unread.push(found);
    else if (!stats.isDirectory()) entry.state = capture(base + name, stats).state;
    else if (name === '.git') return opaque(name, "it is a repository's own data", old, stats);
    else if (base + name === this.#setting.home) return opaque(name, "it is tongs's own data", old);
    else if (old && (old.state.kind === 'folder' || isIgnored(old.state))) this.#enter(found, isIgnored(old.state));
    else this.#newFolders.push(found);
    return entry;
  }

  async #judgeNewFolders(signal?: AbortSignal): Promise<void> {
    const { root, rules } = this.#setting;
    const folders = this.#newFolders.splice(0);
    const ignored = await rules.ignored(
      folders.map(({ path }) => `${root}/${path}`),
      signal,
    );
    for (const found of folders) this.#enter(found, ignored.has(`${root}/${found.path}`));
  }

  #enter({ path, entry, stats }: Found, ignored: boolean): void {
    const absolute = `${this.#setting.root}/${path}`;
    if (ignored) entry.state = uncovered(IGNORED, stats);
    else if (!canList(absolute)) entry.state = uncovered('it could not be read', stats);
    else {
      entry.state = capture(absolute, stats).state;
      this.#toVisit.push({ folder: `${path}/`, sameNames: false });
    }
  }

  /** Where there is not room for all, the large files go without. */
  async #storeContents(signal?: AbortSignal): Promise<void> {
    const { root, store, maxBytes } = this.#setting;
    const unread = this.#unread.splice(0);
    const totalWith = (files: Found[]): number => files.reduce((sum, { stats }) => sum + stats.size, this.#bytesRead);
    const files = totalWith(unread) <= maxBytes ? unread : unread.filter(({ stats }) => stats.size < SMALL_FILE_BYTES);
    this.#bytesRead = totalWith(files);
    if (this.#bytesRead > maxBytes)
      throw new TreeTooLarge(`its files take more than ${(maxBytes / 2 ** 20).toFixed(1)} MB`);
    const changeTimes = this.#known.size ? this.changeTimes : undefined;
    function* contents(): Iterable<Buffer> {
      for (const { path, entry, stats } of files) {
        const { state, bytes } = capture(`${root}/${path}`, stats);
        entry.state = state;
        changeTimes?.set(path, statOrNothing(`${root}/${path}`)?.ctimeMs ?? 0);
        if (bytes) yield bytes;
      }
    }
    await store.putAll(contents(), files.length, signal);
  }
}

/** An entry that counts as unchanged for as long as it exists. */
function opaque(name: string, why: string, old: Entry | undefined, stats?: Stats): Entry {
  const version = stats && `${stats.ino} ${stats.birthtimeMs}`;
  const same = old?.state.kind === 'uncovered' && old.state.why === why;
  return same ? old : { name, inode: 0, size: 0, changedAt: 0, state: { kind: 'uncovered', why, version } };
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return [];
    throw error;
  }
}
