// Brings what a command did in its copy to the real git folder: objects, then refs, then the state, then the index.
import { closeSync, mkdirSync, openSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '@tongs/foundation';
import { branchesElsewhere, isFolder, type RepositoryFolders } from '@tongs/foundation/paths';
import { differingEntries, pathOfEntry } from '@tongs/foundation/processes';
import type { Marks } from './conceal.ts';
import { type Contents, differs, kindOf, ownName, readContents, refsIn } from './contents.ts';
import { refuseLeaks } from './leaks.ts';
import { takeObjects } from './objects.ts';
import type { IndexFile, Plumbing } from './plumbing.ts';
import { disarmed } from './steps.ts';

const TAKEN_REFS = /^refs\/(?:stash$|(?:heads|tags|remotes|notes|bisect|rewritten|worktree)\/)/;
/** A message or a bookmark: the last writer wins, as it does in git. */
const SCRAPS = /(?:^|\/)(?:ORIG_HEAD|FETCH_HEAD|COMMIT_EDITMSG|AUTO_MERGE|MERGE_RR)$|^rr-cache\//;
/** Fails if an object is missing behind one of the given tips. */
const WHOLE_HISTORY = ['rev-list', '--objects', '--quiet', '--missing=allow-promisor', '--stdin', '--not', '--all'];
const LOCK_TRIES = 100;
const LOCK_PAUSE_MS = 30;

export interface Exchange {
  copy: string;
  plumbing: Plumbing;
  marks: Marks;
  /** The names of the known secrets in a text. */
  knownIn(text: string): string[];
  /** What the real folder held, and what the copy held, when the two last agreed. */
  found: Contents;
  given: Contents;
}

export interface Move {
  ref: string;
  from?: string;
  to?: string;
}

export function movedRefs(repository: RepositoryFolders, before: Contents, after: Contents): Move[] {
  const [from, to] = [refsIn(repository, before), refsIn(repository, after)];
  return [...new Set([...from.keys(), ...to.keys()])]
    .filter((ref) => TAKEN_REFS.test(ref) && from.get(ref) !== to.get(ref))
    .map((ref) => ({ ref, from: from.get(ref), to: to.get(ref) }));
}

/** `left` is what the copy holds now. Where somebody else changed the same ref or state, it throws and theirs stays. */
export async function takeOver(exchange: Exchange, left: Contents): Promise<void> {
  const { copy, plumbing, found, given } = exchange;
  const { repository } = plumbing;
  const { shared } = repository;
  await takeObjects(copy, plumbing);

  const changed = [...new Set([...left.keys(), ...given.keys()])].filter((name) => differs(given, left, name));
  const ofKind = (kind: string): string[] => changed.filter((name) => kindOf(repository, name) === kind);
  // To make a whole repository shallow would cut off its history.
  const state = ofKind('state').filter((name) => name !== 'shallow' || found.has(name));
  const logs = ofKind('log');
  const now = readContents(repository, shared, [...state, ...logs]);
  const contested = state.find((name) => !SCRAPS.test(name) && differs(found, now, name));
  if (contested) throw new Error(`something else changed ${contested} at the same time`);

  const moves = movedRefs(repository, given, left);
  const theirs = branchesElsewhere(repository);
  const foreign = moves.find(({ ref }) => theirs.has(ref));
  if (foreign) throw new Error(`${foreign.ref} is checked out in another worktree`);
  const [indexName = ''] = ofKind('index');
  const index = left.get(indexName);
  const listIndex = (): Promise<string[]> => plumbing.list(index, ['--stage']);
  // This fails for a split index, whose other part is not in place yet.
  const [entries] = await Promise.all([
    listIndex().catch(() => undefined),
    checkNewCommits(moves, exchange, left, !state.includes('shallow')),
  ]);
  await moveRefs(moves, plumbing);
  // HEAD and the list of reftables name other files, so they come after them.
  const last = (name: string): number => (left.has(name) ? Number(/(?:^|\/)(?:HEAD|tables\.list)$/.test(name)) : 2);
  for (const name of state.toSorted((a, b) => last(a) - last(b))) {
    const file = left.get(name);
    if (file) {
      const bytes = disarmed(name, file.bytes, found.get(name)?.bytes);
      await replace(join(shared, name), async () => ({ bytes }));
      found.set(name, { ...file, bytes });
    } else if (!name.includes('sharedindex.')) {
      rmSync(join(shared, name), { force: true });
      found.delete(name);
    }
  }
  for (const name of ['rebase-merge', 'rebase-apply', 'sequencer'].map((folder) => ownName(repository, folder))) {
    const isOver = state.some((path) => path.startsWith(`${name}/`)) && !isFolder(join(copy, name));
    if (isOver) rmSync(join(shared, name), { recursive: true, force: true });
  }
  for (const name of logs) {
    // A log only grows, so that no command can forget the way back to a commit.
    const [before = Buffer.alloc(0), after] = [given.get(name)?.bytes, left.get(name)?.bytes];
    if (!after?.subarray(0, before.length).equals(before)) continue;
    const bytes = Buffer.concat([now.get(name)?.bytes ?? Buffer.alloc(0), after.subarray(before.length)]);
    await replace(join(shared, name), async () => ({ bytes }));
  }
  if (index) await takeIndex(indexName, index, entries ?? (await listIndex()), exchange);
}

async function checkNewCommits(moves: Move[], exchange: Exchange, left: Contents, isWhole: boolean): Promise<void> {
  const { plumbing, given, knownIn } = exchange;
  const head = ownName(plumbing.repository, 'HEAD');
  const [from, to] = [given, left].map(
    (contents) => /^[0-9a-f]+/.exec(contents.get(head)?.bytes.toString() ?? '')?.[0],
  );
  const all = [...(from === to ? [] : [{ ref: 'HEAD', from, to }]), ...moves];
  const tips = (pattern: RegExp): string[] => all.flatMap((move) => (pattern.test(move.ref) && move.to) || []);
  const [every, own] = [tips(/^/), tips(/^(?:HEAD|refs\/(?:heads|tags)\/)/)];
  const branches = [...refsIn(plumbing.repository, given)].filter(([ref]) => ref.startsWith('refs/heads/'));
  const oldTips = [...all.flatMap((move) => move.from ?? []), ...branches.map(([, id]) => id)];
  await Promise.all([
    every.length && isWhole && plumbing.run(WHOLE_HISTORY, `${every.join('\n')}\n`),
    own.length && refuseLeaks([...own, ...tips(/^refs\/remotes\//).map((id) => `^${id}`)], oldTips, plumbing, knownIn),
  ]);
}

/** One transaction, which fails if a ref is no longer where the command found it. */
async function moveRefs(moves: Move[], plumbing: Plumbing): Promise<void> {
  // Git cannot rename `a` to `a/b` in one transaction.
  const created = moves.filter(({ from }) => !from);
  const inTheWay = ({ ref, to }: Move): boolean =>
    !to && created.some((other) => other.ref.startsWith(`${ref}/`) || ref.startsWith(`${other.ref}/`));
  for (const batch of [moves.filter(inTheWay), moves.filter((move) => !inTheWay(move))]) {
    const orders = batch.map(({ ref, from, to }) => {
      const name = Buffer.from(ref).toString('latin1');
      return `${from ? (to ? 'update' : 'delete') : 'create'} ${[name, to, from].filter(Boolean).join('\0')}\0`;
    });
    if (orders.length) await plumbing.run(['update-ref', '--no-deref', '-z', '--stdin'], orders.join(''));
  }
}

/** An editor refreshes the index whenever files change. Then only the entries that the command changed are taken. */
async function takeIndex(name: string, index: IndexFile, entries: string[], exchange: Exchange): Promise<void> {
  const { plumbing, marks, found, given } = exchange;
  const { repository } = plumbing;
  const stray = entries.find((entry) => /[\t/](?:\.git|\.\.|)\/|[\t/]\.git$/i.test(entry));
  if (stray) throw new Error(`its index names ${pathOfEntry(stray)}, which is outside the working tree`);

  await replace(join(repository.shared, name), async () => {
    const now = readContents(repository, repository.shared, [name]);
    const theirs = now.get(name);
    if (!theirs || !differs(found, now, name)) {
      const merged = new Set(marks.paths.length ? entries.filter((entry) => / 0\t/.test(entry)).map(pathOfEntry) : []);
      const marked = marks.paths.filter((path) => merged.has(path));
      // `git mv` of a folder takes the flag along.
      const moved = new Set(marks.paths.filter((path) => !merged.has(path)).map((path) => basename(path)));
      if (moved.size) {
        const old = new Set(await plumbing.list(given.get(name), []));
        marked.push(...[...merged].filter((path) => !old.has(path) && moved.has(basename(path))));
      }
      const whole = await plumbing.update(index, [`--no-${marks.flag}`, '--stdin'], marked);
      found.set(name, whole);
      return whole;
    }
    const [before, after] = differingEntries(await plumbing.list(given.get(name), ['--stage']), entries);
    const removals = [...before, ...after].map((entry) => entry.replace(/^\d+ (\w+) \d/, '0 $1 0'));
    return plumbing.update(theirs, ['--index-info'], [...removals, ...after]);
  });
}

/** As git does it: the lock is a file beside it, which is filled and then takes its place. */
async function replace(path: string, content: () => Promise<{ bytes: Buffer; mtime?: Date }>): Promise<void> {
  const lock = `${path}.lock`;
  mkdirSync(dirname(path), { recursive: true });
  for (let tries = 1; ; tries++) {
    try {
      closeSync(openSync(lock, 'wx'));
      break;
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
      if (tries === LOCK_TRIES) throw new Error(`another git process holds ${lock}`);
      await sleep(LOCK_PAUSE_MS);
    }
  }
  try {
    const { bytes, mtime } = await content();
    writeFileSync(lock, bytes);
    if (mtime) utimesSync(lock, mtime, mtime);
    renameSync(lock, path);
  } catch (error) {
    rmSync(lock, { force: true });
    throw error;
  }
}
