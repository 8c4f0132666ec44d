import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A file that ships with tongs, such as `templates/skills`, whether this code runs bundled or from source. */
export function installedPath(relative: string): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'templates/agents')) && folder !== dirname(folder)) folder = dirname(folder);
  return join(folder, relative);
}
