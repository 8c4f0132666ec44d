import { generateKeyPairSync } from 'node:crypto';
import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { BYPASS, call, makeProject } from '../support/project.mjs';

const FILES = { 'a.txt': 'one\ntwo\nthree\n', 'b.txt': 'b\n' };
const commit = (input) => call('tool_call', { name: 'commit', input });
const write = (file_path, content) => call('write', { file_path, content });
const bash = (command) => call('bash', { command });
const edit = (old_string, new_string) => ({
  calls: [call('read', { file_path: 'a.txt' }), call('edit', { file_path: 'a.txt', old_string, new_string })],
});
const last = (project) => project.git('show', '--name-only', '--format=%s').trim().split(/\n+/);
const status = (project) => project.git('status', '--short');
const approving = (project, options) => {
  const agent = project.agent({ permissionMode: 'acceptEdits', answer: () => ({ decision: 'once' }), ...options });
  return Object.assign(agent, { questions: () => agent.eventsOf('question').map(({ question }) => question) });
};

test("commits what the conversation changed after one modal, and leaves the user's files", async () => {
  const project = makeProject(FILES, { git: true });
  project.write('b.txt', 'mine\n');
  project.write('notes.txt', 'mine\n');
  const script = [
    edit('one', 'ONE'),
    write('new [1].txt', 'fresh\n'),
    'Done.',
    commit({ message: 'Shout', all: true }),
    'Ok.',
  ];
  const model = await project.serve(script);
  const agent = approving(project);
  await agent.run('change');
  expect(await agent.run('/commit')).toMatchObject({ outcome: 'done' });

  expect(model.requests[3].messages.at(-1).text).toMatch(/- Start.*\+ONE.*\+fresh/s);
  expect(agent.questions()).toHaveLength(1);
  expect(agent.questions()[0].preview.text).toMatch(
    /^Files .*\n {2}M a.txt\n {2}A new \[1].txt\n\nMessage:\n {2}Shout$/,
  );
  expect(last(project)).toEqual(['Shout', 'a.txt', 'new [1].txt']);
  expect(status(project)).toBe(' M b.txt\n?? notes.txt\n');
});

test('what is staged is committed as staged, and -m needs no model', async () => {
  const project = makeProject(FILES, { git: true });
  project.write('b.txt', 'staged\n');
  project.git('add', 'b.txt');
  project.write('b.txt', 'later\n');
  await project.serve([]);
  const { code, stdout } = await project.run([
    '-p',
    '/commit -m "Keep $(it) `as` is"',
    '--allowedTools',
    'Bash(git commit *)',
  ]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^Committed \w+ Keep/)]);
  expect(last(project)).toEqual(['Keep $(it) `as` is', 'b.txt']);
  expect(project.git('show', 'HEAD:b.txt')).toBe('staged\n');
});

test("takes a rename that the agent staged and its other work, and leaves the user's staged file staged", async () => {
  const project = makeProject({ ...FILES, 'c.txt': 'c\n', 'd/e.txt': 'e\n' }, { git: true });
  project.write('b.txt', 'staged\n');
  project.git('add', 'b.txt');
  project.write('b.txt', 'later\n');
  const work = 'git mv a.txt z.txt; rm -r c.txt d; mkdir c.txt; echo f > c.txt/f; ln -s z.txt d; echo n > "*.txt"';
  await project.serve([bash(work), 'Done.']);
  const agent = project.agent({ permissionMode: 'bypassPermissions' });
  await agent.run('change');
  expect((await agent.run('/commit -m Move')).text).toMatch(/Left staged.*: b.txt$/);
  expect(project.git('ls-tree', '-r', '--name-only', 'HEAD')).toBe('*.txt\nb.txt\nc.txt/f\nd\nz.txt\n');
  expect([status(project), project.git('show', ':b.txt')]).toEqual(['MM b.txt\n', 'staged\n']);
});

