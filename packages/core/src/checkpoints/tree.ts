import { dirname, resolve } from 'node:path';
import { isInside, realPath, shownPath } from '@tongs/foundation/paths';
import { statOrNothing, TICK_MS, uncovered } from './capture.ts';
import { OwnFiles, searchFor } from './own-files.ts';
import { type Entry, type Folders, OUTSIDE, Scan, type ScanOptions, type ScanSetting, TreeTooLarge } from './scan.ts';
import { type Change, inodeOf, isRebuildable, type State, sameState, versionOf } from './state.ts';

/** For this long after a look at every file, events are trusted to tell what the user has changed. */
const EVENTS_TRUSTED_MS = 30_000;

export interface LookOptions {
  /** When the request first changed anything. */
  since?: number;
  /** When the call began. What was written before, and raised no event, is not its work. */
  callAt?: number;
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
  at?: number;
}

/** A command can put a link in the place of a folder, and what lies beyond is no part of the tree. */
function reachable(paths: string[]): string[] {
  const links = [...new Set(paths.map(dirname))].filter((folder) => realPath(folder) !== folder);
  return paths.filter((path) => !links.includes(dirname(path)));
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
  readonly #ownFiles = new OwnFiles();

  constructor(setting: ScanSetting, folders: Folders) {
    this.#setting = setting;
    this.folders = folders;
    this.#reviewed = !folders.size;
    for (const [folder, entries] of folders) this.#note(folder, entries);
  }

  /** Looks again, and returns what has changed. */
  async scan({ since = 0, callAt = 0, full, mayReview, signal, added: wanted }: LookOptions): Promise<TimedChange[]> {
    const review = mayReview && !this.#reviewed;
    const { root, watch } = this.#setting;
    const isTrusted = watch.isActive && Date.now() - this.#fullLookAt < EVENTS_TRUSTED_MS;
    const byEvents = isTrusted && !full && !review;
    await watch.settle();
    const { clock } = watch;
    const stirred = new Set(watch.stirredSince(this.#clock));
    const due = byEvents ? withThoseAbove(new Set([...stirred, ...this.#unwatched])) : undefined;
    const { own, others } = this.#added();
    const folders = wanted ?? others;
    const paths = own.map(({ path }) => path);
    const added = [...folders, ...reachable(paths)];
    const lender = this.folders.size ? undefined : this.#setting.loan.lender(signal);
    const scan = await this.#scan({ stirred, due, review, mayReview, lender, added, signal }, ['none', 'new', 'all']);
    this.#clock = clock;
    this.#unwatched = [...scan.unwatched];
    this.wentByEvents = byEvents;
    this.#reviewed ||= !!review;
    if (!byEvents) this.#fullLookAt = scan.startedAt;
    // Whole seconds prove nothing, nor does the clock of a file server, whose folders are never watched.
    const isOlder = ({ path, old, now, at = 0 }: Pair): boolean =>
      at % 1000 > 0 &&
      at < callAt - TICK_MS &&
      now?.state.kind === 'file' &&
      now.inode === old?.inode &&
      watch.watches(dirname(resolve(root, path)));
    const found = this.#take(scan, [...folders, ...paths]).filter((pair) => !isOlder(pair));
    const pairs = found.concat(await this.#lookInRebuildable(found, folders, { mayReview, signal }));
    const knownInodes = new Set(pairs.flatMap(({ old }) => old?.inode ?? []));
    const inBuild = new Set(paths);
    return pairs.map(({ path, at = 0, ...sides }) => {
      const change = this.#changeOf({ path: this.#nameOf(path), ...sides }, knownInodes, since);
      if (inBuild.has(path) && change.before?.kind === 'file') change.inBuild = 'unnamed';
      return { change, at };
    });
  }

  /** What is not covered, and each `.git`. */
  notable(): [path: string, entry: Entry][] {
    return [...this.#notable].flatMap(([folder, entries]) =>
      entries.map((entry): [string, Entry] => [this.#nameOf(folder + entry.name), entry]),
    );
  }

  /** Parents come before what they hold. */
  states(): [path: string, state: State][] {
    return [...this.#entries('')].map(([path, { state }]) => [path, state]);
  }

  #nameOf(path: string): string {
    return path.startsWith(OUTSIDE) && path !== this.#setting.root ? shownPath(this.#setting.root, path) : path;
  }

  /** What is added since it is the user's `own` in a folder that can be rebuilt, and the `others`. */
  #added(): { own: { path: string; size: number }[]; others: string[] } {
    const all = this.folders.get(OUTSIDE)?.map(({ name, size }) => ({ path: OUTSIDE + name, size })) ?? [];
    const others: string[] = [];
    // The added folders come first.
    const own = all.filter(({ path }) => {
      const isOwn = [this.#setting.root, ...others].some((folder) => isInside(path, folder));
      if (!isOwn) others.push(path);
      return isOwn;
    });
    return { own, others };
  }

  /** Makes a scan's findings the tree's own, and returns what is different. */
  #take({ updated, changeTimes }: Scan, added: string[]): Pair[] {
    const pairs = this.folders.size ? this.#differences(updated, new Set(added)) : [];
    for (const { name, state } of this.folders.get(OUTSIDE) ?? [])
      if (state.kind === 'folder' && !added.includes(OUTSIDE + name)) this.#forget(`${OUTSIDE}${name}/`);
    for (const [folder, entries] of updated) {
      this.folders.set(folder, entries);
      this.#note(folder, entries);
      this.unsaved.add(folder);
    }
    for (const pair of pairs) {
      pair.at = changeTimes.get(pair.path);
      if (pair.old?.state.kind === 'folder' && pair.now?.state.kind !== 'folder') this.#forget(`${pair.path}/`);
    }
    return pairs;
  }

  /** Adds what must not be lost with such a folder. Returns what has no copy and was moved into one. */
  async #lookInRebuildable(pairs: Pair[], folders: string[], { mayReview, signal }: LookOptions): Promise<Pair[]> {
    const { root, maxBytes } = this.#setting;
    const arrived = new Set(pairs.map(({ now }) => inodeOf(now?.state)));
    const lost = pairs.flatMap(({ path, old }) => {
      const inode = isRebuildable(old?.state) ? 0 : inodeOf(old?.state);
      return inode && !arrived.has(inode) ? { path, inode, version: versionOf(old?.state) } : [];
    });
    if (!mayReview && !lost.length) return [];
    const tops = this.notable().flatMap(([path, { identity, state }]) =>
      identity && isRebuildable(state) ? resolve(root, path) : [],
    );
    const moved = lost.length ? await searchFor(lost, tops) : [];
    const { own } = this.#added();
    const isTop = new Set(tops);
    const isInTop = (path: string): boolean => path !== '/' && (isTop.has(path) || isInTop(dirname(path)));
    const known = [...own.filter(({ path }) => isInTop(path)), ...moved.map((path) => ({ path, size: 0 }))];
    const wanted = this.#ownFiles.within(tops, known, maxBytes / 8);
    if (`${wanted}` === `${own.map(({ path }) => path)}`) return [];

    const added = [...folders, ...wanted];
    const options = { stirred: new Set<string>(), onlyAdded: true, added, mayReview, signal };
    const scan = await this.#scan(options, ['none', 'new', 'all']);
    this.#unwatched = [...this.#unwatched, ...scan.unwatched];
    const changed = this.#take(scan, added);
    const arrivals = this.notable().flatMap(([name, now]) => {
      const path = resolve(root, name);
      return moved.includes(path) && lost.some(({ version }) => version === versionOf(now.state)) ? { path, now } : [];
    });
    return [...changed, ...arrivals];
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

  #differences(updated: Folders, added: Set<string>): Pair[] {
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
        if (folder === OUTSIDE && !(old && added.has(path))) {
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
