import { basename, extname, join } from 'node:path';
import { messageOf, UserError } from '@tongs/foundation';
import { filesUnder, type Origin } from '../config/index.ts';
import { builtInLayouts } from './built-in.ts';
import { type LayoutEntry, layoutId } from './layout.ts';

/** By id. The project's replace the user's, which replace the built-in ones. */
export async function findLayouts(origins: Origin[], warn: (text: string) => void): Promise<Map<string, LayoutEntry>> {
  const entries = [...builtInLayouts];
  for (const { folder, config } of origins) {
    for (const path of filesUnder(join(folder, 'layouts'), /\.ya?ml$/i)) entries.push(...(await inFile(path, warn)));
    if (config?.data.layouts) entries.push(...(await import('./definition.ts')).layoutsInMap(config.file));
  }
  return new Map(entries.map((entry) => [layoutId(entry.name), entry]));
}

async function inFile(path: string, warn: (text: string) => void): Promise<LayoutEntry[]> {
  const name = basename(path, extname(path));
  try {
    return (await import('./definition.ts')).layoutsInFile(path, name);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    warn(messageOf(error));
    return [{ name, source: path, load: () => Promise.reject(error) }];
  }
}

export function selectLayout(
  layouts: Map<string, LayoutEntry>,
  name: string,
  complain: (problem: string, fallback: string) => void,
): LayoutEntry {
  const found = layouts.get(layoutId(name));
  if (found) return found;
  const known = [...layouts.values()].map((entry) => entry.name).join(', ');
  complain(`Layout not found: ${name}. The known layouts are ${known}.`, 'Using tongs/default.');
  return layouts.get(layoutId('default')) as LayoutEntry;
}
