import type { Checkpoint, ToolResult } from '@tongs/foundation';
import { orAbort, waitAtMost } from '@tongs/foundation/waiting';

/** The model is kept waiting no longer than this for a line that only the person reads. */
const WAIT_MS = 1000;
const NAMED_FILES = 3;

/** Adds to a command's result what it changed. The checkpoint must have been ended. */
export async function withChanges(
  result: ToolResult,
  checkpoint: Checkpoint | undefined,
  signal: AbortSignal,
): Promise<ToolResult> {
  const { details } = result;
  if (details?.kind !== 'command' || !checkpoint?.counts) return result;
  let counted = result;
  const counting = checkpoint.counts().then((files) => {
    const total = (side: 'added' | 'removed'): number => files.reduce((sum, file) => sum + file[side], 0);
    const paths = files.slice(0, NAMED_FILES).map(({ path }) => path);
    const changed = { files: files.length, added: total('added'), removed: total('removed'), paths };
    if (files.length) counted = { ...result, details: { ...details, changed } };
  });
  await waitAtMost(WAIT_MS, orAbort(counting, signal)).catch(() => {});
  return counted;
}
