import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { readTextFile } from '@tongs/foundation/files';
import { foldersDownTo, rebuildableKind, statOf } from '@tongs/foundation/paths';
import { liveParts } from './live-parts.ts';

const MAX_LOG_BYTES = 65_536;
const CLONED = /^0+ \w+ [^\t]*> (\d+) \S+\tclone: [^\n]*\n(?:[^\t\n]*\t(?:checkout|reset): [^\n]*\n)*$/;
const BUILD_FOLDER = /^(?:_?build|_deps|out|dist|tmp|\.cache)$/;

/**
 * Whether a nested `.git` is a clone with no work of its own, which a build or this run has made. A guard on it would
 * only make `rm -rf build` fail.
 */
export function isSpareClone(dotGit: string, root: string): boolean {
  const top = dirname(dotGit);
  if (basename(dotGit) !== '.git' || top === root || existsSync(join(dotGit, 'logs/refs/stash'))) return false;
  const log = statOf(join(dotGit, 'logs/HEAD'));
  if (!log?.isFile() || log.size > MAX_LOG_BYTES) return false;
  const [, seconds] = CLONED.exec(readTextFile(join(dotGit, 'logs/HEAD')) ?? '') ?? [];
  if (!seconds || existsSync(join(dotGit, 'worktrees'))) return false;
  const isNew = Number(seconds) >= Math.floor(performance.timeOrigin / 1000);
  const isBuilt = (folder: string): boolean => BUILD_FOLDER.test(basename(folder)) || !!rebuildableKind(folder);
  return (isNew || foldersDownTo(root, top).some(isBuilt)) && !liveParts(dotGit, root, []).length;
}
