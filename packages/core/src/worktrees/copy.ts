import {
  chmodSync,
  closeSync,
  constants,
  fchmodSync,
  fstatSync,
  futimesSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { codeOf } from '@tongs/foundation';
import { readTextFile } from '@tongs/foundation/files';
import { canList, isRaw, namesIn, onDisk, readableEntries, rebuildableKind, statOf } from '@tongs/foundation/paths';
import { targetOf } from '../checkpoints/capture.ts';
import { relocatedLink, relocateScript } from './relocate.ts';

/** What git ignores is often data or build output of any size. Past this, it is not worth a copy. */
const MAX_IGNORED_BYTES = 256 * 2 ** 20;
const BLOCK_BYTES = 4096;
const FILES_AT_ONCE = 32;
const FILES_BETWEEN_TURNS = 96;
const SMALL_BYTES = 16 * 1024;

export interface CopySetting {
  from: string;
  to: string;
  /** tongs's own data, should it lie inside the tree. */
  home: string;
  /** The topmost paths that git ignores. */
  ignored: Set<string>;
  /** Undo covers a folder that git tracks files in, whatever its name. No answer if it knows nothing of the tree. */
  isCovered(path: string): boolean | undefined;
  signal: AbortSignal;
}

export const FOLDER = 'folder';
export const REBUILDABLE = 'rebuildable';

/** While it stays the same, so does the file. */
export const stampOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): string => `${size} ${mtimeMs} ${ino} ${ctimeMs}`;

/** How far from the user's own work a path lies. Nothing below a rebuildable folder is followed. */
type Zone = 'own' | 'ignored' | 'rebuildable';

/** Copies a tree so that it runs where it lands, and shares no file with the original. */
export class TreeCopy {
  /** By path: `FOLDER`, `REBUILDABLE`, or the stamp of the copy. */
  readonly stamps = new Map<string, string>();
  /** The files and links that git does not ignore. */
  readonly own: string[] = [];
  readonly #setting: CopySetting;
  readonly #copying = new Set<Promise<void>>();
  #failure: unknown;
  #visited = 0;

  constructor(setting: CopySetting) {
    this.#setting = setting;
  }

  async run(): Promise<void> {
    await this.#fill('', 'own').finally(() => Promise.all(this.#copying));
    if (this.#failure) throw this.#failure;
  }

  async #fill(folder: string, outer: Zone, linked = false): Promise<void> {
    const { from, home, ignored, signal } = this.#setting;
    for (const name of namesIn(join(from, folder))) {
      // Keys and a stop get their turn.
      if (++this.#visited % FILES_BETWEEN_TURNS === 0) await nextTurn();
      signal.throwIfAborted();
      if (this.#failure) return;
      const path = folder + name;
      const source = `${from}/${path}`;
      const stats = lstatSync(onDisk(source), { throwIfNoEntry: false });
      // A `.git` file would point at the user's repository.
      if (!stats || (name === '.git' && outer !== 'rebuildable') || source === home) continue;
      const isTopIgnored = outer === 'own' && ignored.has(path);
      const zone = isTopIgnored ? 'ignored' : outer;
      if (stats.isSymbolicLink()) this.#link(path, relocatedLink(targetOf(source), path, this.#setting), zone);
      else if (linked || (isTopIgnored && stats.size > MAX_IGNORED_BYTES)) this.#link(path, source, zone);
      else if (stats.isDirectory()) await this.#folder(path, stats, zone, isTopIgnored);
      else if (stats.isFile()) await this.#file(path, stats, zone);
    }
  }

  async #folder(path: string, { mode }: Stats, outer: Zone, isTopIgnored: boolean): Promise<void> {
    const { from, to, isCovered } = this.#setting;
    const source = `${from}/${path}`;
    if (!canList(source) || isOtherWorktree(source)) return;
    const kind = outer === 'rebuildable' || (isCovered(path) ?? outer === 'own') ? undefined : rebuildableKind(source);
    if (outer !== 'rebuildable') this.stamps.set(path, kind ? REBUILDABLE : FOLDER);
    // CMake would go on building the original's sources.
    if (kind === 'build' && (statOf(`${source}/CMakeCache.txt`) || isLarge(source))) return;
    mkdirSync(onDisk(`${to}/${path}`));
    chmodSync(onDisk(`${to}/${path}`), mode | 0o700);
    const linked = isTopIgnored && !kind && isLarge(source);
    await this.#fill(`${path}/`, kind ? 'rebuildable' : outer, linked);
  }

  #link(path: string, target: string, zone: Zone): void {
    symlinkSync(onDisk(target), onDisk(`${this.#setting.to}/${path}`));
    this.#note(path, zone);
  }

