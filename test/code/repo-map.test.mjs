import { renameSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { makeProject } from '../support/project.mjs';
import { REPOSITORY } from '../support/scratch.mjs';
import { deferred, inTurn, read, resultsOf } from './script.mjs';

const map = (input = {}) => deferred('repo_map', input);

async function toolResults(project, calls) {
  const model = await project.serve(inTurn(calls));
  const agent = project.agent();
  await agent.run('go');
  return Object.assign(resultsOf(model), { progress: agent.eventsOf('progress').map(({ text }) => text) });
}

test('of two files that are otherwise alike, a small map shows the one named after its folder', async () => {
  const project = makeProject({
    'queue/job.ts': 'export function describeTheJobThatRunsNextAndWhatItWaitsFor() {}\n',
    'queue/queue.ts': 'export function describeTheQueueThatRunsNextAndWhatItWaitsFor() {}\n',
  });
  const { stdout } = await project.run(['map', '--tokens', '36']);
  expect(stdout).toContain('queue.ts: describeTheQueue');
  expect(stdout).not.toContain('job.ts');
});

test('a map of this repository names the loop and the tool pipeline within 1,000 tokens', async () => {
  const { stdout, code } = await makeProject().run(['map', '--tokens', '1000'], { cwd: REPOSITORY });
  expect(code).toBe(0);
  expect(stdout).toMatch(/loop\.ts: .*runLoop/);
  expect(stdout).toMatch(/pipeline\.ts: .*ToolPipeline/);
  const { Tokenizer } = await import('ai-tokenizer');
  for (const encoding of [
    await import('ai-tokenizer/encoding/claude'),
    await import('ai-tokenizer/encoding/o200k_base'),
  ])
    expect(new Tokenizer(encoding).count(stdout)).toBeLessThanOrEqual(1000);
});

const SAMPLES = {
  'a.ts': [
    'export interface Shape {\n  area(): number;\n}\nexport const unit = (\n  n: number,\n): number => {\n  return n;\n};\n',
    ['1-3 export interface Shape', '  2 area(): number', '4-8 export const unit = (n: number): number'],
  ],
  'a.tsx': ['export function View() {\n  return <p>é</p>;\n}\n', ['1-3 export function View()']],
  'a.js': [
    'const fs = require("fs");\nclass Box {\n  open() {}\n}\nexports.pack = function (x) {};\n',
    ['2-4 class Box', '  3 open()', '5 exports.pack = function (x)'],
  ],
  'a.py': [
    '\ufeffLIMIT = 3\r\n\r\nclass Cart(Base):\r\n    def total(self) -> int:\r\n        return 1\r\n',
    ['1 LIMIT = 3', '3-5 class Cart(Base)', '  4-5 def total(self) -> int'],
  ],
  'a.go': [
    'package a\ntype Tree struct{}\nfunc (t *Tree) Walk() error {\n\treturn nil\n}\n',
    ['2 type Tree struct{}', '3-5 func (t *Tree) Walk() error'],
  ],
  'a.rs': [
    'pub struct Pool;\nimpl Drop for Pool {\n    fn drop(&mut self) {}\n}\n',
    ['1 pub struct Pool', '2-4 impl Drop for Pool', '  3 fn drop(&mut self)'],
  ],
  'A.java': [
    'class Bank {\n  public int pay(int sum) { return 0; }\n}\n',
    ['1-3 class Bank', '  2 public int pay(int sum)'],
  ],
  'a.c': [
    '#define MAX 3\nstruct node { int n; };\nchar **split(char *s) {\n  return 0;\n}\n',
    ['1 #define MAX 3', '2 struct node', '3-5 char **split(char *s)'],
  ],
  'a.CPP': [
    'namespace geo {\nint Grid::size() const { return 1; }\n}\n',
    ['1-3 namespace geo', '  2 int Grid::size() const'],
  ],
};

test('each language has an outline, and its names in the map', async () => {
  const files = Object.keys(SAMPLES);
  const project = makeProject(Object.fromEntries(files.map((file) => [file, SAMPLES[file][0]])));
  const [whole, ...outlines] = await toolResults(project, [map(), ...files.map((path) => map({ path }))]);
  expect(outlines).toEqual(files.map((file) => [file, ...SAMPLES[file][1]].join('\n')));
  expect(whole.split(/\s+/)).toEqual(
    expect.arrayContaining('Shape unit View Box pack Cart total Tree Walk Pool Bank pay split size'.split(' ')),
  );
});

describe('ranking', () => {
  const crowd = () =>
    makeProject({
      ...Object.fromEntries(
        Array.from({ length: 40 }, (_, i) => [
          `part${i}.py`,
          `from zcore import engine\ndef feature_${i}():\n    engine()\n`,
        ]),
      ),
      ...Object.fromEntries(
        Array.from({ length: 8 }, (_, i) => [`ring${i}.py`, `def link_${i}():\n    link_${(i + 1) % 8}()\n`]),
      ),
      'zcore.py': 'def unused():\n    pass\ndef engine():\n    pass\n',
      'zleaf.py': 'from zsupport import brace\ndef leaf():\n    brace()\n',
      'zsupport.py': 'def brace():\n    pass\n',
    });

  test('what is referred to comes first, until a name, a path or a read file draws the map elsewhere', async () => {
    const tokens = 50;
    const [plain, byName, byPath, , byReading] = await toolResults(crowd(), [
      map({ tokens }),
      map({ tokens, focus: ['leaf'] }),
      map({ tokens, focus: ['./zleaf.py'] }),
      read('zleaf.py'),
      map({ tokens }),
    ]);
    expect(plain).toContain('zcore.py: engine');
    expect(plain).not.toMatch(/leaf|brace/);
    for (const focused of [byName, byPath, byReading]) expect(focused).toContain('zleaf.py: leaf\nzsupport.py: brace');
  });
});

test('the map follows the files, and reads only those that changed', async () => {
  const project = makeProject({ 'a.go': 'package a\nfunc First() {}\n', 'b.go': 'package a\nfunc Gone() {}\n' });
  const after = (change) => () => change() ?? map();
  const results = await toolResults(project, [
    map(),
    map(),
    after(() => project.write('a.go', 'package a\nfunc Later() {}\n')),
    after(() => rmSync(project.path('b.go'))),
    after(() => renameSync(project.path('a.go'), project.path('c.go'))),
  ]);
  const both = 'a.go: First\nb.go: Gone';
  expect([...results]).toEqual([both, both, 'a.go: Later\nb.go: Gone', 'a.go: Later', 'c.go: Later']);
  expect(results.progress.filter(Boolean).map((text) => text.split(': ')[1])).toEqual(['2 of 2', '1 of 1', '1 of 1']);
  expect(results.progress.at(-1)).toBeUndefined();
});

test('ignored, denied, minified and broken files do not get into the map or in its way', async () => {
  const project = makeProject({
    '.gitignore': 'out/\n',
    'out/built.js': 'function built() {}',
    'vault/keys.py': 'def denied(): pass',
    'bundle.js': 'function packed(){};'.repeat(500),
    'noise.c': Buffer.from([0, 255, 254, 1, 0, 128]),
    'src/half.ts': 'export function kept() {}\nexport function (((',
    '~/.tongs/settings.json': { permissions: { deny: ['Read(vault/**)'] } },
  });
  const [whole, outline] = await toolResults(project, [map(), map({ path: 'vault/keys.py' })]);
  expect(whole).toBe('src/half.ts: kept');
  expect(outline).not.toContain('def denied');
  const { stdout } = await project.run(['map', '--json']);
  expect(JSON.parse(stdout)).toEqual([{ path: 'src/half.ts', names: ['kept'] }]);
  expect(await project.run(['map', 'out'])).toMatchObject({ code: 0, stdout: 'out/built.js: built\n' });
});

test.each([
  [['absent'], 1, /absent is neither a folder nor a file/],
  [['notes.txt'], 1, /notes\.txt has no outline/],
  [['--tokens', '1'], 1, /Nothing fits in 1 tokens/],
  [['--tokens', 'many'], 2, /whole number/],
  [['a', 'b'], 2, /too many arguments/],
])('tongs map %j is refused with the cause', async (args, code, cause) => {
  const project = makeProject({ 'notes.txt': 'text', 'a.py': 'def first(): pass' });
  expect(await project.run(['map', ...args])).toMatchObject({ code, stdout: '', stderr: expect.stringMatching(cause) });
});
