import { expect, test } from 'vitest';
import { type FileState, introducedErrors } from './introduced.ts';

/** `code ! message` is a line with an error. */
function state(...lines: string[]): FileState {
  const parts = lines.map((line) => line.split(' ! '));
  const errors = parts.flatMap(([, message], line) => {
    const start = { line, character: 0 };
    return message ? { range: { start, end: start }, message } : [];
  });
  return { text: parts.map(([code]) => code).join('\n'), errors };
}

test.each<[string, string[], string[], number[]]>([
  ['pushed down', ['a ! no a'], ['x', 'a ! no a'], []],
  ['on an edited line', ['a ! no a', 'z'], ['a + 1 ! no a', 'z'], []],
  ['moved', ['a ! no a', 'x', 'y', 'z'], ['x', 'y', 'z', '  a ! no a'], []],
  ['quoting a line number', ['a ! see line 1'], ['x', 'a ! see line 2'], []],
  ['made a second time', ['x', 'a ! no a'], ['a ! no a', 'x', 'a ! no a'], [0]],
  ['mended, and made elsewhere', ['a ! no a', 'x', 'y'], ['b', 'x', 'f(a) ! no a'], [2]],
  ['replaced by another', ['a ! no a'], ['b ! no b'], [0]],
])('an error that was %s', (_, before, after, lines) => {
  expect(introducedErrors(state(...before), state(...after)).map(({ range }) => range.start.line)).toEqual(lines);
});
