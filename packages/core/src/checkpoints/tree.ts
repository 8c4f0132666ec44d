import { statOrNothing, uncovered } from './capture.ts';
import { type Entry, type Folders, isIgnored, Scan, type ScanSetting } from './scan.ts';
import { type Change, type State, sameState } from './state.ts';

/** `at` is zero where the file system does not tell: for what is gone, and for folders. */
export interface TimedChange {
  change: Change;
  at: number;
}

interface Pair {
  path: string;
  old?: Entry;
  now?: Entry;
}

/** What a tree held at the last look. Its contents are in the store. */
export class Tree {
  readonly folders: Folders;
  /** The folders whose entries have changed or gone since this was last emptied. */
  readonly unsaved = new Set<string>();
  readonly #setting: ScanSetting;
  #rulesChanged: boolean;

  constructor(setting: ScanSetting, folders: Folders = new Map()) {
    this.#setting = setting;
    this.folders = folders;
    this.#rulesChanged = folders.size > 0;
  }

  /** Looks again, and returns what has changed. */
  async scan(since = 0, signal?: AbortSignal): Promise<TimedChange[]> {
    const scan = new Scan(this.#setting, this.folders);
    await scan.run(signal);
    const first = !this.folders.size;
    const pairs = first ? [] : this.#differences(scan.updated);
    for (const [folder, entries] of scan.updated) {
      this.folders.set(folder, entries);
      this.unsaved.add(folder);
    }
    for (const { path, old, now } of pairs) {
      if (old?.state.kind === 'folder' && now?.state.kind !== 'folder') this.#forget(`${path}/`);
      this.#rulesChanged ||= /(^|\/)\.gitignore$/.test(path);
    }

    const knownInodes = new Set(pairs.flatMap(({ old }) => (old?.state.kind === 'file' ? old.inode : [])));
    return pairs.map((pair) => ({
      change: this.#changeOf(pair, knownInodes, since),
      at: scan.changeTimes.get(pair.path) ?? 0,
    }));
  }

  /** Brings the covered folders in line with ignore rules that have changed. */
  async followRules(signal?: AbortSignal): Promise<void> {
    if (!this.#rulesChanged) return;
    const { root, rules } = this.#setting;
    const judged = [...this.#entries('')].filter(([, { state }]) => state.kind === 'folder' || isIgnored(state));
    const ignored = await rules.ignored(
      judged.map(([path]) => `${root}/${path}`),
      signal,
    );
    const misjudged = judged.filter(([path, { state }]) => ignored.has(`${root}/${path}`) !== isIgnored(state));
    for (const [path, entry] of misjudged) {
      this.#forget(`${path}/`);
      Object.assign(entry, { changedAt: 0, state: uncovered('the ignore rules have changed') });
    }
    if (misjudged.length) await this.scan(0, signal);
    this.#rulesChanged = false;
  }

  /** Parents come before what they hold. */
  states(): [path: string, state: State][] {
    return [...this.#entries('')].map(([path, { state }]) => [path, state]);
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
    if (now?.state.kind !== 'file' || now.inode === old?.inode) return change;
    const stats = statOrNothing(`${this.#setting.root}/${path}`);
    if (!stats) return change;
    if (stats.nlink > 1) return { ...change, relinked: true };
    // On macOS, a copy that keeps its modification time gets that as its time of birth.
    const backdated = process.platform === 'darwin' && stats.birthtimeMs === stats.mtimeMs;
    const movedIn = !old && !knownInodes.has(now.inode) && stats.birthtimeMs > 0 && stats.birthtimeMs < since;
    return movedIn && !backdated ? { path, after: uncovered('it came from a place that undo does not cover') } : change;
  }

  #differences(updated: Folders): Pair[] {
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
        pairs.push({ path, old, now });
        if (old?.state.kind === 'uncovered' && now?.state.kind === 'folder') unknown.push(`${path}/`);
        if (old?.state.kind !== 'folder' || now?.state.kind === 'folder' || now?.state.kind === 'uncovered') continue;
        for (const [inner, entry] of this.#entries(`${path}/`)) pairs.push({ path: inner, old: entry });
      }
    }
    return pairs;
  }

  #forget(folder: string): void {
    for (const { name, state } of this.folders.get(folder) ?? []) {
      if (state.kind === 'folder') this.#forget(`${folder}${name}/`);
    }
    this.folders.delete(folder);
    this.unsaved.add(folder);
  }
}
