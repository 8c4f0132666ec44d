import { chmodSync, chownSync, linkSync, lstatSync, readdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { edit, read, scriptedAgent, write } from '../support/play.mjs';
import { BYPASS, call, makeProject } from '../support/project.mjs';

const latin1 = (text) => Buffer.from(text, 'latin1');
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const DOLLARS = "$$ $& $' $` $1";

describe('an edit changes only the bytes that it names', () => {
  test.for([
    ['CRLF', 'red\r\ngreen\r\n', 'red\ngreen', 'red\nblue', 'red\r\nblue\r\n'],
    ['new lines in a CRLF file', 'a\r\nb', 'b', 'b\nc', 'a\r\nb\r\nc'],
    ['mixed line ends', 'a\r\nb\nc', 'b', 'B', 'a\r\nB\nc'],
    ['mixed line ends inside the match', 'a\r\nb\nc\r\nd\n', 'a\nb\nc\nd', 'A\nb\nc\nD', 'A\r\nb\nc\r\nD\n'],
    ['a match that starts with a line end', 'a\r\nb\r\n', '\nb', '', 'a\r\n'],
    ['line ends that are spelled out', 'a\r\nb\r\n', 'a\r\nb', 'a\nb', 'a\nb\r\n'],
    ['a byte-order mark', '\uFEFFsize=1', 'size=1', 'size=2', '\uFEFFsize=2'],
    ['Latin-1', latin1('ni\xF1o\nk=1\n'), 'k=1', 'k=2', latin1('ni\xF1o\nk=2\n')],
    ['Latin-1 letters as they were read', latin1('ni\xF1o\n'), 'niño', 'niña', latin1('ni\xF1a\n')],
    ['Shift JIS', latin1('\x93\xfa\x96\x7b\r\nk=1\r\n'), 'k=1', 'k=2', latin1('\x93\xfa\x96\x7b\r\nk=2\r\n')],
    ['UTF-16LE', utf16('é=1\r\n'), 'é=1', '語=2', utf16('語=2\r\n')],
    ['UTF-16BE', utf16('k=1\n').swap16(), 'k=1', 'k=2', utf16('k=2\n').swap16()],
    ['spaces for a tab', 'all:\n\tcc a.c\n', '    cc a.c', '    cc b.c\n    strip b', 'all:\n\tcc b.c\n\tstrip b\n'],
    ['a deeper new line', 'f {\n\tx\n}\n', 'f {\n    x\n}', 'f {\n    if y:\n        x\n}', 'f {\n\tif y:\n\t\tx\n}\n'],
    ['too little indentation', '    a\n    b\n', 'a\nb', 'a\n  c\nb', '    a\n      c\n    b\n'],
    ['a curly apostrophe', 'say("it’s ok")', `say("it's ok")`, "say('done')", "say('done')"],
    ['curly quotes in a line that stays', '“a”\nb\n', '"a"\nb', '"a"\nc', '“a”\nc\n'],
    ['dollar patterns', 'a SLOT b', 'SLOT', DOLLARS, `a ${DOLLARS} b`],
    ['dollar patterns everywhere', 'SLOT SLOT', 'SLOT', DOLLARS, `${DOLLARS} ${DOLLARS}`, { replace_all: true }],
  ])('%s', async ([, before, old, replacement, after, more]) => {
    const project = makeProject({ file: before });
    const [result] = await (await scriptedAgent(project)).play(edit('file', old, replacement, more));
    expect(result).toMatchObject({ isError: false });
    expect(project.read('file', 'hex')).toBe(Buffer.from(after).toString('hex'));
  });
});

describe('an edit that cannot be applied says why, and writes nothing', () => {
  const three = ['a', 'nope', 'c'].map((old_string) => ({ old_string, new_string: 'X' }));
  test.for([
    ['two matches', 'return 0\nx\nreturn 0\n', edit('file', 'return 0', 'return 1'), /2 times, at lines 1, 3/],
    ['overlapping matches', 'aaa', edit('file', 'aa', 'b'), /2 times/],
    ['two near misses', '\tx = 1\n  x = 1\n', edit('file', '    x = 1', 'y', { replace_all: true }), /lines 1, 2/],
    ['no match', `${'-\n'.repeat(50)}let total = 1;\n`, edit('file', 'let totl = 1;', ''), /51\tlet total = 1;/],
    ['the second of three', 'a\nb\nc\n', call('edit', { file_path: 'file', edits: three }), /Edit 2 of 3/],
    ['two encodings', latin1('ni\xF1o k=1'), edit('file', 'k=1', 'k=語'), /mix two encodings/],
    ['a binary file', latin1('k=1\0\x01'), edit('file', 'k=1', 'k=2'), /binary/],
    ['an empty old_string', 'text', edit('file', '', 'new'), /old_string is empty/],
    ['no new_string', 'text', call('edit', { file_path: 'file', old_string: 'text' }), /new_string/],
    ['another file', 'text', edit('absent', 'text', 'new'), /absent does not exist/],
    ['an unread file', 'text', write('file', 'new'), /have not read it/],
  ])('%s', async ([, content, attempt, reason]) => {
    const project = makeProject({ file: content });
    const [result] = await (await scriptedAgent(project)).play(attempt);
    expect(result).toMatchObject({ isError: true, text: expect.stringMatching(reason) });
    expect(project.read('file', 'hex')).toBe(Buffer.from(content).toString('hex'));
    expect(readdirSync(project.root)).toEqual(['file']);
  });
});

test('a loose match is mentioned, and parallel edits of one file both land', async () => {
  const project = makeProject({ Makefile: 'all:\n\tcc a.c\nend\n' });
  const calls = [edit('Makefile', '    cc a.c', '    cc b.c'), edit('Makefile', 'end', 'END')];
  const results = await (await scriptedAgent(project)).play({ calls });
  expect(results.map(({ text }) => text.includes('loose match'))).toEqual([true, false]);
  expect(project.read('Makefile')).toBe('all:\n\tcc b.c\nEND\n');
});

test('a rewrite keeps the mark, the encoding and the line ends, and adds none', async () => {
  const project = makeProject({ bom: '\uFEFFa\n', twice: '\uFEFFa\n', wide: utf16('a\r\n'), plain: 'a\n' });
  const names = ['bom', 'twice', 'wide', 'plain'];
  const rewrites = names.map((name) => write(name, name === 'twice' ? '\uFEFFb\nc\n' : 'b\nc\n'));
  await (await scriptedAgent(project)).play({ calls: names.map((name) => read(name)) }, { calls: rewrites });
  expect(['bom', 'twice', 'plain'].map((name) => project.read(name))).toEqual([
    '\uFEFFb\nc\n',
    '\uFEFFb\nc\n',
    'b\nc\n',
  ]);
  expect(project.read('wide', null)).toEqual(utf16('b\r\nc\r\n'));
});

test('links, mode and owner survive an edit, and a read-only file is refused', async () => {
  const project = makeProject({ 'docs/real.md': 'old', run: 'old', own: 'old', locked: 'old' });
  symlinkSync('docs/real.md', project.path('notes.md'));
  linkSync(project.path('run'), project.path('other'));
  for (const [name, mode] of Object.entries({ run: 0o750, own: 0o604, locked: 0o444 }))
    chmodSync(project.path(name), mode);
  const owner = process.getuid() || 1234;
  chownSync(project.path('own'), owner, process.getgid());
  const calls = ['notes.md', 'run', 'own', 'locked'].map((name) => edit(name, 'old', 'new'));
  const results = await (await scriptedAgent(project)).play({ calls });

  expect(lstatSync(project.path('notes.md')).isSymbolicLink()).toBe(true);
  expect(['docs/real.md', 'run', 'other', 'locked'].map((name) => project.read(name))).toEqual([
    'new',
    'new',
    'new',
    'old',
  ]);
  expect(statSync(project.path('run'))).toMatchObject({ mode: 0o100750, nlink: 2 });
  expect(statSync(project.path('own'))).toMatchObject({ mode: 0o100604, uid: owner });
  expect(results[3].text).toContain('read-only');
});

test('an edit through a link is judged on its target', async () => {
  const project = makeProject({ '~/outside.txt': 'old' });
  symlinkSync(project.path('~/outside.txt'), project.path('notes.md'));
  const [result] = await (await scriptedAgent(project, { permissionMode: 'acceptEdits' })).play(
    edit('notes.md', 'old', 'new'),
  );
  expect(result.text).toContain('Permission denied');
  expect(project.read('~/outside.txt')).toBe('old');
});

test('an edit goes on top of what the user saved meanwhile, but a rewrite does not', async () => {
  const project = makeProject({ a: 'one\ntwo\n', touched: 'x' });
  const results = await (await scriptedAgent(project)).play(
    { calls: [read('a'), read('touched')] },
    () => project.write('a', 'one\nTWO\n'),
    () => utimesSync(project.path('touched'), 1, 1),
    edit('a', 'one', '1'),
    write('a', 'gone'),
    write('touched', 'y'),
    edit('touched', 'y', 'z'),
    write('touched', 'last'),
  );
  expect(results[3]).toMatchObject({ isError: true, text: expect.stringContaining('changed since you read it') });
  expect([project.read('a'), project.read('touched')]).toEqual(['1\nTWO\n', 'last']);
});

test('a rewrite needs every page to have been read', async () => {
  const project = makeProject({ a: '1\n2\n3\n' });
  const page = (offset) => read('a', { offset, limit: 1 });
  const steps = [page(1), page(3), write('a', 'early'), page(2), page(3), write('a', 'new')];
  const results = await (await scriptedAgent(project)).play(...steps);
  expect(results[2].text).toContain('parts that you have not read');
  expect(project.read('a')).toBe('new');
});

test('what the model has read is still known after a resume', async () => {
  const project = makeProject({ 'a.txt': 'old' });
  await project.serve([read('a.txt'), 'Read.', write('a.txt', 'new'), 'Written.']);
  await project.run(['-p', 'read', ...BYPASS]);
  expect(await project.run(['-c', '-p', 'write', ...BYPASS])).toMatchObject({ code: 0 });
  expect(project.read('a.txt')).toBe('new');
});

describe('while the approval is pending', () => {
  const attended = (project, answer) => scriptedAgent(project, { permissionMode: 'default', answer });

  test.for([
    ['an overwrite', { a: 'old' }, [read('a'), write('a', 'agent')], {}],
    ['a new file', {}, [write('a', 'agent')], {}],
    ['an amended edit', { a: 'old' }, [edit('a', 'old', 'agent')], { amended: 'amended' }],
  ])('the user saves the file, which stops %s', async ([, files, steps, more]) => {
    const project = makeProject(files);
    const agent = await attended(project, () => {
      project.write('a', 'user');
      return { decision: 'once', ...more };
    });
    expect((await agent.play(...steps)).at(-1)).toMatchObject({
      isError: true,
      text: expect.stringContaining('nothing was written'),
    });
    expect(project.read('a')).toBe('user');
  });

  test('the user amends the diff: their version is written, and the model is told', async () => {
    const project = makeProject({ a: 'keep\r\nold\r\n' });
    const agent = await attended(project, ({ preview }) => {
      expect(preview.files[0].hunks).toEqual([{ oldStart: 1, newStart: 1, lines: [' keep', '-old', '+agent'] }]);
      return { decision: 'once', amended: preview.proposed.replace('agent', 'mine') };
    });
    const [result] = await agent.play(edit('a', 'old', 'agent'));
    expect(project.read('a')).toBe('keep\r\nmine\r\n');
    expect(result.text).toMatch(/amended.*-agent\n\+mine/s);
  });
});

test('a masked value goes back to disk as the real one, and its placeholder never does', async () => {
  const secret = 'hunter2-Xq81-zzTop';
  const project = makeProject({ 'app.conf': `token=${secret}\nPORT=3000\n` });
  project.env.SERVICE_TOKEN = secret;
  const agent = await scriptedAgent(project);
  const [{ text }] = await agent.play(read('app.conf'));
  const [placeholder] = text.match(/\[masked:.*?\]/);
  await agent.play(edit('app.conf', `token=${placeholder}\nPORT=3000`, `key=${placeholder}\nPORT=1`));
  expect(project.read('app.conf')).toBe(`key=${secret}\nPORT=1\n`);
  const results = await agent.play(write('app.conf', `only=${placeholder}\n`), write('copy.conf', placeholder));
  expect(project.read('app.conf')).toBe(`only=${secret}\n`);
  expect([results[1].isError, project.exists('copy.conf')]).toEqual([true, false]);
  expect(agent.model.requests.at(-1).text + JSON.stringify(agent.events)).not.toContain(secret);
});

test('neither a miss nor a move shows the model a file that it may not read', async () => {
  const settings = { permissions: { deny: ['Read(private/**)'] } };
  const project = makeProject({ 'private/a': 'plain words\n', '.tongs/settings.json': settings });
  const agent = await scriptedAgent(project, { permissionMode: 'acceptEdits' });
  const input = '*** Begin Patch\n*** Update File: private/a\n*** Move to: b\n*** End Patch';
  await agent.play(edit('private/a', 'plain wrds', ''), call('apply_patch', { input }), read('b'));
  expect(agent.model.requests.at(-1).text).not.toContain('plain words');
});
