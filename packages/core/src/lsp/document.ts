import { readFileSync, statSync } from 'node:fs';
import { decode } from '@tongs/foundation/files';
import { withLf } from '../files/line-ends.ts';

const MAX_DOCUMENT_BYTES = 2 * 1024 * 1024;

/** A file's text with LF line ends. Nothing if it is gone, unreadable or too large for a server. */
export function readDocument(path: string): string | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_DOCUMENT_BYTES) return undefined;
    return withLf(decode(readFileSync(path)).text);
  } catch {
    return undefined;
  }
}
