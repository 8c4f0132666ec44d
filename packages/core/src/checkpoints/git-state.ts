// A repository's HEAD, refs, stash, index and half-done operations, as named values that change like files do.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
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
import { lastChangeOf, statOrNothing, TICK_MS } from './capture.ts';
import type { State } from './state.ts';
import type { BlobStore } from './store.ts';
import type { TimedChange } from './tree.ts';

/** HEAD, and what tells git that a merge, rebase, cherry-pick or bisect is under way. */
const OWN_NAME =
  /^(HEAD|MERGE_\w+|SQUASH_MSG|AUTO_MERGE|(CHERRY_PICK|REVERT|REBASE)_HEAD|BISECT_\w+|rebase-(merge|apply)|sequencer)$/;
const SHARED_REFS = ['refs/heads', 'refs/tags', 'refs/notes'];
export const REMOTE_REFS = 'refs/remotes';
/** The value of a name that is a folder. */
export const FOLDER = '\0';
export const STASH_LOG = 'logs/refs/stash';
/** With their tags in `git ls-files -v`. Without its flag, a file outside a sparse checkout counts as deleted. */
export const INDEX_FLAGS = { '--skip-worktree': /^s/i, '--assume-unchanged': /^[hs]/ };
/** That listing has no tag for `git add -N`. Only the flags that `--debug` prints tell of it. */
export const INTENDED = { option: '--intent-to-add', tag: 'N', bit: 0x20000000 };

export type Values = Map<string, string>;

