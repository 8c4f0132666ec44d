import { chmodSync, lstatSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { foldersDownTo, isInside, readableEntries } from '../paths/index.ts';
import { ownerLives, ownerName } from '../storage/owner.ts';
import { LASTING } from './caches.ts';

const LEASE = 'lease ';

export interface OwnHome {
  path: string;
  /** Beside it, for the working folders of overlays. */
  work: string;
  release(): void;
}

/**
 * Takes a home folder for sandboxed commands from those in `folder`, with nothing in it but its caches. Two overlays
 * must not write to one place, so conversations that run at the same time each hold their own.
 */
export function leaseHome(folder: string): OwnHome {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const mine = LEASE + ownerName();
  let slot = readableEntries(folder)
    .map(({ name }) => join(folder, name))
    .find((each) => takeOver(each, mine));
  if (!slot) {
    slot = mkdtempSync(`${folder}/`);
    writeFileSync(join(slot, mine), '');
  }
  const [path, held, free] = [join(slot, 'home'), join(slot, mine), join(slot, LEASE)];
  mkdirSync(path, { recursive: true });
  keepOnlyCaches(path, '');
  return { path, work: join(slot, 'work'), release: () => void tryRename(held, free) };
}

/** Of two that try at once, only one finds the lease to rename. */
function takeOver(slot: string, mine: string): boolean {
  const lease = readableEntries(slot).find(({ name }) => name.startsWith(LEASE))?.name;
  return !!lease && !ownerLives(lease.slice(LEASE.length)) && tryRename(join(slot, lease), join(slot, mine));
}

function tryRename(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch {
    return false;
  }
}

function keepOnlyCaches(home: string, below: string): void {
  chmodSync(join(home, below), 0o700);
  for (const entry of readableEntries(join(home, below))) {
    const name = join(below, entry.name);
    if (!entry.isDirectory() || !LASTING.some((cache) => isInside(cache, name))) removeAll(join(home, name));
    else if (!LASTING.includes(name)) keepOnlyCaches(home, name);
  }
}

/** Also the folders that a tool made read-only, as Go does. */
export function removeAll(path: string): void {
  if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    chmodSync(path, 0o700);
    for (const entry of readableEntries(path)) if (entry.isDirectory()) removeAll(join(path, entry.name));
  }
  rmSync(path, { recursive: true, force: true });
}

/** Makes `path` a real folder or file, below real folders. Commands write in `top`, and their links could lead anywhere. */
export function makeWay(top: string, path: string, asFolder: boolean): void {
  for (const step of foldersDownTo(top, path)) {
    const isFolder = asFolder || step !== path;
    const stats = lstatSync(step, { throwIfNoEntry: false });
    if (isFolder ? stats?.isDirectory() : stats?.isFile()) continue;
    if (stats) removeAll(step);
    if (isFolder) mkdirSync(step);
    else writeFileSync(step, '', { flag: 'wx' });
  }
}
