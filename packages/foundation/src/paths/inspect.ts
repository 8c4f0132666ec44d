// Questions about a path, to which any failure is a "no".
import { accessSync, constants, type Dirent, lstatSync, readdirSync, type Stats, statSync } from 'node:fs';

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false;

export function isLink(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  } catch {
    return false;
  }
}

export const isProgram = (path: string): boolean => Boolean(statOf(path)?.isFile()) && permits(path, constants.X_OK);

export const canList = (folder: string | Buffer): boolean => permits(folder, constants.R_OK | constants.X_OK);

/** What tongs cannot list, its commands cannot either. */
export function readableEntries(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function permits(path: string | Buffer, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}
