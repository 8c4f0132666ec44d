import fc from 'fast-check';
import { expect, test } from 'vitest';
import { highlight } from './highlight.ts';
import { languageOf } from './languages.ts';

function spansOf(name: string, code: string) {
  let open = '';
  return code.split('\n').map((line) => {
    const read = highlight(line, languageOf(name), open);
    open = read.open;
    return read.spans;
  });
}

test.each([
  ['a.ts', 'const a: Map = f(1); // b', '<keyword const> a: <type Map> = <accent f>(<number 1>); <muted // b>'],
  [
    'js',
    `a = \`b\nif \${c} "\nif\` + d\nif`,
    `a = <string \`b>\n<string if >\${c}<string  ">\n<string if\`> + d\n<keyword if>`,
  ],
  ['js', "a = 'b\nif", "a = <string 'b>\n<keyword if>"],
  ['js', "a = `b`;\n`c` 'd\nif", "a = <string `b`>;\n<string `c`> <string 'd>\n<keyword if>"],
  ['x.py', '"""a "if"\nif\n"""\nif', '<string """a "if">\n<string if>\n<string """>\n<keyword if>'],
  ['go', 'a := `b\nif`\nif', 'a := <string `b>\n<string if`>\n<keyword if>'],
  ['rs', "fn f<'a>() /* b\n*/ if", "<keyword fn> f<'a>() <muted /* b>\n<muted */> <keyword if>"],
  ['sh', 'echo $# a#b # c', 'echo $# a#b <muted # c>'],
  ['ci.YML', '- runs-on: a # b', '<accent - runs-on>: a <muted # b>'],
  ['json', '"a": "b",', '<accent "a">: <string "b">,'],
  ['css', '  max-width: 0;', '  <accent max-width>: <number 0>;'],
  ['html', "it's 1\n<!-- a\nb --> c", "it's 1\n<muted <!-- a>\n<muted b -->> c"],
  ['diff', "+a\n-b\n it's", "<good +a>\n<bad -b>\n it's"],
  ['notes.txt', "it's 1", "it's 1"],
])('colours %s: %j', (name, code, expected) => {
  const marked = spansOf(name, code).map((spans) =>
    spans.map(({ text, tone }) => (tone ? `<${tone} ${text}>` : text)).join(''),
  );
  expect(marked.join('\n')).toBe(expected);
});

test('colouring changes no character', () => {
  const pieces = [...'<>/*"\'`{}$\\#- \t\na1=(é😀', '</', '/>', '<!--', '"""', '<script>', '</script>'];
  const names = fc.constantFrom('js', 'tsx', 'html', 'css', 'py', 'rs', 'yaml', 'lua', 'md');
  const property = fc.property(names, fc.string({ unit: fc.constantFrom(...pieces), size: 'medium' }), (name, code) => {
    const lines = spansOf(name, code).map((spans) => spans.map(({ text }) => text).join(''));
    expect(lines.join('\n')).toBe(code);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
