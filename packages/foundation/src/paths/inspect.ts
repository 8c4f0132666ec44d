// Questions about a path, to which any failure is a "no".
import { accessSync, constants, type Dirent, lstatSync, readdirSync, type Stats, statSync } from 'node:fs';
import { isInDoubt, onDisk, pathFrom } from './raw-names.ts';

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(onDisk(path), { throwIfNoEntry: false });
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

export const canRead = (path: string): boolean => Boolean(statOf(path)?.isFile()) && permits(path, constants.R_OK);

export const canList = (folder: string): boolean => permits(folder, constants.R_OK | constants.X_OK);

/** What tongs cannot list, its commands cannot either. */
export function readableEntries(folder: string): Dirent[] {
  try {
    const entries = readdirSync(onDisk(folder), { withFileTypes: true });
    if (!entries.some(({ name }) => isInDoubt(name))) return entries;
    return readdirSync(onDisk(folder), { withFileTypes: true, encoding: 'latin1' }).map((entry) =>
      Object.assign(entry, { name: pathFrom(Buffer.from(entry.name, 'latin1')) }),
    );
  } catch {
    return [];
  }
}

export function permits(path: string, mode: number): boolean {
  try {
    accessSync(onDisk(path), mode);
    return true;
  } catch {
    return false;
  }
}
