import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { declaredEncoding, decode, encode } from '@tongs/foundation/files';
import { isUnlocked, namesIn, rebuildableKind, shownPath } from '@tongs/foundation/paths';
import { hashBlob } from '../blob-id/index.ts';
import { mergeText } from '../diff/index.ts';
import { binaryTypeOf } from '../files/sniff.ts';
import { type Captured, capture, captureNow, statHere, versionFrom } from './capture.ts';
import { isNote } from './own-files.ts';
import {
  type Change,
  isRebuildable,
  joined,
  netChanges,
  oidsOf,
  type Problem,
  type State,
  sameState,
  versionOf,
} from './state.ts';
import type { BlobStore } from './store.ts';

export interface Plan {
  /** From what is on disk now. */
  changes: Change[];
  /** The contents that these need and the store lacks. */
  fresh: Map<string, Buffer>;
  /** Where somebody else's change is in the way. */
  conflicts: Problem[];
  /** What the store should hold and does not. */
  lacking: Problem[];
  /** What undo never covered. */
  impossible: Problem[];
  /** What is left as it is, at no loss. */
  leftAlone: Problem[];
}

/** What becomes of a path with a conflict: it stops everything, stays as it is, or is overwritten. */
export type OnConflict = 'stop' | 'skip' | 'force';

type Outcome = { state: State | undefined } | { conflict: string };

const AT_HAND_BYTES = 32e6;
export const REBUILT = 'it can be rebuilt, so only --force overwrites files there';
const LACKING = 'its content has been pruned from the checkpoint store, or is damaged there';

/** Works out how to make `wanted` happen to a tree while keeping every other change in it. Writes nothing. */
export async function planChanges(
  root: string,
  wanted: Change[],
  store: BlobStore,
  onConflict: OnConflict,
): Promise<Plan> {
  const plan: Plan = { changes: [], fresh: new Map(), conflicts: [], lacking: [], impossible: [], leftAlone: [] };
  const net = netChanges(wanted);
  const whole = new Set<string>();
  // To read a borrowed content again would take two processes for each file that is merged.
  const atHand = new Map<string, Buffer>();
  let room = AT_HAND_BYTES;
  for await (const [oid, bytes] of store.read(oidsOf([...net.values()].flat()))) {
    whole.add(oid);
    room -= bytes.length;
    if (room > 0) atHand.set(oid, bytes);
  }
  const contentOf = async (oid: string) => plan.fresh.get(oid) ?? atHand.get(oid) ?? (await store.load([oid])).get(oid);

  for (const [path, steps] of net) {
    const { state: now, bytes } = look(resolve(root, path), steps);
    const goal = steps.at(-1)?.after;
    if (sameState(now, goal)) continue;
    if (bytes && now?.kind === 'file' && !whole.has(now.oid)) plan.fresh.set(now.oid, bytes);

    let outcome: Outcome = { state: now };
    for (const step of steps) if ('state' in outcome) outcome = await merged(outcome.state, step, contentOf, plan);
    const { inBuild } = steps.reduce(joined);
    // A build's old output with a new time would pass for up to date.
    const isRebuilt = inBuild === 'unnamed' && now && goal && !isNote(path);
    if (inBuild && (isRebuilt || 'conflict' in outcome) && onConflict !== 'force') {
      plan.leftAlone.push({ path: dirname(path), why: REBUILT });
      continue;
    }
    const result = 'state' in outcome ? outcome.state : goal;
    if (result?.kind === 'file' && !whole.has(result.oid) && !plan.fresh.has(result.oid)) {
      plan.lacking.push({ path, why: LACKING });
      continue;
    }
    if ('conflict' in outcome) {
      const [first] = steps;
      if (goal?.kind === 'uncovered' || (first?.before?.kind === 'uncovered' && now?.kind !== 'uncovered' && !goal)) {
        giveUp(root, plan, { path, before: first?.before, after: goal });
        continue;
      }
      plan.conflicts.push({ path, why: outcome.conflict });
      if (onConflict !== 'force') continue;
    }
    const relinked = steps.some((step) => step.relinked) || undefined;
    if (!sameState(now, result)) plan.changes.push({ path, before: now, after: result, relinked, inBuild });
  }
  const awaited = new Set([...net.values()].map((steps) => versionOf(steps.at(-1)?.after)));
  moveFoldersWhole(root, plan);
  dropUnmovable(root, plan, store, awaited);
  // What one of them drops can strand what the other had let pass.
  do respectFolders(root, plan);
  while (dropUnmovable(root, plan, store, awaited));
  addMissingFolders(root, plan);
  return plan;
}

/** What a scan did not keep is known by its version, whatever a look at it alone would make of it. */
function look(path: string, steps: Change[]): Captured {
  const stats = statHere(path);
  if (!stats) return {};
  const from = steps[0]?.before;
  if (from?.kind === 'folder' && stats.isDirectory() && isUnlocked(from.mode, stats)) return { state: from };
  const isStill = (state: State | undefined): boolean | undefined =>
    stats.isDirectory() ? versionOf(state)?.startsWith(`${stats.ino} `) : versionOf(state) === versionFrom(stats);
  const state = [steps[0]?.before, steps.at(-1)?.after].find(isStill);
  return state ? { state } : capture(path, stats);
}

