import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fileDiff, mergeText, splitLines } from './index.ts';

const text = fc
  .array(fc.constantFrom('a\n', 'b\n', 'c\r\n', '\n', 'd'), { maxLength: 30, size: 'max' })
  .map((lines) => lines.join(''));

test('a merge with only one changed side, or two equal ones, gives that side', () => {
  const property = fc.property(text, text, (base, changed) => {
    for (const [ours, theirs] of [
      [base, changed],
      [changed, base],
      [changed, changed],
    ] as const) {
      expect(mergeText(base, ours, theirs)).toEqual({ text: changed });
    }
  });
  fc.assert(property, { seed: 1 });
});

test('the hunks of a diff turn the old lines into the new', () => {
  const bare = (whole: string): string[] => splitLines(whole).map((line) => line.replace(/\r?\n$/, ''));
  const property = fc.property(text, text, (before, after) => {
    const lines = bare(before);
    for (const hunk of fileDiff('a', before, after).hunks) {
      const side = (without: string): string[] =>
        hunk.lines.flatMap((line) => (line[0] === without ? [] : line.slice(1)));
      expect(lines.splice(hunk.newStart - 1, side('+').length, ...side('-'))).toEqual(side('+'));
    }
    expect(lines).toEqual(bare(after));
  });
  fc.assert(property, { seed: 1 });
});

test('changes to one line, or insertions at one place, conflict at their line in our text', () => {
  expect(mergeText('a\nb\n', 'new\na\nB\n', 'a\nx\n')).toEqual({ conflictLines: [3] });
  expect(mergeText('a\n', 'a\nb\n', 'a\nc\n')).toEqual({ conflictLines: [2] });
});
