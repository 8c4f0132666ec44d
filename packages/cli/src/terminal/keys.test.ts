import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KeyDecoder } from './keys.ts';

function decoded(...chunks: string[]): unknown[] {
  const decoder = new KeyDecoder();
  return [...chunks.flatMap((chunk) => decoder.push(chunk)), ...decoder.flush()].map((input) =>
    input.type === 'key' ? [input.key.name, input.key.text].filter(Boolean).join(':') : input,
  );
}

test.each([
  ['hi\r', ['text:hi', 'enter']],
  ['\x1b\x1b', ['escape', 'escape']],
  ['\x1b\r\x1b[13;2u\n\x1b[27;2;13~', ['alt+enter', 'shift+enter', 'ctrl+j', 'shift+enter']],
  ['\x1b[99;5u\x1b[27u\x1b[57414u\x1b[9;2u', ['ctrl+c', 'escape', 'enter', 'shift+tab']],
  ['\x1bOA\x1b[1;5D\x1b\x1b[A\x1b[3~\x1b\x7f', ['up', 'ctrl+left', 'alt+up', 'delete', 'alt+backspace']],
  ['\x1b[<0;3;4M\x1b[<0;3;4m\x1b[?62;c\x1b[<65;3;4M', ['click', 'wheeldown']],
  ['\x1b[1089;5u\x1b[968::99;5u\x1b[1080;3u\x1b[99::105;5u\x1bOQ', ['ctrl+c', 'ctrl+c', 'alt+b', 'ctrl+c', 'f2']],
  ['\x1b[200~a\x1b[106;5ub\x1b[27;5;106~c\x1b[13u\x1b[105;5ud\x1b[201~', ['paste:a\nb\nc\r\td']],
  ['\x1b]11;rgb:ffff/ffff/ffff\x07', [{ type: 'report', report: { background: 'light' } }]],
])('reads %j', (bytes, keys) => {
  expect(decoded(bytes)).toEqual(keys);
});

test('an unmarked paste is one paste, even if a read holds only a line end', () => {
  expect(decoded('one\rtwo', '\r', 'three')).toEqual(['paste:one\rtwo\rthree']);
});

test('a marked paste is the same wherever the reads split it', () => {
  const bytes = '\x1b[200~one\rtwo\x1b[A\x1b[201~\x1b[D';
  const cut = fc.nat(bytes.length);
  const property = fc.property(cut, cut, (a, b) => {
    const [first, second] = [Math.min(a, b), Math.max(a, b)];
    expect(decoded(bytes.slice(0, first), bytes.slice(first, second), bytes.slice(second))).toEqual([
      'paste:one\rtwo\x1b[A',
      'left',
    ]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
