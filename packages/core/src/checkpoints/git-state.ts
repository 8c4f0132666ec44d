// A repository's HEAD, refs, stash, index and half-done operations, as named values that change like files do.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  branchesElsewhere,
  onDisk,
  pathFrom,
  type RepositoryFolders,
  readableEntries,
  repositoryAround,
} from '@tongs/foundation/paths';
import { differingEntries, git } from '@tongs/foundation/processes';
import { randomHex } from '@tongs/foundation/random';
import { hashBlob } from '../blob-id/index.ts';
import { lastChangeOf, statOrNothing } from './capture.ts';
import type { State } from './state.ts';
import type { BlobStore } from './store.ts';
import type { TimedChange } from './tree.ts';

/** HEAD, and what tells git that a merge, rebase, cherry-pick or bisect is under way. */
const OWN_NAME =
  /^(HEAD|MERGE_\w+|SQUASH_MSG|AUTO_MERGE|(CHERRY_PICK|REVERT|REBASE)_HEAD|BISECT_\w+|rebase-(merge|apply)|sequencer)$/;
const SHARED_REFS = ['refs/heads', 'refs/tags', 'refs/notes'];
/** The value of a name that is a folder. */
export const FOLDER = '\0';
export const STASH_LOG = 'logs/refs/stash';
const SETTLED_MS = 20;
/** With their tags in `git ls-files -v`. Without its flag, a file outside a sparse checkout counts as deleted. */
export const INDEX_FLAGS = { '--skip-worktree': /^s/i, '--assume-unchanged': /^[hs]/ };

export type Values = Map<string, string>;

/** It is taken around each command, so the two files that can be large are only named by their content. */
interface Snapshot {
  small: Record<string, string>;
  packedRefs?: string;
  index?: string;
}

/** By the repository's folder in the tree: empty, or with a final slash. */
export type GitSnapshots = Record<string, Snapshot>;

export const textAt = (path: string): string | undefined =>
  statOrNothing(path)?.isFile() ? readFileSync(path, 'latin1') : undefined;

function repositoryAt(folder: string): RepositoryFolders | undefined {
  const found = repositoryAround(folder);
  return found?.top === folder ? found : undefined;
}

/** All but the index and the packed refs. */
export function smallValues({ own, shared }: RepositoryFolders): Record<string, string> {
  const values: Record<string, string> = {};
  const collect = (base: string, folder: string, wanted = /(?<!\.lock)$/): void => {
    for (const entry of readableEntries(join(base, folder)).filter(({ name }) => wanted.test(name))) {
      const name = join(folder, entry.name);
      const value = entry.isDirectory() ? FOLDER : textAt(join(base, name));
      if (value === FOLDER) collect(base, name);
      if (value !== undefined && (value !== FOLDER || !name.startsWith('refs/'))) values[name] = value;
    }
  };
  collect(own, '', OWN_NAME);
  collect(own, 'refs/bisect');
  for (const folder of SHARED_REFS) collect(shared, folder);
  for (const line of textAt(join(shared, STASH_LOG))?.split('\n') ?? []) {
    const [, commit, rest = ''] = /^\w+ (\w+) (.*)/s.exec(line) ?? [];
    if (commit) values[`stash/${commit}`] = rest;
  }
  return values;
}

export const packedValues = (text = ''): Values =>
  new Map(
    [...text.matchAll(/^(\w+) (refs\/(?:heads|tags|notes)\/.+)$/gm)].map(([, oid, name]) => [
      Buffer.from(`${name}`, 'latin1').toString(),
      `${oid}\n`,
    ]),
  );

/** A path's value is a line for each of its stages, which ends with the options that set its flags. */
function indexValues(records: string[]): Values {
  const values: Values = new Map();
  for (const record of records) {
    const tab = record.indexOf('\t');
    const name = `index/${pathFrom(Buffer.from(record.slice(tab + 1), 'latin1'))}`;
    const flags = Object.entries(INDEX_FLAGS).map(([flag, tag]) => (tag.test(record) ? ` ${flag}` : ''));
    values.set(name, `${values.get(name) ?? ''}${record.slice('H '.length, tab)}${flags.join('')}\n`);
  }
  return values;
}

/** Reads and compares the git state of the repositories in a tree. */
export class GitState {
  readonly #root: string;
  readonly #store: BlobStore;
  readonly #env: NodeJS.ProcessEnv;
  readonly #kept = new Map<string, { stamp: string; oid: string }>();

  constructor(root: string, store: BlobStore, env: NodeJS.ProcessEnv) {
    this.#root = root;
    this.#store = store;
    this.#env = env;
  }

