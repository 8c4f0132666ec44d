import type { Stats } from 'node:fs';
import { setImmediate as breathe } from 'node:timers/promises';
import { codeOf } from '@tongs/foundation';
import { canList, namesIn, type Rebuildable, rebuildableKind, UnlockedFolders } from '@tongs/foundation/paths';
import { capture, captureFile, fileState, MAX_FILE_BYTES, statOrNothing, TICK_MS, uncovered } from './capture.ts';
import { type Room, takeRoom, WHY_REBUILDABLE } from './coverage.ts';
import type { IgnoreRules } from './ignore.ts';
import type { Lender, Loan } from './loan.ts';
import { isDotGit, type State } from './state.ts';
import type { BlobStore } from './store.ts';
import type { FolderWatch } from './watch.ts';

const MAX_ENTRIES = 150_000;
const MAX_IGNORED_ENTRIES = 30_000;
/** Below this many, a look at every file costs less than watching their folders. */
const WATCHED_ENTRIES = 1000;
const SMALL_FILE_BYTES = 2 ** 20;
/** Git works for the first look meanwhile, and stalls unless it is fed often. */
const ENTRIES_PER_BREATH = 100;
const TOO_LARGE = 'it is too large to keep a copy of';
const NO_ROOM = 'the checkpoint store had no room for it';

/** One name in a folder. While inode, size and change time stay the same, so does the state. */
export interface Entry {
  name: string;
  inode: number;
  size: number;
  /** Zero when the entry has to be looked at again in any case. */
  changedAt: number;
  /** Of a folder that is left out: its inode and time of birth, by which it is known under any name. */
  identity?: string;
  state: State;
}

/** Stands for a folder that holds what is added. Their paths are thus absolute. */
export const OUTSIDE = '/';

/** The entries of each covered folder, by its path within the tree: empty for the root, else with a final slash. */
export type Folders = Map<string, Entry[]>;

export interface ScanSetting {
  root: string;
  /** tongs's own data, should it lie inside the tree. */
  home: string;
  store: BlobStore;
  rules: IgnoreRules;
  watch: FolderWatch;
  loan: Loan;
  /** The most that one scan may add to the store. */
  maxBytes: number;
}

export interface ScanOptions {
  /** The folders that have had an event since the last scan. */
  stirred: Set<string>;
  /** If given, only these `folders` and new ones are looked at. The way to them leads through those `above`. */
  due?: { folders: Set<string>; above: Set<string> };
  /** Judges the folders that were left out anew. */
  review?: boolean;
  /** No call is being recorded. */
  mayReview?: boolean;
  /** Which ignored folders are measured first. With none, it gives up as soon as that could matter. */
  measure: 'none' | 'new' | 'all';
  /** What counts as part of the tree, although it lies outside, or in a folder that is left out. */
  added: string[];
  onlyAdded?: boolean;
  lender?: Promise<Lender | undefined>;
  signal?: AbortSignal;
}

export class TreeTooLarge extends Error {}

interface Found {
  path: string;
  entry: Entry;
  stats: Stats;
}

/** It holds no `Stats`, since thousands of those take long to collect. */
interface Unread {
  path: string;
  entry: Entry;
  mode: number;
}

/** One walk over a tree. It reads only what has changed since `known`, which it leaves as it is. */
export class Scan {
  /** The folders in which something is different. */
  readonly updated: Folders = new Map();
  /** When each file or link that was read had last been changed, and each folder made. */
  readonly changeTimes = new Map<string, number>();
  /** The folders whose next change no event will tell of. */
  readonly unwatched = new Set<string>();
  readonly startedAt = Date.now();
  readonly #setting: ScanSetting;
  readonly #known: Folders;
  readonly #options: ScanOptions;
  readonly #unread: Unread[] = [];
  readonly #unjudged: (Found & { kind?: Rebuildable })[] = [];
  readonly #toVisit: { folder: string; sameNames?: boolean; device?: number }[] = [];
  /** What is left for ignored folders. */
  readonly #room: Room;
  readonly #fitting: string[] = [];
  readonly #unlocked = new UnlockedFolders();
  #leftOut: Map<string, State> | undefined;
  #count = 0;
  #newCount = 0;
  #bytesRead = 0;

