import { chmodSync, existsSync, mkdirSync, renameSync, rmdirSync, symlinkSync, unlinkSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { messageOf } from '@tongs/foundation';
import { saveFile } from '../files/save.ts';
import type { Plan, Problem } from './plan.ts';
import { type Change, uncoveredMoves } from './state.ts';
import type { BlobStore } from './store.ts';

/** Acts on a change's path. After a failure, which is noted, that path is left alone. */
type Attempt = (change: Change, action: (absolute: string) => void) => void;

/** Carries a plan out. What it replaces goes to the store first, so that it can be reversed. */
export async function applyPlan(
  root: string,
  { changes, fresh }: Pick<Plan, 'changes' | 'fresh'>,
  store: BlobStore,
): Promise<{ done: Change[]; failed: Problem[] }> {
  await store.putAll(fresh.values(), fresh.size);
  const failed = new Map<string, string>();
  const attempt: Attempt = ({ path }, action) => {
    try {
      if (!failed.has(path)) action(resolve(root, path));
    } catch (error) {
      failed.set(path, messageOf(error));
    }
  };
  // What the store does not hold is never removed.
  const parentsFirst = changes
    .filter(({ before, after }) => (before ?? after)?.kind !== 'uncovered')
    .sort((a, b) => a.path.length - b.path.length);
  const deepestFirst = parentsFirst.toReversed();

  const going = deepestFirst.filter(
    ({ before, after, relinked }) => before && (before.kind !== after?.kind || before.kind === 'link' || relinked),
  );
  for (const change of going) if (change.before?.kind !== 'folder') attempt(change, unlinkSync);
  for (const { from, to } of uncoveredMoves(changes)) {
    attempt(to, (path) => {
      if (existsSync(path)) throw new Error('something has taken its place');
      mkdirSync(dirname(path), { recursive: true });
      renameSync(resolve(root, from.path), path);
    });
    if (failed.has(to.path)) failed.set(from.path, 'it could not be moved');
  }
  for (const change of going) if (change.before?.kind === 'folder') attempt(change, rmdirSync);

  for (const { path } of await create(parentsFirst, store, attempt)) failed.set(path, 'the store lacks its content');
  for (const change of deepestFirst) {
    const { after } = change;
    if (after?.kind === 'folder') attempt(change, (path) => chmodSync(path, after.mode));
  }

  return {
    done: changes.filter(({ path }) => !failed.has(path)),
    failed: [...failed].map(([path, why]) => ({ path, why })),
  };
}

/** Makes the folders, links and files. Returns the changes whose content the store lacks. */
async function create(parentsFirst: Change[], store: BlobStore, attempt: Attempt): Promise<Change[]> {
  const filesByContent = new Map<string, { change: Change; mode: number }[]>();
  for (const change of parentsFirst) {
    const { after } = change;
    if (after?.kind === 'file') {
      if (!filesByContent.has(after.oid)) filesByContent.set(after.oid, []);
      filesByContent.get(after.oid)?.push({ change, mode: after.mode });
    } else if (after) {
      attempt(change, (path) => {
        mkdirSync(after.kind === 'folder' ? path : dirname(path), { recursive: true });
        if (after.kind === 'link') symlinkSync(after.target, path);
        // It has to stay writable until its files are in.
        if (after.kind === 'folder') chmodSync(path, after.mode | 0o700);
      });
    }
  }
  for await (const [oid, bytes] of store.read(filesByContent.keys())) {
    for (const { change, mode } of filesByContent.get(oid) ?? [])
      attempt(change, (path) => saveFile(path, bytes, mode));
    filesByContent.delete(oid);
  }
  return [...filesByContent.values()].flat().map(({ change }) => change);
}