  /** On this thread, with half the work of `copyFile`, which can share a disk's blocks. */
  #smallFile(path: string, { mode, atimeMs, mtimeMs }: Stats, zone: Zone): void {
    const { from, to } = this.#setting;
    let bytes: Buffer;
    try {
      bytes = readFileSync(onDisk(`${from}/${path}`));
    } catch (error) {
      if (isOutOfReach(error)) return;
      throw error;
    }
    const file = openSync(onDisk(`${to}/${path}`), 'wx', mode);
    try {
      writeFileSync(file, bytes);
      fchmodSync(file, mode);
      futimesSync(file, atimeMs / 1000, mtimeMs / 1000);
      this.#note(path, zone, fstatSync(file));
    } finally {
      closeSync(file);
    }
  }

  async #file(path: string, stats: Stats, zone: Zone): Promise<void> {
    const { atimeMs, mtimeMs, size } = stats;
    const { from, to } = this.#setting;
    const mayNameTree = zone === 'rebuildable' || isVenvScript(`${from}/${path}`);
    const isPoolFull = this.#copying.size >= FILES_AT_ONCE;
    if (isPoolFull && size <= SMALL_BYTES && !mayNameTree) return this.#smallFile(path, stats, zone);
    if (isPoolFull) await this.#copying.values().next().value;
    const copying: Promise<void> = copyFile(
      onDisk(`${from}/${path}`),
      onDisk(`${to}/${path}`),
      constants.COPYFILE_FICLONE,
    )
      .then(() => {
        if (mayNameTree) relocateScript(path, size, this.#setting);
        // Build tools tell by these times what is stale.
        utimesSync(onDisk(`${to}/${path}`), atimeMs / 1000, mtimeMs / 1000);
        this.#note(path, zone);
      })
      .catch((error) => {
        if (!isOutOfReach(error)) this.#failure ??= error;
      })
      .finally(() => this.#copying.delete(copying));
    this.#copying.add(copying);
  }

  #note(path: string, zone: Zone, stats?: Stats): void {
    if (zone !== 'rebuildable')
      this.stamps.set(path, stampOf(stats ?? lstatSync(onDisk(`${this.#setting.to}/${path}`))));
    if (zone === 'own' && !isRaw(path)) this.own.push(path);
  }
}

const isOutOfReach = (error: unknown): boolean => codeOf(error) === 'ENOENT' || codeOf(error) === 'EACCES';

const isVenvScript = (path: string): boolean => /\/bin\/[^/]+$/.test(path) && !!statOf(join(path, '../../pyvenv.cfg'));

const isOtherWorktree = (folder: string): boolean =>
  Boolean(statOf(`${folder}/.git`)?.isFile() && /\/worktrees\/[^/]+\s*$/.test(readTextFile(`${folder}/.git`) ?? ''));

function isLarge(top: string): boolean {
  let bytes = 0;
  const folders = [top];
  for (const folder of folders) {
    for (const entry of readableEntries(folder)) {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) folders.push(path);
      else if (entry.isFile()) bytes += BLOCK_BYTES + (statOf(path)?.size ?? 0);
      if (bytes > MAX_IGNORED_BYTES) return true;
    }
  }
  return false;
}