/** It is taken around each command, so the parts that can be large are only named by their content. */
interface Snapshot {
  small: Record<string, string>;
  packedRefs?: string;
  remotes?: string;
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

type Named = [name: string, value: string];

function filesIn(base: string, folder: string, wanted = /(?<!\.lock)$/): Named[] {
  return readableEntries(join(base, folder)).flatMap((entry): Named[] => {
    if (!wanted.test(entry.name)) return [];
    const name = join(folder, entry.name);
    if (entry.isDirectory()) return [[name, FOLDER], ...filesIn(base, name)];
    const text = textAt(join(base, name));
    return text === undefined ? [] : [[name, text]];
  });
}

const withoutFolders = (refs: Named[]): Named[] => refs.filter(([, value]) => value !== FOLDER);

export const remoteValues = ({ shared }: RepositoryFolders): Named[] => withoutFolders(filesIn(shared, REMOTE_REFS));

export const timeOfStash = (value: string): number => Number(/> (\d+) [+-]/.exec(value)?.[1]);

/** All but the index, and the refs that are packed or remote. */
export function smallValues({ own, shared }: RepositoryFolders): Record<string, string> {
  const refs = [...filesIn(own, 'refs/bisect'), ...SHARED_REFS.flatMap((folder) => filesIn(shared, folder))];
  const values = Object.fromEntries([...filesIn(own, '', OWN_NAME), ...withoutFolders(refs)]);
  const times: number[] = [];
  for (const line of textAt(join(shared, STASH_LOG))?.split('\n') ?? []) {
    const [, commit, rest = ''] = /^\w+ (\w+) (.*)/s.exec(line) ?? [];
    // A second line holds its place among those of the same second.
    if (commit) values[`stash/${commit}`] = `${rest}\n${times.filter((time) => time === timeOfStash(rest)).length}`;
    times.push(timeOfStash(rest));
  }
  return values;
}

export const packedValues = (text = ''): Values =>
  new Map(
    [...text.matchAll(/^(\w+) (refs\/(?:heads|tags|notes|remotes)\/.+)$/gm)].map(([, oid, name]) => [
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
    if (record.startsWith(INTENDED.tag)) flags.push(` ${INTENDED.option}`);
    values.set(name, `${values.get(name) ?? ''}${record.slice('H '.length, tab)}${flags.join('')}\n`);
  }
  return values;
}

/** Reads and compares the git state of the repositories in a tree. */
export class GitState {
  readonly #root: string;
  readonly #store: BlobStore;
  readonly #env: NodeJS.ProcessEnv;
  readonly #kept = new Map<string, { stamp: string; oid: string; others: string[] }>();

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
        remotes: this.#keepRemotes(repository),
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
      // All has been read. The rest can wait until the next request to the model has gone out.
      await breathe();
      const [before, after] = (await this.#values(repository, old, now)) ?? [];
      if (!before || !after) continue;
      const theirs = branchesElsewhere(repository);
      const names = [...new Set([...before.keys(), ...after.keys()])];
      const stateOf = (value?: string): State | undefined => (value === undefined ? value : { kind: 'git', value });
      changes.push(
        names
          .filter((name) => before.get(name) !== after.get(name) && !theirs.has(name))
          // What a fetch or a push has learnt stays true.
          .filter((name) => !(name.startsWith(REMOTE_REFS) && after.has(name)))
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

  /** A command may have written the repository's settings. In an empty tree git runs no filter, and it may fetch nothing. */
  run({ own }: RepositoryFolders, args: string[], text = '', index?: string): Promise<Buffer> {
    const cwd = join(this.#store.path, 'empty');
    mkdirSync(cwd, { recursive: true });
    const place = ['--work-tree=.', `--git-dir=${own}`, '--literal-pathspecs', '-c', 'core.splitIndex=false'];
    const variables = { GIT_INDEX_FILE: index, GIT_ALLOW_PROTOCOL: '' };
    return git([...place, ...args], { cwd, env: this.#env, input: [onDisk(text)], variables });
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
    const path = join(repository.own, 'index');
    return indexValues(await this.#records(repository, statOrNothing(path) && readFileSync(path)));
  }

  /** In Latin-1. */
  async #records(repository: RepositoryFolders, index: Buffer | undefined): Promise<string[]> {
    if (!index) return [];
    // Version 2, which is the usual one, has no room for that flag.
    const hasFlags = index[7] !== 2;
    const args = ['ls-files', '--stage', '-v', '-z', ...(hasFlags ? ['--debug'] : [])];
    const listing = (await this.withIndex(index, (path) => this.run(repository, args, '', path))).toString('latin1');
    if (!hasFlags) return listing.split('\0').slice(0, -1);
    return Array.from(listing.matchAll(/([^\0]*)\0(?:.*\n){4}.*flags: (\w+)\n/g), ([, record = '', flags = '']) =>
      Number.parseInt(flags, 16) & INTENDED.bit ? record.replace(/^. \d+/, `${INTENDED.tag} 100644`) : record,
    );
  }

  /**
   * Those of each snapshot, without the index's paths that are the same in both.
   * Nothing if the store has lost a part, since what it lacks would seem to have been made by the command.
   */
  async #values(repository: RepositoryFolders, ...both: [Snapshot, Snapshot]): Promise<Values[] | undefined> {
    const indexes = both[0].index === both[1].index ? [] : both.map(({ index }) => index);
    const refs = both.flatMap(({ packedRefs, remotes }) => [packedRefs, remotes]);
    const needed = new Set([...refs, ...indexes].flatMap((oid) => oid ?? []));
    const contents = await this.#store.load(needed);
    if (contents.size < needed.size) return undefined;
    const [before = [], after = []] = await Promise.all(
      indexes.map((oid) => this.#records(repository, contents.get(oid ?? ''))),
    );
    const records = differingEntries(before, after);
    return both.map(({ small, packedRefs, remotes }, side) => {
      const packed = packedValues(contents.get(packedRefs ?? '')?.toString('latin1'));
      const loose: Named[] = JSON.parse(`${contents.get(remotes ?? '') ?? '[]'}`);
      return new Map([...packed, ...loose, ...Object.entries(small), ...indexValues(records[side] ?? [])]);
    });
  }

  /** There can be thousands. Git replaces a ref through a lock beside it, so that its folder tells. */
  #keepRemotes({ shared }: RepositoryFolders): string | undefined {
    return this.#keep(join(shared, REMOTE_REFS), () => {
      const all = filesIn(shared, REMOTE_REFS);
      const others = all.flatMap(([name, value]) => (value === FOLDER ? join(shared, name) : []));
      return { bytes: Buffer.from(JSON.stringify(withoutFolders(all))), others };
    });
  }

  /** What `read` gives stays the same while the path and the `others` do. Without it, the path is a file. */
  #keep(path: string, read?: () => { bytes: Buffer; others: string[] }): string | undefined {
    const stats = statOrNothing(path);
    if (!stats || !(read || stats.isFile())) return undefined;
    const stampOf = (times: number[]): string => `${stats.ino} ${stats.size} ${stats.ctimeMs} ${times}`;
    const known = this.#kept.get(path);
    if (known && known.stamp === stampOf(known.others.map(lastChangeOf)) && this.#store.holdsLoose(known.oid))
      return known.oid;
    const settledAt = Date.now() - TICK_MS;
    const { bytes, others } = read?.() ?? { bytes: readFileSync(path), others: [] };
    const oid = hashBlob(bytes);
    this.#store.put(bytes, oid);
    const times = others.map(lastChangeOf);
    if ([stats.ctimeMs, ...times].every((time) => time < settledAt))
      this.#kept.set(path, { stamp: stampOf(times), oid, others });
    return oid;
  }
}

/** The file that holds a name, or would if it were not packed. */
export function fileOf({ own, shared }: RepositoryFolders, name: string): string {
  if (name.startsWith('index/')) return join(own, 'index');
  if (name.startsWith('stash/')) return join(shared, STASH_LOG);
  return join([...SHARED_REFS, REMOTE_REFS].some((folder) => name.startsWith(`${folder}/`)) ? shared : own, name);
}
