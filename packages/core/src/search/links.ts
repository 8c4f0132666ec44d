import { join } from 'node:path';
import { isFolder, readableEntries, rebuildableKind } from '@tongs/foundation/paths';
import { shortList } from '@tongs/foundation/text';
import type { Location } from '../files/location.ts';

/** A search that found something looks only at its top folder, which costs nothing. */
const FOLDERS_AFTER_A_MISS = 300;

/** ripgrep passes linked folders over in silence. This names those near the top, on a line of its own. */
export function remarkOnLinks(top: Location, found: boolean, mayList: (folder: string) => boolean): string {
  const links: string[] = [];
  const waiting = ['.'];
  for (const [index, folder] of waiting.entries()) {
    if (index === (found ? 1 : FOLDERS_AFTER_A_MISS)) break;
    const path = join(top.path, folder);
    if (index && (rebuildableKind(path) || !mayList(path))) continue;
    for (const entry of readableEntries(path)) {
      if (entry.name === '.git' || entry.name === 'node_modules') continue;
      if (entry.isDirectory()) waiting.push(join(folder, entry.name));
      else if (entry.isSymbolicLink() && isFolder(join(path, entry.name)))
        links.push(join(top.name, folder, entry.name));
    }
  }
  return links.length ? `\n[Linked folders are searched only when given as the path: ${shortList(links, 10)}]` : '';
}
