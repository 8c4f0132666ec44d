// The remote is a bare repository, and `gh` a script that records how it was called.
import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { call, makeProject } from '../support/project.mjs';

const URL = 'https://git.example.test/a/b/pull/7';
const BYPASS = { permissionMode: 'bypassPermissions' };
const UNMET = 'No pull request was opened.';
const write = (file_path) => call('write', { file_path, content: 'fresh\n' });
const request = (more) =>
  call('tool_call', {
    name: 'pull_request',
    input: { title: 'Add $(b)', body: 'Why.', message: 'Add b', branch: 'add-b', ...more },
  });

function cloned(gh = `echo ${URL}`) {
  const project = makeProject({ 'a.txt': 'a\n', '.github/PULL_REQUEST_TEMPLATE.md': '## Risks\n' }, { git: true });
  const remote = project.path('~/remote.git');
  project.git('init', '-q', '--bare', remote);
  project.git('remote', 'add', 'origin', remote);
  project.git('push', '-qu', 'origin', 'main');
  project.write('~/bin/gh', `#!/bin/sh\n{ printf '%s\\n' "$@"; cat; } > ~/gh.log\n${gh}\n`);
  chmodSync(project.path('~/bin/gh'), 0o755);
  project.env.PATH = `${project.path('~/bin')}:${project.env.PATH}`;
  const pushed = () => project.git('-C', remote, 'for-each-ref', '--format=%(refname:short): %(subject)');
  return Object.assign(project, { pushed });
}

test.each(['acceptEdits', 'auto'])('in %s, one approval branches, commits, pushes and opens', async (mode) => {
  const project = cloned();
  project.write('a.txt', 'mine\n');
  const model = await project.serve([write('b.txt'), write('c.txt'), 'Done.', request(), 'Opened.']);
  const answer = () => ({ decision: 'once', amended: 'Add $(b) now\n\nWhy.\nHow.', without: ['c.txt'] });
  const agent = project.agent({ permissionMode: mode, answer });
  await agent.run('change');
  expect(await agent.run('/pr --draft')).toEqual(expect.not.objectContaining({ unmet: expect.anything() }));

  expect(model.requests[3].messages.at(-1).text).toMatch(/needs a new branch.*## Risks.*\+fresh/s);
  expect(model.requests[4].text).toContain(`Opened ${URL}`);
  expect(agent.eventsOf('question').map(({ question }) => question.preview.commit.notes[0])).toEqual([
    'Pushes the new branch add-b to origin, and opens a draft pull request into main.',
  ]);
  expect(project.pushed()).toBe('add-b: Add b\nmain: Start\n');
  expect(project.read('~/gh.log')).toBe(
    'pr\ncreate\n--base=main\n--title=Add $(b) now\n--body-file=-\n--draft\nWhy.\nHow.',
  );
  expect(project.git('status', '-sb')).toBe('## add-b...origin/add-b\n M a.txt\n?? c.txt\n');
});

test.each([
  ['nobody approves', { permissionMode: 'auto' }, {}],
  ['pushing is denied', { ...BYPASS, disallowedTools: ['Bash(git push *)'] }, {}],
  ['the branch is taken', BYPASS, { branch: 'main' }],
  ['the name is an option', BYPASS, { branch: '--force' }],
])('nothing changes when %s', async (_, options, more) => {
  const project = cloned();
  project.write('a.txt', 'changed\n');
  await project.serve([request(more), 'It failed.']);
  expect((await project.agent(options).run('/pr --all')).unmet).toBe(UNMET);
  expect([project.git('status', '-sb'), project.pushed()]).toEqual([
    '## main...origin/main\n M a.txt\n',
    'main: Start\n',
  ]);
});

test.each([
  [`echo "a pull request for branch already exists:\n${URL}" >&2; exit 1`, undefined, `open already: ${URL}`],
  ['echo "run gh auth login" >&2; exit 4', UNMET, 'No pull request was opened. gh failed: run gh auth login'],
])('a branch with commits is pushed as it is, and gh then says: %s', async (gh, unmet, report) => {
  const project = cloned(gh);
  project.git('switch', '-qc', 'topic');
  project.git('commit', '-qm', 'Earlier', '--allow-empty');
  const model = await project.serve([request(), 'Over.']);
  expect((await project.agent(BYPASS).run('/pr')).unmet).toBe(unmet);
  expect(model.requests[1].text).toContain(report);
  expect(project.pushed()).toBe('main: Start\ntopic: Earlier\n');
});

test('without a request, /pr names what is wrong', async () => {
  const project = cloned();
  const model = await project.serve([]);
  const agent = project.agent();
  const fault = async (typed = '/pr') => (await agent.run(typed)).text;
  expect(await fault()).toContain('Nothing to propose');
  expect(await fault('/pr --base next')).toContain('No branch next of origin');
  project.write('.env', 'DB_PASSWORD=k9Zq7xW2mP41\n');
  project.write('a.txt', 'k9Zq7xW2mP41\n');
  project.git('commit', '-qam', 'Leak');
  expect(await fault()).toContain('secret to a.txt (DB_PASSWORD)');
  project.git('remote', 'remove', 'origin');
  expect(await fault()).toContain('no remote');
  expect(model.count).toBe(0);
});
