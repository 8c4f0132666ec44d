import fc from 'fast-check';
import { expect, test } from 'vitest';
import { widthOf } from '../../terminal/layout.ts';
import { type Draft, EMPTY_DRAFT, expand, paste } from './draft.ts';
import { edit } from './edit.ts';
import { rowsOf } from './rows.ts';

const at = (marked: string): Draft => ({ ...EMPTY_DRAFT, text: marked.replace('|', ''), cursor: marked.indexOf('|') });
const after = (draft: Draft, keys: string): Draft =>
  keys.split(' ').reduce((now, name) => edit(now, { name }, 10) ?? now, draft);
const shown = ({ text, cursor }: Draft): string => `${text.slice(0, cursor)}|${text.slice(cursor)}`;

test.each([
  ['a👨‍👩‍👧|', 'backspace', 'a|'],
  ['|e\u0301🇰🇷x', 'right delete', 'e\u0301|x'],
  ['|a', 'backspace left', '|a'],
  ['a\n|b', 'backspace', 'a|b'],
  ['git src/a.js |', 'ctrl+w', 'git |'],
  ['git src/a.js|', 'alt+backspace alt+b', 'git src/|a.'],
  ['one |two\nthree', 'ctrl+k ctrl+a ctrl+y', 'two|one \nthree'],
  ['one|\ntwo', 'ctrl+k', 'one|two'],
  ['one two|', 'ctrl+u ctrl+_', 'one two|'],
  ['東京都\nabcd|', 'up', '東京|都\nabcd'],
  ['a|aaa bbbb cccc', 'down', 'aaaa bbbb c|ccc'],
])('%j after %s is %j', (before, keys, expected) => {
  expect(shown(after(at(before), keys))).toBe(expected);
});

test('a chip moves and is erased as one, and is sent in full', () => {
  const draft = paste(at('see |'), 'x\r\n'.repeat(20));
  expect(shown(after(draft, 'left'))).toBe('see |[Paste #1: 20 lines]');
  expect(expand(draft).text).toBe(`see ${'x\n'.repeat(20)}`);
  expect(expand(after(draft, 'backspace')).text).toBe('see ');
});

test('rows hold every character and fit the width', () => {
  const text = fc
    .array(fc.constantFrom('a', ' ', '東', '👨‍👩‍👧', '\n', 'word'), { maxLength: 60 })
    .map((parts) => parts.join(''));
  const property = fc.property(text, fc.integer({ min: 2, max: 20 }), (whole, columns) => {
    const rows = rowsOf(whole, columns).map(({ start, end }) => whole.slice(start, end));
    expect(rows.join('')).toBe(whole.replaceAll('\n', ''));
    expect(rows.filter((row) => widthOf(row) > columns)).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
