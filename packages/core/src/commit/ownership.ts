import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { hashBlob } from '../blob-id/index.ts';
import type { ChangedFile, Repository } from './repository.ts';

/** One change that the conversation made to a file, as git's ids of its bytes. An absent file has none. */
interface Step {
  before?: string;
  after?: string;
}

/** By absolute path, oldest step first. */
export type OwnChanges = Map<string, Step[]>;

/** The files in which the conversation's steps do not account for the whole difference from HEAD. */
export async function mixedFiles(
  repository: Repository,
  files: ChangedFile[],
  own: OwnChanges,
  signal: AbortSignal,
): Promise<string[]> {
  const mixed: string[] = [];
  for (const file of files) {
    const path = join(repository.top, file.path);
    const starts = unbrokenStarts(own.get(path) ?? [], idOfFile(path));
    // A checkout can differ from its blob, as with `core.autocrlf`.
    const checkedOut = async (): Promise<string> =>
      hashBlob(Buffer.from((await repository.attempt(['cat-file', '--filters', `HEAD:${file.path}`], signal)).stdout));
    const accounted = starts.includes(file.headBlob) || (file.headBlob && starts.includes(await checkedOut()));
    if (!accounted) mixed.push(file.path);
  }
  return mixed;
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