function giveUp(root: string, plan: Plan, { path, before, after }: Change): void {
  const state = after?.kind === 'uncovered' ? after : before;
  // Version 0.1.0 did not note what can be rebuilt.
  const canBeRebuilt = (each?: State): boolean =>
    !each ||
    isRebuildable(each) ||
    (each.kind === 'uncovered' && each.why === 'it is an ignored folder' && !!rebuildableKind(resolve(root, path)));
  const harmless = [before, after].every(canBeRebuilt) || (!after && /(^|\/)\.git$/.test(path));
  plan[harmless ? 'leftAlone' : 'impossible'].push({ path, why: state?.kind === 'uncovered' ? state.why : '' });
}

/** Nothing can be written in a folder that is being moved. Unless the move brings all that is wanted there, it is given up. */
function moveFoldersWhole(root: string, plan: Plan): void {
  for (const coming of plan.changes.filter(({ after }) => isRebuildable(after) && versionOf(after))) {
    const from = plan.changes.find(({ before }) => versionOf(before) === versionOf(coming.after))?.path;
    if (!from) continue;
    const inner = plan.changes.filter(({ path }) => [from, coming.path].some((top) => path.startsWith(`${top}/`)));
    const comesAlong = (change: Change): boolean =>
      change.path.startsWith(`${coming.path}/`) &&
      sameState(look(resolve(root, from + change.path.slice(coming.path.length)), [change]).state, change.after);
    const dropped = new Set(inner.every(comesAlong) ? inner : [coming]);
    if (dropped.has(coming)) giveUp(root, plan, coming);
    plan.changes = plan.changes.filter((change) => !dropped.has(change));
  }
}

/**
 * What the store does not hold is only ever moved: within the tree, or, if it is a file that is `awaited` nowhere,
 * aside and back. Returns whether it dropped a change.
 */
function dropUnmovable(root: string, plan: Plan, store: BlobStore, awaited: Set<string | undefined>): boolean {
  const going = new Set(plan.changes.flatMap(({ before }) => versionOf(before) ?? []));
  const coming = new Set(plan.changes.flatMap(({ after }) => versionOf(after) ?? []));
  const canCome = (version = ''): boolean => going.has(version) || (!!version && existsSync(store.asidePath(version)));
  const canGo = (path: string, version = ''): boolean =>
    coming.has(version) || (!!version && !awaited.has(version) && !!statHere(resolve(root, path))?.isFile());
  const unmovable = new Set(
    plan.changes.filter(
      ({ path, before, after }) =>
        (after?.kind === 'uncovered' && !canCome(after.version)) ||
        (before?.kind === 'uncovered' && !canGo(path, before.version)),
    ),
  );
  for (const change of unmovable) giveUp(root, plan, change);
  plan.changes = plan.changes.filter((change) => !unmovable.has(change));
  return unmovable.size > 0;
}

async function merged(
  now: State | undefined,
  step: Change,
  contentOf: (oid: string) => Promise<Buffer | undefined>,
  { fresh }: Plan,
): Promise<Outcome> {
  const { before, after } = step;
  if (sameState(now, before) || sameState(now, after)) return { state: after };
  if (now?.kind === 'folder' && after?.kind === 'folder') return { state: now };
  if (before?.kind === 'folder' && (now?.kind ?? 'folder') === 'folder') return { state: now && after };
  if (!now) return { conflict: 'it has been deleted since' };
  if (!before) return { conflict: 'it has been created anew since' };
  if (now.kind !== 'file' || before.kind !== 'file' || after?.kind !== 'file')
    return { conflict: 'it has been changed since' };

  const mode = now.mode === before.mode ? after.mode : now.mode;
  const { attributes } = isDeepStrictEqual(now.attributes, before.attributes) ? after : now;
  const withContent = (oid: string): Outcome => ({ state: { kind: 'file', oid, mode, attributes } });
  if (now.oid === before.oid) return withContent(after.oid);
  if (after.oid === before.oid || after.oid === now.oid) return withContent(now.oid);
  const [base, ours, theirs] = await Promise.all([before, now, after].map(({ oid }) => contentOf(oid)));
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
  return withContent(oid);
}

/** A folder stays while it holds anything else, and nothing is written through what is no longer a folder. */
export function respectFolders(root: string, plan: Pick<Plan, 'changes' | 'conflicts'>): void {
  const byPath = new Map(plan.changes.map((change) => [resolve(root, change.path), change]));
  const drop = (path: string, change: Change, why?: string): void => {
    byPath.delete(path);
    if (why) plan.conflicts.push({ path: change.path, why });
  };
  const deepestFirst = [...byPath].sort(([a], [b]) => b.length - a.length);
  for (const [path, change] of deepestFirst) {
    if (change.before?.kind !== 'folder' || change.after?.kind === 'folder') continue;
    const goes = (name: string): boolean => byPath.has(join(path, name)) && !byPath.get(join(path, name))?.after;
    if (!namesIn(path).every(goes)) drop(path, change, change.after && 'it is a folder with other files now');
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
  plan.changes = [...byPath.values()];
}

export function addMissingFolders(root: string, { changes }: Pick<Plan, 'changes'>): void {
  const seen = new Set(changes.flatMap(({ path, after }) => (after ? resolve(root, path) : [])));
  for (const { path, after } of changes) {
    const folder = dirname(resolve(root, path));
    if (!after || seen.has(folder)) continue;
    seen.add(folder);
    if (!statHere(folder)) changes.push({ path: shownPath(root, folder), after: { kind: 'folder', mode: 0o755 } });
  }
}
