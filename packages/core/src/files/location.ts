import { type Stats, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { type AgentScope, ToolError } from '@tongs/foundation';
import { expandHome, shownPath } from '@tongs/foundation/paths';
import { lookAlikeOf } from './look-alike.ts';

export interface Location {
  path: string;
  /** Relative to the agent's folder where it lies in the tree. */
  name: string;
}

const MAX_PATH_LENGTH = 4096;

/** Where the file lies that commands know by this path. They may have a `/tmp` and caches of their own. */
export type OnHost = (path: string) => string;

type Place = Pick<AgentScope, 'cwd' | 'tree'>;

export function locate(given: string, from: Place, userHome: string, onHost?: OnHost): Location {
  if (!given.trim() || given.includes('\0')) throw new ToolError('The path is empty or holds a zero byte.');
  if (given.length > MAX_PATH_LENGTH) throw new ToolError('The path is over the limit of 4,096 characters.');
  const path = resolve(from.cwd, expandHome(given, userHome));
  return { path: onHost?.(path) ?? path, name: nameFrom(from, path) };
}

/** For a file that should be there: a name that only looks like the given one will do. */
export function locateExisting(given: string, from: Place, userHome: string, onHost?: OnHost): Location {
  const asked = locate(given, from, userHome, onHost);
  const path = lookAlikeOf(asked.path);
  return path === asked.path ? asked : { path, name: nameFrom(from, path) };
}

export const nameFrom = ({ cwd, tree }: Place, path: string): string => shownPath(cwd, path, tree.root);

/** Nothing if the file is absent. Refuses what is not a regular file, since opening a pipe or a device could hang. */
export function statFile({ path, name }: Location): Stats | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isFile()) return stats;
  if (stats.isDirectory()) throw new ToolError(`${name} is a folder. List its files with glob.`);
  throw new ToolError(`${name} is a pipe (FIFO), socket or device, not a regular file.`);
}

export const isNotebook = ({ name }: Location): boolean => /\.ipynb$/i.test(name);

export function missing({ name }: Location): ToolError {
  return new ToolError(`${name} does not exist. Find the right path with glob.`);
}

export function formatSize(bytes: number): string {
  return bytes < 1e6 ? `${bytes} bytes` : `${(bytes / 2 ** 20).toFixed(1)} MB, ${bytes} bytes`;
}
