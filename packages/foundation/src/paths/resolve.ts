import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative } from 'node:path';

const MAX_LINKS = 40;

/** Where an absolute path leads, also if its end does not exist yet or is a link to something that does not. */
export function realPath(path: string, links = 0): string {
  // Absent paths are common, and an exception costs many times what asking first does.
  try {
    if (existsSync(path)) return realpathSync.native(path);
  } catch {
    // It has just gone.
  }
  if (dirname(path) === path) return path;
  const folder = realPath(dirname(path), links);
  const entry = join(folder, basename(path));
  try {
    if (!lstatSync(entry, { throwIfNoEntry: false })) return entry;
    const target = readlinkSync(entry);
    return links < MAX_LINKS ? realPath(isAbsolute(target) ? target : `${folder}/${target}`, links + 1) : entry;
  } catch {
    return entry;
  }
}

/** Whether `path` is `folder` or lies below it. Both are absolute and normalised. */
export const isInside = (path: string, folder: string): boolean =>
  path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/' || folder.endsWith('/'));

/** The folders on the way from just below `top` down to `path`, which is the last. */
export const foldersDownTo = (top: string, path: string): string[] =>
  path !== top && isInside(path, top) ? [...foldersDownTo(top, dirname(path)), path] : [];

export const expandHome = (path: string, userHome: string): string => path.replace(/^~(?=\/|$)/, () => userHome);

/** From the folder if it lies below `top`, else in full. */
export const shownPath = (folder: string, path: string, top = folder): string =>
  isInside(path, folder) || (isInside(path, top) && isInside(folder, top)) ? relative(folder, path) || '.' : path;