  take(folders: string[]): GitSnapshots {
    const snapshots: GitSnapshots = {};
    for (const folder of folders) {
      const repository = this.repository(folder);
      if (!repository) continue;
      const packedRefs = this.#keep(join(repository.shared, 'packed-refs'));
      snapshots[folder] = {
        small: smallValues(repository),
        packedRefs,
        index: this.#keep(join(repository.own, 'index')),
      };
    }
    return snapshots;
  }

  /** What has changed since. */
  async changes(olds: GitSnapshots): Promise<TimedChange[]> {
    const changes: TimedChange[][] = [];
    for (const [folder, now] of Object.entries(this.take(Object.keys(olds)))) {
      const [old, repository] = [olds[folder], this.repository(folder)];
      if (!old || !repository || JSON.stringify(old) === JSON.stringify(now)) continue;
      const [before, after] = (await this.#values(repository, old, now)) ?? [];
      if (!before || !after) continue;
      const theirs = branchesElsewhere(repository);
      const names = [...new Set([...before.keys(), ...after.keys()])];
      const stateOf = (value?: string): State | undefined => (value === undefined ? value : { kind: 'git', value });
      changes.push(
        names
          .filter((name) => before.get(name) !== after.get(name) && !theirs.has(name))
          .map((name) => ({
            change: {
              path: `${folder}.git/${name}`,
              before: stateOf(before.get(name)),
              after: stateOf(after.get(name)),
            },
            at: lastChangeOf(fileOf(repository, name)),
          })),
      );
    }
    return changes.flat();
  }

  repository(folder: string): RepositoryFolders | undefined {
    return repositoryAt(resolve(this.#root, folder));
  }

  run({ top }: RepositoryFolders, args: string[], text = '', index?: string): Promise<Buffer> {
    const input = [onDisk(text)];
    return git(args, { cwd: top, env: this.#env, input, variables: index ? { GIT_INDEX_FILE: index } : {} });
  }

  /** Gives git a copy of an index to work on. */
  async withIndex<Value>(bytes: Buffer | undefined, work: (path: string) => Promise<Value>): Promise<Value> {
    const path = join(this.#store.path, `tmp_index_${randomHex(8)}`);
    try {
      if (bytes) writeFileSync(path, bytes, { mode: 0o600 });
      return await work(path);
    } finally {
      rmSync(path, { force: true });
    }
  }

  async indexValues(repository: RepositoryFolders): Promise<Values> {
    return indexValues(await this.#records(repository));
  }

  /** In Latin-1. */
  async #records(repository: RepositoryFolders, index?: string): Promise<string[]> {
    const listing = await this.run(repository, ['ls-files', '--stage', '-v', '-z'], '', index);
    return listing.toString('latin1').split('\0').slice(0, -1);
  }

  /**
   * Those of each snapshot, without the index's paths that are the same in both.
   * Nothing if the store has lost a part, since what it lacks would seem to have been made by the command.
   */
  async #values(repository: RepositoryFolders, ...both: [Snapshot, Snapshot]): Promise<Values[] | undefined> {
    const indexes = both[0].index === both[1].index ? [] : both.map(({ index }) => index);
    const needed = new Set([...both.map(({ packedRefs }) => packedRefs), ...indexes].flatMap((oid) => oid ?? []));
    const contents = await this.#store.load(needed);
    if (contents.size < needed.size) return undefined;
    const [before = [], after = []] = await Promise.all(
      indexes.map((oid) => (oid ? this.withIndex(contents.get(oid), (path) => this.#records(repository, path)) : [])),
    );
    const records = differingEntries(before, after);
    return both.map(({ small, packedRefs }, side) => {
      const packed = packedValues(contents.get(packedRefs ?? '')?.toString('latin1'));
      return new Map([...packed, ...Object.entries(small), ...indexValues(records[side] ?? [])]);
    });
  }

  #keep(path: string): string | undefined {
    const stats = statOrNothing(path);
    if (!stats?.isFile()) return undefined;
    const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
    const known = this.#kept.get(path);
    if (known?.stamp === stamp && this.#store.holdsLoose(known.oid)) return known.oid;
    const bytes = readFileSync(path);
    const oid = hashBlob(bytes);
    this.#store.put(bytes, oid);
    if (Date.now() - stats.ctimeMs > SETTLED_MS) this.#kept.set(path, { stamp, oid });
    return oid;
  }
}

/** The file that holds a name, or would if it were not packed. */
export function fileOf({ own, shared }: RepositoryFolders, name: string): string {
  if (name.startsWith('index/')) return join(own, 'index');
  if (name.startsWith('stash/')) return join(shared, STASH_LOG);
  return join(SHARED_REFS.some((folder) => name.startsWith(`${folder}/`)) ? shared : own, name);
}
