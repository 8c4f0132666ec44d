import type { FileDiff } from '@tongs/foundation';
import { lineChanges, splitLines } from './lines.ts';

const CONTEXT_LINES = 3;

/** An absent text stands for an absent file. */
export function fileDiff(path: string, before: string | undefined, after: string | undefined): FileDiff {
  const old = splitLines(before ?? '');
  const change = before === undefined ? 'create' : after === undefined ? 'delete' : 'update';
  const diff: FileDiff = { path, change, added: 0, removed: 0, hunks: [] };
  const show = (sign: string, lines: string[]): void => {
    for (const line of lines) diff.hunks.at(-1)?.lines.push(sign + line.replace(/\r?\n$/, ''));
  };

  let position = 0;
  for (const { start, end, lines } of lineChanges(old, splitLines(after ?? ''))) {
    if (!diff.hunks.length || start - position > 2 * CONTEXT_LINES) {
      show(' ', old.slice(position, position + CONTEXT_LINES));
      position = Math.max(0, start - CONTEXT_LINES);
      diff.hunks.push({ oldStart: position + 1, newStart: position + 1 + diff.added - diff.removed, lines: [] });
    }
    show(' ', old.slice(position, start));
    show('-', old.slice(start, end));
    show('+', lines);
    diff.removed += end - start;
    diff.added += lines.length;
    position = end;
  }
  show(' ', old.slice(position, position + CONTEXT_LINES));
  return diff;
}

export function unifiedDiff({ path, change, hunks }: FileDiff): string {
  const range = (start: number, lines: string[], without: string): string => {
    const count = lines.filter((line) => !line.startsWith(without)).length;
    return `${count ? start : start - 1},${count}`;
  };
  return [
    `--- ${change === 'create' ? '/dev/null' : `a/${path}`}`,
    `+++ ${change === 'delete' ? '/dev/null' : `b/${path}`}`,
    ...hunks.flatMap(({ oldStart, newStart, lines }) => [
      `@@ -${range(oldStart, lines, '+')} +${range(newStart, lines, '-')} @@`,
      ...lines,
    ]),
  ].join('\n');
}
