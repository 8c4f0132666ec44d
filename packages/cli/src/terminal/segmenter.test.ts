import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { isNarrow, segmenter } from './segmenter.ts';

const PLANE = Array.from({ length: 0xd800 }, (_, code) => String.fromCharCode(code));

test('every character that skips the Unicode tables is one cell wide', () => {
  expect(PLANE.filter((character) => isNarrow(character) && stringWidth(character) !== 1)).toEqual([]);
});

test('every character is split as Intl.Segmenter splits it', () => {
  const real = new Intl.Segmenter();
  const differs = (text: string): boolean =>
    Array.isArray(segmenter.segment(text)) && [...real.segment(text)].length !== text.length;
  expect(PLANE.filter((character) => differs(`a${character}${character}`))).toEqual([]);
});

test('a long text is split as Intl.Segmenter splits it, wherever its slices end', () => {
  const clusters = `${'👩‍👩‍👧🇩🇪🇫🇷👍🏽漢e\u0301\r\n'.repeat(40)}a${'\u0301'.repeat(600)}😀`;
  const plain = (segments: Iterable<{ segment: string; index: number }>): string[] =>
    Array.from(segments, ({ segment, index }) => `${index} ${segment}`);
  for (let shift = 0; shift < 26; shift++) {
    const text = 'x'.repeat(shift) + clusters;
    expect(plain(segmenter.segment(text))).toEqual(plain(new Intl.Segmenter().segment(text)));
  }
});