test("a merge is committed whole, and of a file that the user changed since, the agent's staged version", async () => {
  const project = makeProject(FILES, { git: true });
  project.git('switch', '-qc', 'topic');
  project.write('b.txt', 'topic\n');
  project.git('commit', '-qam', 'Topic');
  project.git('switch', '-q', 'main');
  project.git('merge', '--no-ff', '--no-commit', 'topic');
  await project.serve([edit('one', 'ONE'), 'Done.']);
  const agent = project.agent({ permissionMode: 'bypassPermissions' });
  await agent.run('change');
  project.git('add', 'a.txt');
  project.write('a.txt', 'ONE\nmine\n');
  await agent.run('/commit -m Merge');
  expect(project.git('show', 'HEAD:a.txt', 'HEAD:b.txt')).toBe('ONE\ntwo\nthree\ntopic\n');
  expect([project.git('rev-list', '--count', '--merges', 'HEAD'), status(project)]).toEqual(['1\n', ' M a.txt\n']);
});

test.for(['default', 'auto'])('in %s, the user unticks a file and rewrites the message', async (mode, { skip }) => {
  skip(mode === 'auto' && lacksSandbox());
  const project = makeProject(FILES, { git: true });
  for (const file of ['a.txt', 'b.txt']) project.write(file, 'changed\n');
  project.git('add', '-A');
  await project.serve([]);
  const answer = () => ({ decision: 'once', amended: 'Mine\n\nBecause.\n', without: ['b.txt'] });
  const agent = approving(project, { permissionMode: mode, answer });
  expect((await agent.run('/commit -m x')).text).toContain('The user left out: b.txt');
  expect(agent.questions().map(({ preview }) => preview.commit)).toMatchObject([
    { message: 'x', files: [{ value: 'a.txt', label: 'M a.txt' }, { value: 'b.txt' }] },
  ]);
  expect([project.git('log', '-1', '--format=%B'), status(project)]).toEqual(['Mine\n\nBecause.\n\n', 'M  b.txt\n']);
});

test('untracking a file is work too, and a file whose change is committed is left to the user', async () => {
  const project = makeProject(FILES, { git: true });
  await project.serve([edit('one', 'ONE'), 'Done.', bash('git rm --cached b.txt'), write('c.txt', 'c\n'), 'Done.']);
  const agent = project.agent({ permissionMode: 'bypassPermissions' });
  for (const text of ['change', '/commit -m First']) await agent.run(text);
  project.write('a.txt', 'mine\n');
  for (const text of ['change', '/commit -m Second']) await agent.run(text);
  expect([last(project), status(project)]).toEqual([['Second', 'b.txt', 'c.txt'], ' M a.txt\n?? b.txt\n']);
});

test("a file that a command changed without naming it is shown apart, as perhaps the user's", async () => {
  const project = makeProject({ ...FILES, 'tidy.sh': 'echo tidy > a.txt' }, { git: true });
  await project.serve([bash('sh tidy.sh; echo named > b.txt'), 'Done.']);
  const answer = () => ({ decision: 'once', without: ['a.txt'] });
  const agent = approving(project, { permissionMode: 'bypassPermissions', answer });
  for (const text of ['change', '/commit -m Named']) await agent.run(text);
  expect(agent.questions()[0].preview.commit.files).toEqual([
    { value: 'b.txt', label: 'M b.txt' },
    { value: 'a.txt', label: 'M a.txt', detail: 'may be your own change' },
  ]);
  expect([last(project), status(project)]).toEqual([['Named', 'b.txt'], ' M a.txt\n']);
});

test('the model cannot ask for every change', async () => {
  const project = makeProject(FILES, { git: true });
  project.write('b.txt', 'mine\n');
  await project.serve([edit('one', 'ONE'), commit({ message: 'All', all: true }), 'Done.']);
  await project.run(['-p', 'change and commit', ...BYPASS]);
  expect([last(project), status(project)]).toEqual([['All', 'a.txt'], ' M b.txt\n']);
});

const KEY = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });

