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
