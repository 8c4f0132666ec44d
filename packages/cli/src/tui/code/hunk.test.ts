import { expect, test } from 'vitest';
import { colour } from '../../terminal/style.ts';
import { Hunk } from './hunk.ts';

test.each([
  ['a.py', ['    if so.', '    """', '    pass']],
  ['a.py', ['def f():', '    """', '    if so.', '    """', '    pass']],
  ['a.py', ['a = f"""', 'if so', '"""', 'pass']],
  ['a.ts', [' * if so', ' */', 'return']],
])('a hunk of %s tells the prose in %j from the code after it', (path, texts) => {
  const lines = texts.map((text) => ` ${text}`);
  const hunk = new Hunk({ oldStart: 9, newStart: 9, lines }, path, (text) => text);
  const painted = texts.map((_, index) => hunk.paint(index));
  expect(painted.join('\n')).not.toContain(colour.keyword('if'));
  expect(painted.at(-1)).toContain(colour.keyword(texts.at(-1)?.trim() ?? ''));
});