test.each([
  ['deploy_key', KEY],
  ['key in UTF-16.txt', Buffer.from(`\ufeff${KEY}`, 'utf16le')],
  ['a.txt', 'one\n++ k9Zq7xW2mP41\n'],
])('a secret in the added lines of %s stops the commit before any request or question', async (file, content) => {
  const project = makeProject(FILES, { git: true });
  project.write('.env', 'DB_PASSWORD=k9Zq7xW2mP41\n');
  project.write(file, content);
  const objects = project.git('count-objects');
  const model = await project.serve([]);
  const agent = approving(project);
  for (const typed of ['/commit --all', '/commit --all -m x'])
    expect(await agent.run(typed)).toMatchObject({ outcome: 'failed', text: expect.stringContaining(`to ${file} (`) });
  expect([model.count, agent.questions(), project.git('count-objects')]).toEqual([0, [], objects]);
  expect((await project.run(['-p', '/commit --all -m x', ...BYPASS])).code).toBe(1);
  expect(last(project)[0]).toBe('Start');
});

test('a key that is committed already may be moved', async () => {
  const project = makeProject({ sample: KEY }, { git: true });
  project.git('mv', 'sample', 'other');
  await project.serve([]);
  expect((await project.run(['-p', '/commit -m x', ...BYPASS])).code).toBe(0);
});

test('a /commit that ends without a commit says so beside the answer', async () => {
  const project = makeProject(FILES, { git: true });
  project.write('a.txt', 'changed\n');
  await project.serve(['I would rather not.']);
  expect(await project.agent().run('/commit -a')).toMatchObject({
    text: 'I would rather not.',
    unmet: 'No commit was made.',
  });
});

test.each(['before', 'after'])('the modal says so when the user changed the same file %s the agent', async (when) => {
  const project = makeProject(FILES, { git: true });
  const userEdit = () => project.write('a.txt', project.read('a.txt').replace('three', 'mine'));
  await project.serve([edit('one', 'ONE'), 'Done.']);
  const agent = approving(project, { answer: () => ({ decision: 'deny' }) });
  if (when === 'before') userEdit();
  await agent.run('change');
  if (when === 'after') userEdit();
  await agent.run('/commit -m x');
  expect(agent.questions().map(({ preview }) => preview.text)).toEqual([
    expect.stringMatching(/^Warning: a.txt also holds/),
  ]);
  expect(status(project)).toBe(' M a.txt\n');
});

test("no mode commits the user's own changes unasked, also after a resume", async () => {
  const project = makeProject(FILES, { git: true });
  project.write('a.txt', 'one\nmine\n');
  await project.serve([edit('one', 'ONE'), 'Done.']);
  await project.run(['-p', 'change', ...BYPASS]);
  const result = await project.run(['-c', '-p', '/commit -m x', ...BYPASS]);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('a.txt also holds') });
  expect(last(project)[0]).toBe('Start');
});

test('a second commit of one file, checked out with CRLF, raises no false warning', async () => {
  const project = makeProject({ '.gitattributes': '*.txt text eol=crlf\n', 'a.txt': 'one\r\ntwo\r\n' }, { git: true });
  await project.serve([edit('one', 'ONE'), 'Done.', edit('two', 'TWO'), 'Done.']);
  const agent = project.agent({ permissionMode: 'bypassPermissions' });
  for (const text of ['change', '/commit -m First', 'change', '/commit -m Second']) await agent.run(text);
  expect(project.git('log', '--format=%s')).toBe('Second\nFirst\nStart\n');
});

test("what a formatter hook did counts as the conversation's", async () => {
  const hooks = { PostToolUse: [{ matcher: 'Edit', hooks: [{ type: 'command', command: 'echo tidy >> a.txt' }] }] };
  const project = makeProject({ ...FILES, '~/.tongs/settings.json': { hooks } }, { git: true });
  await project.serve([edit('one', 'ONE'), 'Done.']);
  const agent = project.agent({ permissionMode: 'bypassPermissions' });
  for (const text of ['change', '/commit -m Tidy']) await agent.run(text);
  expect(project.git('show', 'HEAD:a.txt')).toBe('ONE\ntwo\nthree\ntidy\n');
});

