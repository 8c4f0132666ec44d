import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { hashBlob } from '../blob-id/index.ts';
import type { ChangedFile, Repository } from './repository.ts';

/** One change that the conversation made to a file, as git's ids of its bytes. An absent file has none. */
interface Step {
  before?: string;
  after?: string;
  /** A command changed it without naming it, so the user may have saved it meanwhile. */
  doubtful?: boolean;
}

/** By absolute path, oldest step first. */
export type OwnChanges = Map<string, Step[]>;

export interface Ownership {
  /** The staged content is taken, although the file has changed since. */
  asStaged?: boolean;
  /** `mixed`: the conversation's steps do not account for the whole difference from HEAD. */
  doubt?: 'mixed' | 'unsure';
}

/** Whose work a file that the conversation changed is, and which version to take. Nothing, if its part is committed. */
export async function ownershipOf(
  repository: Repository,
  { path, headBlob, indexBlob, staged, unstaged }: ChangedFile,
  steps: Step[],
  signal: AbortSignal,
): Promise<Ownership | undefined> {
  async function judge(content: string | undefined): Promise<Ownership['doubt']> {
    const starts = unbrokenStarts(steps, content);
    // A checkout can differ from its blob, as with `core.autocrlf`.
    const checkedOut = async (): Promise<string> =>
      hashBlob(Buffer.from((await repository.attempt(['cat-file', '--filters', `HEAD:${path}`], signal)).stdout));
    const start = starts.indexOf(starts.includes(headBlob) || !headBlob ? headBlob : await checkedOut());
    if (start < 0) return 'mixed';
    // Steps that were committed before do not count.
    return steps.slice(-start - 1).some(({ doubtful }) => doubtful) ? 'unsure' : undefined;
  }

  const last = steps.at(-1);
  const now = [staged, unstaged].includes('D') ? undefined : idOfFile(join(repository.top, path));
  if (last?.after === headBlob && now !== headBlob) return undefined;
  const doubt = await judge(now);
  if (doubt !== 'mixed' || staged === '.' || unstaged === '.') return { doubt };
  if (indexBlob === last?.after) return { asStaged: true, doubt: await judge(indexBlob) };
  // A staged content that the file never had was picked by hand.
  return { asStaged: !steps.some(({ before, after }) => indexBlob === before || indexBlob === after), doubt };
}

/** The contents from which steps lead to `now` with nobody else's change between them. */
function unbrokenStarts(steps: Step[], now: string | undefined): (string | undefined)[] {
  const starts: (string | undefined)[] = [];
  let content = now;
  for (const { before, after } of steps.toReversed()) {
    if (after !== content) break;
    content = before;
    starts.push(before);
  }
  return starts;
}

function idOfFile(path: string): string | undefined {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) return hashBlob(readlinkSync(path, 'buffer'));
  return stats?.isFile() ? hashBlob(readFileSync(path)) : undefined;
}
