import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '@tongs/foundation/files';
import { homeOf } from '@tongs/foundation/paths';
import { MAX_EDITED } from './editor/draft.ts';

const KEPT = 1000;

export const historyPath = (env: NodeJS.ProcessEnv): string => join(homeOf(env), 'history.jsonl');

/** Oldest first. The file has one JSON string a line, so that several running programs can add to it. */
export function readHistory(path: string): string[] {
  let lines: string[];
  try {
    lines = readFileSync(path, 'utf8').split('\n');
    if (lines.length > 2 * KEPT) writeAtomically(path, lines.slice(-KEPT).join('\n'));
  } catch {
    return [];
  }
  return lines.slice(-KEPT).flatMap((line) => {
    try {
      return line.startsWith('"') ? (JSON.parse(line) as string) : [];
    } catch {
      // A line that a crash cut short.
      return [];
    }
  });
}

export function appendHistory(path: string, masked: string): void {
  if (masked.length <= MAX_EDITED) appendFileSync(path, `${JSON.stringify(masked)}\n`, { mode: 0o600 });
}
