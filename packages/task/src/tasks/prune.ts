import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';

const MAX_AGE_MS = 7 * 24 * 3600 * 1000;
const MAX_FOLDER_BYTES = 200_000_000;

/** Removes the logs that are older than a week, and the oldest of those that overfill the folder. */
export async function pruneLogs(folder: string): Promise<void> {
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  const files = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path) })));
  let total = 0;
  for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
    total += stats.size;
    if (total > MAX_FOLDER_BYTES || Date.now() - stats.mtimeMs > MAX_AGE_MS) await rm(path, { force: true });
  }
}
