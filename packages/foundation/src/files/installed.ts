import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file that ships with tongs, such as `templates/skills`, whether this code runs bundled or from source. */
export function installedPath(relative: string): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'templates/agents')) && folder !== dirname(folder)) folder = dirname(folder);
  return join(folder, relative);
}

/**
 * Call it just before a package is looked up. When its last `stat` was of a socket or a pipe, Node does not
 * follow the links in a package's path, and so misses the dependencies that pnpm has put beside it.
 */
export const forgetLastStat = (): void => void statSync('/');
