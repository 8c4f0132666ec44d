import { lstatSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf, ToolError } from '@tongs/foundation';

export interface Location {
  path: string;
  /** Relative to the project where it lies inside. */
  name: string;
}

export function locate(given: string, root: string, userHome: string): Location {
  if (!given.trim() || given.includes('\0')) throw new ToolError('The path is empty or holds a zero byte.');
  const path = /^~(\/|$)/.test(given) ? join(userHome, given.slice(1)) : resolve(root, given);
  return { path, name: nameWithin(root, path) };
}

export function nameWithin(root: string, path: string): string {
  if (path === root) return '.';
  return path.startsWith(join(root, '/')) ? path.slice(join(root, '/').length) : path;
}

/** Where a write to this path would land, also if the file, its folders or a link's target do not exist yet. */
export function realTarget(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    const folder = realTarget(dirname(path));
    const last = join(folder, basename(path));
    const dangles = lstatSync(last, { throwIfNoEntry: false })?.isSymbolicLink();
    return dangles ? realTarget(resolve(folder, readlinkSync(last))) : last;
  }
}

/** Nothing if the file is absent. Refuses what is not a regular file, since opening a pipe or a device could hang. */
export function statFile({ path, name }: Location): Stats | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isFile()) return stats;
  if (stats.isDirectory()) throw new ToolError(`${name} is a folder. List its files with glob.`);
  throw new ToolError(`${name} is a pipe (FIFO), socket or device, not a regular file.`);
}

export function missing({ name }: Location): ToolError {
  return new ToolError(`${name} does not exist. Find the right path with glob.`);
}

export function formatSize(bytes: number): string {
  return bytes < 1e6 ? `${bytes} bytes` : `${(bytes / 2 ** 20).toFixed(1)} MB, ${bytes} bytes`;
}