test('--all leaves out secret files, and a staged one stops the commit', async () => {
  const project = makeProject(FILES, { git: true });
  for (const file of ['.env', 'keys/id_rsa', '.env.example', 'b.txt']) project.write(file, `content of ${file}\n`);
  project.git('rm', '-q', 'a.txt');
  const model = await project.serve([commit({ message: 'Everything' }), 'Ok.']);
  const agent = approving(project);
  await agent.run('/commit --all');
  expect(last(project)).toEqual(['Everything', '.env.example', 'a.txt', 'b.txt']);
  expect(model.requests[0].text).not.toContain('content of keys');

  project.git('add', '.env');
  expect(await agent.run('/commit -m x')).toMatchObject({
    outcome: 'failed',
    text: expect.stringContaining('.env is staged'),
  });
});

test('a git hook runs, and when it refuses, the index is as it was', async () => {
  const project = makeProject(FILES, { git: true });
  project.write('.git/hooks/pre-commit', '#!/bin/sh\necho "lint failed" >&2\nexit 1\n');
  chmodSync(project.path('.git/hooks/pre-commit'), 0o755);
  for (const file of ['a.txt', 'b.txt', 'c.txt']) project.write(file, 'changed\n');
  project.git('add', 'a.txt');
  const before = status(project);
  await project.serve([]);
  expect((await approving(project).run('/commit --all -m x')).text).toContain('lint failed');
  expect(status(project)).toBe(before);
});

test('what a hook stages is committed, and leaves no stale entry in the index', async () => {
  const project = makeProject(FILES, { git: true });
  project.write('.git/hooks/pre-commit', '#!/bin/sh\necho stamp > b.txt; git add b.txt\n');
  chmodSync(project.path('.git/hooks/pre-commit'), 0o755);
  project.write('a.txt', 'changed\n');
  await project.serve([]);
  await approving(project).run('/commit --all -m x');
  expect([last(project), status(project)]).toEqual([['x', 'a.txt', 'b.txt'], '']);
});

test('a message may start with a dash', async () => {
  const project = makeProject(FILES, { git: true });
  project.write('a.txt', 'changed\n');
  await project.serve([]);
  await approving(project).run('/commit -am "- Shorten a"');
  expect(last(project)).toEqual(['- Shorten a', 'a.txt']);
});

test('--amend rewrites the last commit, and the first commit of a repository works', async () => {
  const project = makeProject(FILES);
  project.git('init', '-q');
  await project.serve([commit({ message: 'First' }), 'Ok.']);
  const agent = approving(project);
  await agent.run('/commit -a');
  await agent.run('/commit --amend -m Better words');
  expect(project.git('log', '--format=%s')).toBe('Better words\n');
  expect(status(project)).toBe('');
});

test.each([
  ['a deny rule', { permissionMode: 'bypassPermissions', disallowedTools: ['Bash(git commit:*)'] }],
  ['plan mode', { permissionMode: 'plan' }],
  ['nobody to ask', {}],
])('%s stops the commit', async (_, options) => {
  const project = makeProject(FILES, { git: true });
  project.write('a.txt', 'changed\n');
  await project.serve([]);
  expect((await project.agent(options).run('/commit --all -m x')).text).toContain('permission was denied');
  expect(status(project)).toBe(' M a.txt\n');
});

test.each([
  ['/commit', true, 'the working tree is clean'],
  ['/commit', false, 'no git repository'],
  ['/commit --no-verify', true, 'Usage: /commit'],
])('%s (repository: %s) fails without a request', async (typed, git, cause) => {
  const project = makeProject(FILES, { git });
  const model = await project.serve([]);
  expect(await project.agent().run(typed)).toMatchObject({ outcome: 'failed', text: expect.stringContaining(cause) });
  expect(model.count).toBe(0);
});

test('-c goes on with the conversation that last committed, and it knows of the commit', async () => {
  const project = makeProject(FILES, { git: true });
  const model = await project.serve([write('c.txt', 'c\n'), 'Done.', 'Hello.', 'Yes.']);
  const { session_id } = JSON.parse((await project.run(['-p', 'go', '--output-format=json', ...BYPASS])).stdout);
  await project.run(['-p', 'another conversation']);
  await project.run(['-r', session_id, '-p', '/commit -m "Add c"', ...BYPASS]);
  await project.run(['-c', '-p', 'committed?']);
  expect(model.requests.at(-1).text).toContain('Add c');
});
