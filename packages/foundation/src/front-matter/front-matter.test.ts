import { expect, test } from 'vitest';
import { parseFrontMatter } from './index.ts';

const field = (value: string) => parseFrontMatter(`---\nfirst: 1\nfield:${value}\nlast: 2\n---\nBody`);

test.each([
  [' Use when: the build fails, see issue #12', 'Use when: the build fails, see issue #12'],
  [' [file] [line]', '[file] [line]'],
  [' "a \\"b\\"\\n\\u00e9" # note', 'a "b"\né'],
  [" 'it''s'", "it's"],
  [' "Deploy" or "ship"', '"Deploy" or "ship"'],
  [' sonnet # the cheaper one', 'sonnet'],
  [' >-\n  one\n  two\n\n  three', 'one two\nthree'],
  [' |\n  one\n    two: 2\n', 'one\n  two: 2'],
  ['\n  starts on\n  the next line', 'starts on the next line'],
  ['', undefined],
])('the text of %j', (value, text) => {
  expect(field(value).text('field')).toBe(text);
  expect(field(value).text('last')).toBe('2');
});

test.each([
  ' Read, Bash(git add *), Grep',
  ' Read Bash(git add *) Grep',
  ' "Read, Bash(git add *), Grep"',
  ' [Read, "Bash(git add *)", \'Grep\'] # few',
  '\n  - Read\n  - "Bash(git add *)"\n\n  - Grep',
  '\n- Read\n- Bash(git add *)\n- Grep',
])('the list of %j', (value) => {
  expect(field(value).list('field')).toEqual(['Read', 'Bash(git add *)', 'Grep']);
});

test('an empty list is not an absent one', () => {
  expect([field(' []').list('field'), field('').list('field')]).toEqual([[], undefined]);
});

test('a name matches in any spelling, and a nested field is YAML', async () => {
  const matter = parseFrontMatter('---\nUser-Invocable: False\nlayout:\n  id: a\n  props: {n: 1}\n---\n');
  expect(matter.flag('userInvocable')).toBe(false);
  expect(await matter.data('layout')).toEqual({ id: 'a', props: { n: 1 } });
});

test.each([
  ['Text\n\n---\nname: x\n---', 'Text\n\n---\nname: x\n---'],
  ['---\n---\nText', 'Text'],
  ['\n---\na: b --- c\n---\n\nText\n---\nMore', 'Text\n---\nMore'],
])('the body of %j', (markdown, body) => {
  expect(parseFrontMatter(markdown).body).toBe(body);
});
