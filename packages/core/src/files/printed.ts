import { readFileSync } from 'node:fs';
import type { AgentScope, FinishedCall } from '@tongs/foundation';
import { decode } from '@tongs/foundation/files';
import { realPath, shownPath, statOf } from '@tongs/foundation/paths';
import { withLf } from './line-ends.ts';
import type { OnHost } from './location.ts';
import { SeenFile } from './seen.ts';

const MAX_FILES = 20;

/** A file that a command names counts as read if all of it stands in the output, or in the command's here-document. */
export function notePrinted({ call, result, named = [] }: FinishedCall, scope: AgentScope, onHost: OnHost): void {
  const output = withLf(result.text);
  const shown = [output, output.replace(/^ *\d+\t/gm, ''), String(call.input.command)];
  const maxBytes = 4 * Math.max(...shown.map(({ length }) => length));
  for (const path of named.slice(0, MAX_FILES).map(onHost)) {
    const stats = statOf(path);
    if (!stats?.isFile() || stats.size > maxBytes) continue;
    const bytes = bytesOf(path);
    const text = withLf(decode(bytes).text).trim();
    if (text && shown.some((place) => place.includes(text)))
      new SeenFile(scope.conversation, shownPath(scope.tree.root, realPath(path))).record(bytes, 0, 'end');
  }
}

/** The command may have failed to read it too. */
function bytesOf(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch {
    return Buffer.alloc(0);
  }
}
