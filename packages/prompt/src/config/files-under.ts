import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder } from '@tongs/foundation/files';

/** The files with matching names in a folder and its subfolders. Hidden ones, such as an editor's, are left out. */
export function filesUnder(folder: string, pattern: RegExp): string[] {
  if (!existsSync(folder)) return [];
  return listFolder(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.')) return [];
    if (entry.isDirectory()) return filesUnder(path, pattern);
    return pattern.test(entry.name) ? path : [];
  });
}
