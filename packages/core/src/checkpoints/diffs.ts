import type { FileDiff, LineCounts } from '@tongs/foundation';
import { decode } from '@tongs/foundation/files';
import { isSecretFile } from '@tongs/foundation/paths';
import { fileDiff } from '../diff/index.ts';
import { binaryTypeOf } from '../files/sniff.ts';
import { type Change, oidsOf, type State } from './state.ts';
import type { BlobStore } from './store.ts';

/** `remark` stands where the lines cannot or must not be shown. */
export type ChangeDiff = FileDiff & { remark?: string; doubtful?: true };

/** Counting is a nicety, and stops at this much content. */
const MAX_COUNTED_BYTES = 8 * 2 ** 20;

export function diffOf({ path, before, after, doubtful }: Change, contents: Map<string, Buffer>): ChangeDiff {
  let remark = isSecretFile(path) ? 'it may hold secrets, so its lines are not shown' : undefined;
  const textOf = (state: State | undefined): string | undefined => {
    if (!state || state.kind === 'folder') return undefined;
    if (state.kind === 'link') return `link to ${state.target}`;
    const bytes = state.kind === 'file' ? contents.get(state.oid) : undefined;
    if (bytes && !binaryTypeOf(bytes)) return decode(bytes).text;
    remark = state.kind === 'uncovered' ? state.why : bytes ? 'it is a binary file' : 'its content has been pruned';
    return '';
  };
  const [old, now] = [textOf(before), textOf(after)];
  if (remark) return { ...fileDiff(path, old && '', now && ''), added: 0, removed: 0, hunks: [], remark, doubtful };
  const diff = { ...fileDiff(path, old, now), doubtful };
  const newMode = before?.kind === 'file' && after?.kind === 'file' && before.mode !== after.mode;
  return newMode ? { ...diff, remark: `mode ${before.mode.toString(8)} became ${after.mode.toString(8)}` } : diff;
}

export async function countsOf(changes: Change[], store: BlobStore): Promise<LineCounts[]> {
  const contents = new Map<string, Buffer>();
  let room = MAX_COUNTED_BYTES;
  for await (const [oid, bytes] of store.read(oidsOf(changes).filter((each) => !store.isLarge(each)))) {
    room -= bytes.length;
    if (room < 0) break;
    contents.set(oid, bytes);
  }
  return changes
    .map((change) => diffOf(change, contents))
    .map(({ path, added, removed }) => ({ path, added, removed }));
}
