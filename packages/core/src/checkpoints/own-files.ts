// What is the user's own, although it lies in a folder that can be rebuilt.
import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { markerOf, onDisk, readableEntries, type Strays, straysOf } from '@tongs/foundation/paths';
import { MAX_FILE_BYTES, statOrNothing } from './capture.ts';

/** Each is looked at around every command. The nearest to a folder's top come first. */
const MAX_PATHS = 500;
const MAX_SUBFOLDERS = 200;
const MAX_BYTES = 32 * 2 ** 20;
/** A listing this fresh may have missed a change within the same tick of the file system's clock. */
const SETTLED_MS = 2000;
const FOLDERS_PER_BREATH = 200;

const NOTE = /^(?!(modules|CMakeCache)\.txt$).*\.(md|txt|org|sh|sql|csv|ipynb|patch|diff)$/i;
const OF_CMAKE =
  /^(CMakeCache\.txt|CMakeFiles|Makefile|(cmake_install|CTest\w+|CPack\w+)\.cmake|DartConfiguration\.tcl|compile_commands\.json|install_manifest\.txt|\.ninja_\w+|\.cmake|Testing|_deps|_CPack_Packages|vcpkg_installed|.*(-prefix|-stamp|_autogen))$/;
const OF_A_TOOL =
  /^(CACHEDIR\.TAG|\.cache|\.gitignore|\.DS_Store)$|[0-9a-z]{24}|\.(o|obj|a|lib|so[.\d]*|dylib|dll|d|gc(h|da|no)|pch|pyc|ninja|lock|stamp)$/;
/** ELF, Mach-O and Windows. */
const PROGRAM = /^(7f454c46|cffaedfe|cafebabe|4d5a)/;

interface OwnPath {
  path: string;
  size: number;
}

interface Listing {
  changedAt: number;
  strays: Strays;
  own: OwnPath[];
  deeper: string[];
}

/** Finds them. After the first time it costs one `stat` for each folder that it searches. */
export class OwnFiles {
  #listings = new Map<string, Listing>();

  /** Adds to what is `known` as many files and repositories as there is room for. Paths are absolute. */
  within(tops: string[], known: OwnPath[], maxBytes: number): string[] {
    const listings = new Map<string, Listing>();
    const found = new Set(known.map(({ path }) => path));
    let bytes = known.reduce((sum, { size }) => sum + (size > MAX_FILE_BYTES ? 0 : size), 0);
    const folders = tops.flatMap((path) => [straysOf(path) ?? []].flat().map((strays) => ({ path, strays })));
    const most = folders.length + MAX_SUBFOLDERS;
    for (const { path: folder, strays } of folders) {
      const changedAt = statOrNothing(folder)?.ctimeMs ?? 0;
      const old = this.#listings.get(folder);
      const listing = old?.changedAt === changedAt && old.strays === strays ? old : list(folder, strays, changedAt);
      listings.set(folder, listing);
      for (const { path, size } of listing.own) {
        if (found.has(path) || found.size >= MAX_PATHS || bytes + size > Math.min(maxBytes, MAX_BYTES)) continue;
        found.add(path);
        bytes += size;
      }
      for (const path of listing.deeper) if (folders.length < most) folders.push({ path, strays });
    }
    this.#listings = listings;
    // Restored without its marker, a folder would be covered whole, with all that the next build puts there.
    const files = [...found];
    for (const { path: top } of folders.slice(0, most - MAX_SUBFOLDERS)) {
      const marker = files.some((path) => path.startsWith(`${top}/`)) && markerOf(top);
      if (marker) found.add(`${top}/${marker}`);
    }
    const isWithinAnother = (path: string): boolean =>
      path !== '/' && (found.has(dirname(path)) || isWithinAnother(dirname(path)));
    return [...found].filter((path) => !isWithinAnother(path));
  }
}

export const isNote = (path: string): boolean => NOTE.test(basename(path));

/** Those at its top, where builds write few. */
export const notesIn = (top: string): string[] =>
  straysOf(top) ? list(top, 'notes', 0).own.flatMap(({ path }) => (isNote(path) ? path : [])) : [];

function list(folder: string, strays: Strays, changedAt: number): Listing {
  const isSettled = Date.now() - changedAt > SETTLED_MS;
  const listing: Listing = { changedAt: isSettled ? changedAt : -1, strays, own: [], deeper: [] };
  for (const entry of readableEntries(folder)) {
    if (listing.own.length === MAX_PATHS) break;
    const { name } = entry;
    const path = `${folder}/${name}`;
    if (OF_CMAKE.test(name) || OF_A_TOOL.test(name) || name === '.git') continue;
    if (entry.isDirectory()) {
      if (existsSync(`${path}/.git`)) listing.own.push({ path, size: 0 });
      else if (strays === 'anything' || /^(@|bin$)/.test(name)) listing.deeper.push(path);
    } else if (entry.isFile() && (strays === 'anything' || NOTE.test(name))) {
      const { size = 0, mode = 0 } = statOrNothing(path) ?? {};
      if (!(mode & 0o100 && isCompiled(path))) listing.own.push({ path, size });
    }
  }
  return listing;
}

function isCompiled(path: string): boolean {
  const start = Buffer.alloc(4);
  try {
    const file = openSync(onDisk(path), 'r');
    readSync(file, start);
    closeSync(file);
  } catch {
    // It has gone, or cannot be read.
    return true;
  }
  return PROGRAM.test(start.toString('hex'));
}

/** Where in these folders the `lost` things are now. The sandbox lets a command move only the folders above them. */
export async function searchFor(lost: { path: string; inode: number }[], tops: string[]): Promise<string[]> {
  const names = new Set(lost.map(({ path }) => basename(path)));
  const inodes = new Set(lost.map(({ inode }) => inode));
  const found: string[] = [];
  const folders = [...tops];
  for (const [index, folder] of folders.entries()) {
    for (const entry of readableEntries(folder)) {
      const path = `${folder}/${entry.name}`;
      if (names.has(entry.name) && inodes.has(statOrNothing(path)?.ino ?? 0)) found.push(path);
      else if (entry.isDirectory()) folders.push(path);
    }
    if (found.length >= lost.length) break;
    if (index % FOLDERS_PER_BREATH === 0) await breathe();
  }
  return found;
}
