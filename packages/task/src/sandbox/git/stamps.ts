import { statOf } from '@tongs/foundation/paths';

/** A change this recent may be followed by another within the same tick of the file system's clock. */
const TICK_MS = { fine: 20, coarse: 2000 };

function stampOf(path: string): string {
  const stats = statOf(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
}

function isFresh(path: string): boolean {
  const changedAt = statOf(path)?.mtimeMs ?? 0;
  return Math.abs(Date.now() - changedAt) < (changedAt % 1000 ? TICK_MS.fine : TICK_MS.coarse);
}

/** Returns a function that tells, by one `stat` each, whether the paths are surely as they are now. */
export function stamp(paths: string[]): () => boolean {
  const stamps = paths.map(stampOf);
  const settled = !paths.some(isFresh);
  return () => settled && paths.every((path, index) => stampOf(path) === stamps[index]);
}
