import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scriptedAgent } from '../support/play.mjs';
import { call, makeProject } from '../support/project.mjs';

const FILES = {
  '.gitignore': 'node_modules/\n*.min.js\n',
  '.github/ci.yml': 'needle\n',
  'node_modules/dep/index.js': 'needle\n',
  'src/a.min.js': 'needle\n',
  'src/a.js': 'one\r\nNeedle(two)\r\nneedle\r\n',
  'src/[id]/b.ts': '--flag needle\n',
  'top.js': 'x\n',
  'data.bin': 'needle\0',
};

async function results(project, tool, inputs, options) {
  const found = await (await scriptedAgent(project, options)).play(...inputs.map((input) => call(tool, input)));
  return found.map(({ text }) => text);
}

async function check(tool, table) {
  const project = makeProject(FILES, { git: true });
  const inputs = table.map(([input]) => input);
  expect(await results(project, tool, inputs)).toEqual(table.map(([, text]) => text));
}

test('grep finds lines in hidden files, and none in ignored or binary ones', () =>
  check('grep', [
    [{ pattern: 'needle$' }, '.github/ci.yml:1:needle\nsrc/[id]/b.ts:1:--flag needle\nsrc/a.js:3:needle'],
    [{ pattern: 'needle', glob: '*.js', '-i': true }, 'src/a.js:2:Needle(two)\nsrc/a.js:3:needle'],
    [{ pattern: 'needle', glob: 'src/**/*.{ts,tsx}' }, 'src/[id]/b.ts:1:--flag needle'],
    [{ pattern: 'needle', glob: '!src/**', output_mode: 'files_with_matches' }, '.github/ci.yml'],
    [{ pattern: '(?i)needle', path: 'src/a.js', output_mode: 'count' }, 'src/a.js:2'],
    [{ pattern: 'needle', glob: '*.yml, *.ts', output_mode: 'count' }, '.github/ci.yml:1\nsrc/[id]/b.ts:1'],
    [{ pattern: 'two', '-C': 1 }, 'src/a.js-1-one\nsrc/a.js:2:Needle(two)\nsrc/a.js-3-needle'],
    [{ pattern: 'one.*two', multiline: true }, 'src/a.js:1:one\nsrc/a.js:2:Needle(two)'],
    [{ pattern: '--flag' }, 'src/[id]/b.ts:1:--flag needle'],
    [{ pattern: 'Needle(?=\\()' }, 'src/a.js:2:Needle(two)'],
    [{ pattern: 'needle', path: 'node_modules/dep' }, 'node_modules/dep/index.js:1:needle'],
    [{ pattern: 'needle', head_limit: 1, offset: 1 }, expect.stringMatching(/^src.*\n\[Results 2-2 of 3.*offset=2/)],
    [{ pattern: 'absent' }, expect.stringContaining('No matches')],
    [{ pattern: 'Needle(' }, expect.stringContaining('not a valid regular expression')],
    [{ pattern: 'x', path: 'absent' }, expect.stringContaining('does not exist')],
  ]));

test('glob keeps to the ignore rules', () =>
  check('glob', [
    [{ pattern: '**/*' }, '.github/ci.yml\n.gitignore\ndata.bin\nsrc/[id]/b.ts\nsrc/a.js\ntop.js'],
    [{ pattern: '*.js' }, 'src/a.js\ntop.js'],
    [{ pattern: './*.js' }, 'top.js'],
    [{ pattern: 'src/*' }, 'src/a.js'],
    [{ pattern: 'src/a.js' }, 'src/a.js'],
    [{ pattern: 'src/[id]/*.ts' }, 'src/[id]/b.ts'],
    [{ pattern: '**/*.{js,ts}', path: 'src' }, 'src/[id]/b.ts\nsrc/a.js'],
    [{ pattern: 'node_modules/dep/*.js' }, 'node_modules/dep/index.js'],
    [{ pattern: 'absent/*.js' }, expect.stringContaining('No files match')],
  ]));

test('a folder with brackets in its name is taken literally', async () => {
  const project = makeProject({ 'app/(shop)/a.ts': '', 'app/shop/b.ts': '' });
  const inputs = [{ pattern: 'app/(shop)/*.ts' }, { pattern: '**/(shop)/**' }];
  expect(await results(project, 'glob', inputs)).toEqual(['app/(shop)/a.ts', 'app/(shop)/a.ts']);
});

test('a flood of hits is paged', async () => {
  const [text] = await results(makeProject({ a: 'hit\n'.repeat(100_000) }), 'grep', [{ pattern: 'hit' }]);
  expect(text.split('\n')).toHaveLength(201);
  expect(text).toContain('more than 20000');
});

test('no search tells what a secret or denied file holds', async () => {
  const project = makeProject({
    '.env': 'K=canary41\n',
    '.env.example': 'K=example\n',
    'private/notes.txt': 'K=plain words\n',
    '.tongs/settings.json': { permissions: { deny: ['Read(private/**)'] } },
  });
  symlinkSync('.env', project.path('link'));
  const inputs = [
    { pattern: 'K=' },
    { pattern: 'K=', output_mode: 'count' },
    { pattern: 'K=can', glob: '.env' },
    { pattern: 'K=', path: 'link' },
    { pattern: 'K=', path: 'private' },
  ];
  expect(await results(project, 'grep', inputs, { permissionMode: 'default' })).toEqual([
    '.env.example:1:K=example',
    '.env.example:1',
    expect.stringContaining('No matches'),
    expect.stringContaining('Permission denied'),
    expect.not.stringContaining('plain words'),
  ]);
});

test('a search outside the project asks, and once approved still skips secret files', async () => {
  const project = makeProject({ '~/lib/a.txt': 'K=1\n', '~/lib/.env': 'K=2\n' });
  const agent = await scriptedAgent(project, { permissionMode: 'default', answer: () => ({ decision: 'once' }) });
  const found = await agent.play(
    call('grep', { pattern: 'K=', path: '~/lib' }),
    call('glob', { pattern: '../home/lib/*.txt' }),
  );
  expect(found.map(({ text }) => text)).toEqual([`${project.path('~/lib/a.txt')}:1:K=1`, project.path('~/lib/a.txt')]);
  expect(agent.eventsOf('question')).toHaveLength(2);
});
