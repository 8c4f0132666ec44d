import { expect, test } from 'vitest';
import { inert } from '../../terminal/inert.ts';
import { colour } from '../../terminal/style.ts';
import { renderDiff } from '../code/diff.ts';
import { Transcript } from './transcript.ts';

test('a diff is numbered, and only the changed word is marked', () => {
  const hunks = [{ oldStart: 9, newStart: 9, lines: [' keep', '-let total = 1;', '+let count = 1;', '+more'] }];
  const rows = renderDiff({ path: 'a', change: 'update', added: 2, removed: 1, hunks }, { columns: 80, clean: inert });
  expect(rows.map((row) => inert(row).trimEnd())).toEqual([
    '    9   keep',
    '   10 - let total = 1;',
    '   10 + let count = 1;',
    '   11 + more',
  ]);
  expect(rows[2]).toContain(`let ${colour.addedWord('count')} = 1;`);
});

test('what is kept of large results levels off', () => {
  const transcript = new Transcript(() => 200_000);
  const keptAfter = (turns: number): number => {
    for (let turn = 0; turn < turns; turn++) {
      transcript.add({
        kind: 'tool',
        title: 'Read',
        output: 'x'.repeat(100_000),
        isError: false,
        details: { kind: 'search', matches: 1 },
      });
    }
    return transcript.whole([]).length;
  };
  expect(keptAfter(100)).toBe(keptAfter(1900));
});
