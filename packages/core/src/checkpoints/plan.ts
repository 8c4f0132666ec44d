import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { declaredEncoding, decode, encode } from '@tongs/foundation/files';
import { hashBlob } from '../blob-id/index.ts';
import { mergeText } from '../diff/index.ts';
import { binaryTypeOf } from '../files/sniff.ts';
import { captureNow, statOrNothing } from './capture.ts';
import { type Change, netChanges, oidOf, type State, sameState, uncoveredMoves } from './state.ts';
import type { BlobStore } from './store.ts';

export interface Problem {
  path: string;
  why: string;
}

export interface Plan {
  /** From what is on disk now. */
  changes: Change[];
  /** The contents that these need and the store lacks. */
  fresh: Map<string, Buffer>;
  /** Where somebody else's change is in the way. */
  conflicts: Problem[];
  impossible: Problem[];
}

/** What becomes of a path with a conflict: it stops everything, stays as it is, or is overwritten. */
export type OnConflict = 'stop' | 'skip' | 'force';

type Outcome = { state: State | undefined } | { conflict: string };

const PRUNED = 'its content has been pruned from the checkpoint store';

/** Works out how to make `wanted` happen to a tree while keeping every other change in it. Writes nothing. */
export async function planChanges(
  root: string,
  wanted: Change[],
  store: BlobStore,
  onConflict: OnConflict,
): Promise<Plan> {
  const plan: Plan = { changes: [], fresh: new Map(), conflicts: [], impossible: [] };
  const oids = wanted.flatMap(({ before, after }) => [oidOf(before) ?? [], oidOf(after) ?? []].flat());
  const stored = await store.sizes(oids, 'objectsize');

  const net = netChanges(wanted);
  for (const { from, to, inode } of uncoveredMoves([...net.values()].flatMap((steps) => (steps[1] ? [] : steps)))) {
    const [source, destination] = [resolve(root, from.path), resolve(root, to.path)];
    if (statOrNothing(source)?.ino !== inode || captureNow(destination).state) continue;
    plan.changes.push(from, to);
    for (const { path } of [from, to]) net.delete(path);
  }

  for (const [path, steps] of net) {
    const { state: now, bytes } = captureNow(resolve(root, path));
    const states = [...steps.flatMap(({ before, after }) => [before, after]), now];
    const uncovered = states.find((state) => state?.kind === 'uncovered');
    const pruned = steps.some(({ after }) => after?.kind === 'file' && !stored.has(after.oid));
    if (uncovered || pruned) {
      plan.impossible.push({ path, why: uncovered?.why ?? PRUNED });
      continue;
    }
    if (bytes && now?.kind === 'file' && !stored.has(now.oid)) plan.fresh.set(now.oid, bytes);

    let outcome: Outcome = { state: now };
    for (const step of steps) if ('state' in outcome) outcome = await merged(outcome.state, step, store, plan.fresh);
    if ('conflict' in outcome) {
      plan.conflicts.push({ path, why: outcome.conflict });
      outcome = { state: onConflict === 'force' ? steps.at(-1)?.after : now };
    }
    const relinked = steps.some((step) => step.relinked) || undefined;
    if (!sameState(now, outcome.state)) plan.changes.push({ path, before: now, after: outcome.state, relinked });
  }
  respectFolders(root, plan);
  return plan;
}

async function merged(now: State | undefined, step: Change, store: BlobStore, fresh: Plan['fresh']): Promise<Outcome> {
  const { before, after } = step;
  if (sameState(now, before) || sameState(now, after)) return { state: after };
  if (now?.kind === 'folder' && after?.kind === 'folder') return { state: now };
  if (before?.kind === 'folder' && (now?.kind ?? 'folder') === 'folder') return { state: now && after };
  if (!now) return { conflict: 'it has been deleted since' };
  if (!before) return { conflict: 'it has been created anew since' };
  if (now.kind !== 'file' || before.kind !== 'file' || after?.kind !== 'file')
    return { conflict: 'it has been changed since' };

  const mode = now.mode === before.mode ? after.mode : now.mode;
  if (now.oid === before.oid) return { state: { ...after, mode } };
  if (after.oid === before.oid || after.oid === now.oid) return { state: { ...now, mode } };
  const loaded = await store.load([before.oid, now.oid, after.oid]);
  const [base, ours, theirs] = [before, now, after].map(({ oid }) => fresh.get(oid) ?? loaded.get(oid));
  if (!base || !ours || !theirs || [base, ours, theirs].some(binaryTypeOf))
    return { conflict: 'it has been changed since' };

  // Only UTF-16 has to be decoded to find its lines.
  const wide = [base, ours, theirs].every((bytes) => declaredEncoding(bytes).charset === 'utf16le');
  const textOf = (bytes: Buffer): string => (wide ? decode(bytes).text : bytes.toString('latin1'));
  const result = mergeText(textOf(base), textOf(ours), textOf(theirs));
  if ('conflictLines' in result) {
    const lines = result.conflictLines.slice(0, 10);
    return { conflict: `it has been changed since at line${lines.length > 1 ? 's' : ''} ${lines.join(', ')}` };
  }
  const bytes = wide ? encode(result.text, decode(ours).encoding) : Buffer.from(result.text, 'latin1');
  const oid = hashBlob(bytes);
  fresh.set(oid, bytes);
  return { state: { kind: 'file', oid, mode } };
}

/** A folder stays while it holds anything else, and nothing is written through what is no longer a folder. */
function respectFolders(root: string, plan: Plan): void {
  const byPath = new Map(plan.changes.map((change) => [resolve(root, change.path), change]));
  const drop = (path: string, change: Change, why?: string): void => {
    byPath.delete(path);
    if (why) plan.conflicts.push({ path: change.path, why });
  };
  const deepestFirst = [...byPath].sort(([a], [b]) => b.length - a.length);
  for (const [path, change] of deepestFirst) {
    if (change.before?.kind !== 'folder' || change.after?.kind === 'folder') continue;
    const goes = (name: string): boolean => byPath.has(join(path, name)) && !byPath.get(join(path, name))?.after;
    if (!readdirSync(path).every(goes)) drop(path, change, change.after && 'it is a folder with other files now');
  }

  const usable = new Map([['/', true]]);
  const isUsable = (folder: string): boolean => {
    if (!usable.has(folder)) {
      const state = byPath.has(folder) ? byPath.get(folder)?.after : captureNow(folder).state;
      usable.set(folder, (!state || state.kind === 'folder') && isUsable(dirname(folder)));
    }
    return usable.get(folder) ?? false;
  };
  for (const [path, change] of byPath) {
    if (change.after && !isUsable(dirname(path))) drop(path, change, 'its folder has been replaced since');
  }
  const stranded = uncoveredMoves(plan.changes).filter(({ to }) => !byPath.has(resolve(root, to.path)));
  for (const { from } of stranded) byPath.delete(resolve(root, from.path));
  plan.changes = [...byPath.values()];
}