  constructor(setting: ScanSetting, known: Folders, options: ScanOptions) {
    this.#setting = setting;
    this.#known = known;
    this.#options = options;
    if (!options.onlyAdded) this.#toVisit.push({ folder: '' });
    if (options.added.length || known.get(OUTSIDE)?.length) this.#toVisit.push({ folder: OUTSIDE });
    this.#room = { entries: MAX_IGNORED_ENTRIES, bytes: setting.maxBytes / 2 };
  }

  run(): Promise<void> {
    const top = this.#options.mayReview ? undefined : statOrNothing(this.#setting.root);
    if (top) this.#unlocked.open(this.#setting.root, top);
    return this.#walk().finally(() => this.#unlocked.lockAgain());
  }

  /** Walks all that it may, then asks git about the folders in doubt at once. */
  async #walk(): Promise<void> {
    const { signal, measure } = this.#options;
    let nextBreath = ENTRIES_PER_BREATH;
    while (this.#toVisit.length) {
      for (const { folder, sameNames, device } of this.#toVisit) {
        this.#visit(folder, sameNames, device);
        if (this.#count > MAX_ENTRIES) throw new TreeTooLarge('it holds more than 150,000 files');
        if (measure === 'none' && this.#newCount > MAX_IGNORED_ENTRIES) throw new TreeTooLarge();
        if (this.#count < nextBreath) continue;
        nextBreath = this.#count + ENTRIES_PER_BREATH;
        await breathe();
        signal?.throwIfAborted();
      }
      this.#toVisit.length = 0;
      // A command's files are read before any wait for git. A first scan reads nothing until the size is known.
      if (this.#known.size) await this.#storeContents();
      if (this.#unjudged.length) await this.#judgeFolders();
    }
    await this.#storeContents();
  }

  readonly #at = (path: string): string => (path.startsWith(OUTSIDE) ? path : `${this.#setting.root}/${path}`);

  #visit(folder: string, sameNames = false, device?: number): void {
    const { watch } = this.#setting;
    const { stirred, due, lender } = this.#options;
    const known = this.#known.get(folder);
    const base = this.#at(folder);
    const absolute = base.slice(0, -1);
    const wasWatched = watch.watches(absolute);
    if (known && wasWatched && due && !due.folders.has(absolute)) {
      for (const { name, state } of due.above.has(absolute) ? known : [])
        if (state.kind === 'folder') this.#toVisit.push({ folder: `${folder}${name}/` });
      return;
    }
    if (absolute && (watch.isActive || lender || this.#count > WATCHED_ENTRIES)) watch.add(absolute, device);
    const isWatched = watch.watches(absolute);
    if (!isWatched) this.unwatched.add(absolute);
    const isQuiet = isWatched === wasWatched && !stirred.has(absolute);

    const entries: Entry[] = [];
    let differs = false;
    const look = (name: string, old: Entry | undefined): void => {
      const entry = this.#refresh(base, folder, name, old);
      if (entry) entries.push(entry);
      if (!old) this.#newCount++;
      differs ||= entry !== old;
    };
    if (sameNames && isQuiet && known) for (const old of known) look(old.name, old);
    else {
      const byName = new Map(known?.map((entry) => [entry.name, entry]));
      const names = folder === OUTSIDE ? this.#options.added.map((path) => path.slice(1)) : namesLeftIn(base);
      for (const name of names) look(name, byName.get(name));
    }
    if (differs || entries.length !== known?.length) this.updated.set(folder, entries);
    this.#count += entries.length;
  }

  #refresh(base: string, folder: string, name: string, old: Entry | undefined): Entry | undefined {
    const stats = statOrNothing(base + name);
    if (!stats) return undefined;
    if (stats.nlink > 1 && stats.isFile()) this.unwatched.add(base.slice(0, -1));
    const isSame = old?.changedAt === stats.ctimeMs && old.inode === stats.ino && old.size === stats.size;
    if (isSame && !(stats.isDirectory() && this.#isDue(old))) {
      if (old.state.kind === 'folder')
        this.#toVisit.push({ folder: `${folder}${name}/`, sameNames: true, device: stats.dev });
      return old;
    }

    const tick = stats.ctimeMs % 1000 ? TICK_MS : 2000;
    const changedAt = stats.ctimeMs > this.startedAt - tick ? 0 : stats.ctimeMs;
    const entry: Entry = { name, inode: stats.ino, size: stats.size, changedAt, state: UNREAD };
    const found = { path: folder + name, entry, stats };
    if (this.#known.size) this.changeTimes.set(found.path, stats.isDirectory() ? stats.birthtimeMs : stats.ctimeMs);
    if (stats.isFile() && stats.size <= MAX_FILE_BYTES)
      this.#unread.push({ path: found.path, entry, mode: stats.mode });
    else if (!stats.isDirectory()) entry.state = capture(base + name, stats).state;
    else if (isDotGit(name)) return opaque(name, "it is a repository's own data", old, stats);
    else if (base + name === this.#setting.home) return opaque(name, "it is tongs's own data", old);
    else if (base + name === this.#setting.root) return opaque(name, 'it is the project', old);
    else if (folder === OUTSIDE && !old && !takeRoom(base + name, this.#room)) leaveOut(found);
    else this.#placeFolder(found, old);
    return entry;
  }

  #isDue({ state }: Entry): boolean {
    return this.#options.measure === 'all' || (!!this.#options.review && state.kind === 'uncovered');
  }

  /** A folder that holds files stays covered, so that no command takes it out of undo by putting a marker in it. */
  #placeFolder(found: Found, old: Entry | undefined): void {
    const { measure, mayReview } = this.#options;
    const absolute = this.#at(found.path);
    const before = this.#leftOutAs(found.stats, old);
    // The user may have put files of their own into it since.
    const review = this.#options.review || (mayReview && !!before?.rebuildable && !rebuildableKind(absolute));
    const staysOut = before && (!review || (before.why === TOO_LARGE && !takeRoom(absolute, this.#room)));
    const holdsFiles = old?.state.kind === 'folder' && !!this.#known.get(`${found.path}/`)?.length;
    const kind = holdsFiles || staysOut ? undefined : rebuildableKind(absolute);
    if (staysOut) leaveOut(found, before.rebuildable);
    else if (kind || measure === 'all' || (measure === 'new' && !holdsFiles)) this.#unjudged.push({ ...found, kind });
    else this.#enter(found);
  }

  #leftOutAs(stats: Stats, old: Entry | undefined): (State & { kind: 'uncovered' }) | undefined {
    if (!this.#leftOut) {
      this.#leftOut = new Map();
      for (const entries of this.#known.values())
        for (const { identity, state } of entries) if (identity) this.#leftOut.set(identity, state);
    }
    // Without a time of birth, only the name tells that the inode has not been used again.
    const state = stats.birthtimeMs || old?.identity ? this.#leftOut.get(identityOf(stats)) : undefined;
    return state?.kind === 'uncovered' ? state : undefined;
  }

  async #judgeFolders(): Promise<void> {
    const { rules } = this.#setting;
    const { signal, measure } = this.#options;
    const folders = this.#unjudged.splice(0).map((found) => ({ ...found, absolute: this.#at(found.path) }));
    const [tracked, ignored] = await Promise.all([
      rules.tracked(
        folders.flatMap(({ kind, absolute }) => (kind ? absolute : [])),
        signal,
      ),
      rules.ignored(measure === 'none' ? [] : folders.map(({ absolute }) => absolute), signal),
    ]);
    for (const found of folders) {
      const { kind, absolute, path } = found;
      const isMeasured = ignored.has(absolute) && !this.#fitting.some((top) => path.startsWith(top));
      if (kind && !tracked.has(absolute)) leaveOut(found, kind);
      else if (isMeasured && !takeRoom(absolute, this.#room)) leaveOut(found);
      else {
        if (isMeasured) this.#fitting.push(`${path}/`);
        this.#enter(found);
      }
    }
  }

  #enter({ path, entry, stats }: Found): void {
    const absolute = this.#at(path);
    if (!this.#options.mayReview && this.#known.has(`${path}/`)) this.#unlocked.open(absolute, stats);
    entry.state = canList(absolute) ? capture(absolute, stats).state : uncovered('it could not be read', stats);
    if (entry.state.kind === 'folder') this.#toVisit.push({ folder: `${path}/`, device: stats.dev });
  }

  /** Where there is not room for all, the large files go without. */
  async #storeContents(): Promise<void> {
    const { store, maxBytes } = this.#setting;
    const { signal, measure } = this.#options;
    const unread = this.#unread.splice(0);
    const totalWith = (files: Unread[]): number => files.reduce((sum, { entry }) => sum + entry.size, this.#bytesRead);
    const total = totalWith(unread);
    if (measure === 'none' && total > maxBytes / 2) throw new TreeTooLarge();
    const fits = ({ entry }: Unread): boolean => total <= maxBytes || entry.size < SMALL_FILE_BYTES;
    for (const found of unread)
      if (!fits(found)) found.entry.state = uncovered(NO_ROOM, statOrNothing(this.#at(found.path)));
    let files = unread.filter(fits);
    this.#bytesRead = totalWith(files);
    if (this.#bytesRead > maxBytes)
      throw new TreeTooLarge(`its files take more than ${(maxBytes / 2 ** 20).toFixed(1)} MB`);
    if (this.#options.lender) files = await this.#borrow(files, this.#options.lender);
    const changeTimes = this.#known.size ? this.changeTimes : undefined;
    const at = this.#at;
    function* contents(): Iterable<Buffer> {
      for (const { path, entry, mode } of files) {
        const { state, bytes } = captureFile(at(path), mode);
        entry.state = state;
        changeTimes?.set(path, statOrNothing(at(path))?.ctimeMs ?? 0);
        if (bytes) yield bytes;
      }
    }
    await store.putAll(contents(), files.length, signal);
  }

  /** Returns the files that have to be read. */
  async #borrow(files: Unread[], lending: Promise<Lender | undefined>): Promise<Unread[]> {
    const { loan } = this.#setting;
    // Their attributes are read while git is still at work.
    const states = files.map(({ path, mode }) => fileState(this.#at(path), '', mode));
    const lender = await lending;
    const oids: string[] = [];
    const rest = files.filter(({ path, entry }, index) => {
      const oid = lender?.(path, entry);
      if (oid) entry.state = Object.assign(states[index] as State, { oid });
      return !(oid && oids.push(oid));
    });
    loan.take(oids, this.#bytesRead);
    return rest;
  }
}

const UNREAD = uncovered('it has not been read');

/** What happens within a build's folder is not worth a word. */
function leaveOut({ entry, stats }: Found, rebuildable?: Rebuildable): void {
  const state = uncovered(rebuildable ? WHY_REBUILDABLE[rebuildable] : TOO_LARGE, stats);
  entry.identity = identityOf(stats);
  entry.state = { ...state, version: rebuildable === 'build' ? entry.identity : state.version, rebuildable };
}

const identityOf = ({ ino, birthtimeMs }: Stats): string => `${ino} ${birthtimeMs}`;

/** An entry that counts as unchanged for as long as it exists. */
function opaque(name: string, why: string, old: Entry | undefined, stats?: Stats): Entry {
  const version = stats && identityOf(stats);
  const same = old?.state.kind === 'uncovered' && old.state.why === why;
  return same ? old : { name, inode: 0, size: 0, changedAt: 0, state: { kind: 'uncovered', why, version } };
}

function namesLeftIn(folder: string): string[] {
  try {
    return namesIn(folder);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return [];
    throw error;
  }
}
