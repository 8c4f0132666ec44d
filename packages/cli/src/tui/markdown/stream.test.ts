import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inert } from '../../terminal/inert.ts';
import { colour } from '../../terminal/style.ts';
import { MarkdownStream, renderMarkdown } from './stream.ts';

test.each([
  ['## Title\n\n\n\n**b** *i* ~~s~~ `c`', 'Title\n\nb i s c'],
  ['snake_case_name, 2 * 3 * 4, __init__.py, src/**/*.ts', 'snake_case_name, 2 * 3 * 4,\n__init__.py, src/**/*.ts'],
  ['[docs](https://a.example)', 'docs (https://a.example)'],
  ['- one two three four five six seven\n  1. [x] done', '• one two three four five six\n  seven\n  ✓ done'],
  ['Then run `npm test -- --watch --all` now', 'Then run\nnpm test -- --watch --all now'],
  ['1. step\n   ```\n   # **kept**\n   ```', '1. step\n┌─\n# **kept**\n└─'],
  ['- ```py\n  a\n      ```\n  ```\n*b*', '•\n┌─ py\na\n    ```\n└─\nb'],
  ['x**2 + y**2, (a)*(b)*(c)', 'x**2 + y**2, (a)*(b)*(c)'],
  ['(*.js,*.ts) **/dist/** f[i](x)', '(*.js,*.ts) **/dist/** f[i](x)'],
  ['***a*** __b c__ &lt;d&gt; <https://e.example>', 'a b c <d> https://e.example'],
  ['|a|b|\n|-|-|\n|`x || y`|1<br>2|', 'a      │ b\n───────┼──\nx || y │ 1\n       │ 2'],
  ['a | b\nc | d\n-- | --\n1 | 2', 'a | b\nc │ d\n──┼──\n1 │ 2'],
  [`- **注意：**${'東京'.repeat(7)}`, '• 注意：東京東京東京東京東京東\n  京東京'],
  ['|a|n|\n|-|-:|\n|東|10|', 'a  │  n\n───┼───\n東 │ 10'],
  ['a **b\nc** d\ne __f__ __init__', 'a b\nc d\ne f __init__'],
  ['> a\n> ```js\n> b **c**\n> ```\nd', '│ a\n│ ┌─ js\n│ b **c**\n│ └─\nd'],
  ['<div>\n**a** List<T>\n\n[1]: https://a.example', '<div>\na List<T>\n\n[1]: https://a.example'],
  ['1. a\n\n   b\n\n2. c\n3. d\n\ne', '1. a\n\n   b\n\n2. c\n3. d\n\ne'],
  ['a\n\n    b\n\n    c\n\nd', 'a\n\n    b\n\n    c\n\nd'],
])('renders %j', (markdown, expected) => {
  expect(inert(renderMarkdown(markdown, 30).join('\n')).replace(/ +$/gm, '')).toBe(expected);
});

test('a comment keeps its colour across lines', () => {
  expect(renderMarkdown('```js\n/* a\nif */ if\n```', 80)[2]).toBe(`${colour.muted('if */')} ${colour.keyword('if')}`);
});

test('a regular expression opens no comment, and HTML has its tags coloured', () => {
  const [, regex, next] = renderMarkdown('```js\n/a\\/*/\nif\n```', 80);
  expect([regex, next]).toEqual([colour.string('/a\\/*/'), colour.keyword('if')]);
  expect(renderMarkdown("```html\n<p>if it's</p>\n```", 80)[1]).toContain(`<${colour.keyword('p')}>if it's<`);
});

test('no word is lost or doubled, however the blocks are nested', () => {
  const starts = ['', '', '- ', '  - ', '1. ', '> ', '    ', '  ', '# ', '**', '```\n', '\n', '> - ', '\t', '---\n'];
  const property = fc.property(fc.array(fc.constantFrom(...starts), { maxLength: 50, size: 'max' }), (leads) => {
    const text = leads.map((lead, index) => `${lead}w${index}`).join('\n');
    expect(inert(renderMarkdown(text, 200).join('\n')).match(/w\d+/g)).toEqual(text.match(/w\d+/g));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('the lines are the same however the text is cut into deltas', () => {
  const text = '# T\r\n\r\n- a **b**\x1b[2J\n\n```py\nx = """a\nb"""\n```\n|a|b|\n|-|-|\n|1|2|\n\n> end';
  const property = fc.property(fc.integer({ min: 1, max: 20 }), (size) => {
    const stream = new MarkdownStream();
    const lines = text.match(new RegExp(`.{1,${size}}`, 'gs'))?.flatMap((delta) => stream.push(delta, 40)) ?? [];
    expect([...lines, ...stream.end(40)]).toEqual(renderMarkdown(text, 40));
  });
  fc.assert(property, { seed: 1 });
});
