import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BYPASS, call, makeProject } from '../support/project.mjs';
import { REPOSITORY } from '../support/scratch.mjs';
import { deferred, edit, inTurn, read, reported, resultsOf } from './script.mjs';

const installed = (path) => realpathSync(join(REPOSITORY, 'node_modules', path));
const lsp = (operation, symbol, more) => deferred('lsp', { operation, symbol, ...more });

/** Runs the calls with the servers on the PATH. A first question to the server waits out its start. */
async function run(project, calls, mode = BYPASS) {
  const model = await project.serve(inTurn(calls));
  const env = { PATH: `${project.env.PATH}:${installed('.bin')}` };
  expect(await project.run(['-p', 'go', '--trust', ...mode], { env })).toMatchObject({ code: 0, stderr: '' });
  return model;
}

test.each([
  ['typescript-language-server', 'typescript-6'],
  ['TypeScript 7', 'typescript'],
])('%s reports the errors of an edit, in a caller too, and not an old one', async (_, compiler) => {
  const project = makeProject({
    'tsconfig.json': { compilerOptions: { strict: true, types: [], lib: ['es5'] } },
    'area.ts':
      'export const old: number = "old";\r\n/** The size of a square. */\r\nexport function area(side: number) {\r\n  return side * side;\r\n}\r\n',
    'main.ts': 'import { area } from "./area";\nexport const size = area(2);\n',
    'private/key.ts': 'import { area } from "../area";\nexport const hidden = area(31337);\n',
    'leak.ts': 'import { hidden } from "./private/key";\nexport const copy = hidden;\n',
    '~/.tongs/settings.json': { permissions: { deny: ['Read(private/**)'] } },
  });
  mkdirSync(project.path('node_modules'));
  symlinkSync(installed(compiler), project.path('node_modules/typescript'));
  const model = await run(project, [
    lsp('definition', 'area'),
    lsp('references', 'area'),
    lsp('hover', 'area', { file_path: 'main.ts', line: 2 }),
    lsp('symbols', 'siz'),
    lsp('hover', 'hidden', { file_path: 'leak.ts', line: 2 }),
    lsp('definition', 'nowhere'),
    edit('area.ts', 'export const old', '// moved down\nexport const old'),
    edit('area.ts', 'side: number) {', 'side: number, unit: string) {\n  missing();'),
    lsp('symbols', '', { file_path: 'area.ts' }),
  ]);

  const [definition, references, hover, symbols, denied, unknown] = resultsOf(model);
  expect(definition).toBe('area.ts:3 export function area(side: number) {');
  expect(references).toContain('main.ts:2 export const size = area(2);');
  expect(references).not.toMatch(/private|31337|This is for/);
  expect(hover).toMatch(/area\(side: number\): number.*The size of a square/s);
  expect(symbols).toMatch(/^main\.ts:2 \w+ size$/m);
  expect(denied).toBe('hidden is defined in a file that you may not read.');
  expect(unknown).toMatch(/^No symbol named nowhere/);
  expect(resultsOf(model).at(-1)).toMatch(/^area\.ts:4 function area$/m);
  expect(reported(model).sort()).toEqual([
    "area.ts:5:3 Cannot find name 'missing'.",
    expect.stringMatching(/^main\.ts:2:21 Expected 2 arguments, but got 1\./),
  ]);
});

test('pyright, in the sandbox, reports the error of an edit and not an old one, and sees a file that a command made', async () => {
  const project = makeProject({
    'shop.py': 'old: int = "old"\n\nclass Cart:\n    def total(self) -> int:\n        return 1\n',
    'main.py': 'from shop import Cart\n\nprint(Cart().total())\n',
  });
  const model = await run(
    project,
    [
      read('shop.py'),
      edit('shop.py', 'old: int', 'import os\nold: int'),
      edit('shop.py', 'return 1', 'return "one"'),
      lsp('references', 'Cart.total'),
      call('bash', { command: 'echo "RATE = 2" > tax.py' }),
      edit('main.py', 'from shop', 'from tax import RATE\nfrom shop'),
      lsp('definition', 'RATE', { file_path: 'main.py' }),
    ],
    ['--permission-mode', 'auto'],
  );
  expect(reported(model)).toEqual([
    expect.stringMatching(/^shop\.py:6:16 .*'one'.* not assignable to return type "int"/),
  ]);
  expect(resultsOf(model)[3]).toContain('main.py:3 print(Cart().total())');
  expect(resultsOf(model)[6]).toMatch(/^tax\.py:1 RATE = 2/);
});
