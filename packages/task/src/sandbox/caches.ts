import { join } from 'node:path';
import { isFolder, realPath } from '@tongs/foundation/paths';

/** Where build tools keep their caches, and the variable that moves each, if an empty one would do. */
const CACHES = [
  { folder: '.npm', variable: 'npm_config_cache', movable: true },
  { folder: '.cache', variable: 'XDG_CACHE_HOME', movable: true },
  { folder: '.cargo', variable: 'CARGO_HOME' },
  { folder: 'go/pkg/mod', variable: 'GOMODCACHE' },
  { folder: '.gradle', variable: 'GRADLE_USER_HOME' },
  { folder: '.m2', variable: 'MAVEN_USER_HOME' },
];

export interface Cache {
  variable: string;
  path: string;
}

export const existingCaches = (env: NodeJS.ProcessEnv, userHome: string): Cache[] =>
  CACHES.map(({ folder, variable }) => ({ variable, path: realPath(env[variable] || join(userHome, folder)) })).filter(
    ({ path }) => isFolder(path),
  );

/** Moves into `tmp` the caches that cannot be written where they are. */
export function temporaryEnv(tmp: string, writable: Cache[] = []): Record<string, string> {
  const moved = CACHES.filter(
    ({ variable, movable }) => movable && !writable.some((cache) => cache.variable === variable),
  );
  return { TMPDIR: tmp, ...Object.fromEntries(moved.map(({ folder, variable }) => [variable, join(tmp, folder)])) };
}
