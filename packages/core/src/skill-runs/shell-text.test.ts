import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { asShellText, splitArguments } from './shell-text.ts';

const SPECIAL = [...' $`"\'\\;&|()<>*?#!{}\n~='];
const words = SPECIAL.map((first) => SPECIAL.map((second) => `${first}${second}a`).join(''));

test.each([
  ['printf %s ', ''],
  ['printf %s "', '"'],
  ["printf %s '", "'"],
  ['printf %s "$(printf %s ', ')"'],
  [`: "it's" \\"; printf %s "$(printf %s "`, '")"'],
])('any word after %j reaches the program as it is', (before, after) => {
  const script = words.map((text) => `${before}${asShellText([text], before)}${after}; printf '\\0'`).join('\n');
  expect(execFileSync('bash', ['--norc', '-c', script], { encoding: 'utf8' }).split('\0').slice(0, -1)).toEqual(words);
});

test.each(['cat <<END\n', 'echo $(( ', 'true # ', 'echo `', "echo $'", 'echo \\', 'echo $'])(
  'after %j only plain words are taken',
  (before) => {
    expect(() => asShellText(['a;b'], before)).toThrow('cannot be put safely');
  },
);

test('an apostrophe inside a word opens no quote', () => {
  expect(splitArguments(`don't "a \\"b\\"" 'c d' --message="e f" it's`)).toEqual([
    "don't",
    'a "b"',
    'c d',
    '--message=e f',
    "it's",
  ]);
});
