import type { RipgrepOptions } from './ripgrep.ts';

export { searchTools } from './tools.ts';

/** A tree's files under the ignore rules, hidden ones included: relative to `root`, and sorted. */
export async function listFiles(root: string, options: RipgrepOptions): Promise<string[]> {
  return (await import('./ripgrep.ts')).listFiles(root, options);
}
