import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { bash } from '../support/play.mjs';
import { makeProject } from '../support/project.mjs';
import { RELEASED_ID, releasedHome } from '../support/released.mjs';

const sha256 = (value) => createHash('sha256').update(JSON.stringify(value)).digest('hex');

function storedUnderSubfolder() {
  const settings = { permissions: { allow: ['Bash(touch trusted)'] } };
  const files = { 'web/a': 'new', 'web/b': 'undone', 'lib/c': 'new', 'web/.tongs/settings.json': settings };
  const project = makeProject(files, { git: true });
  const web = project.path('web');
  releasedHome(project, web, ({ insert, file, place, request }) => {
    const change = (path, before, after) => ({ path, before: file(before), after: file(after) });
    for (const path of ['a', project.path('lib/c')])
      insert('changes', { ...request, origin: 'agent', change: change(path, 'old', 'new') });
    insert('changes', {
      ...request,
      request_id: 2,
      origin: 'agent',
      change: change('b', 'undone', 'redone'),
      undo_id: 1,
    });
    insert('undos', { session_id: RELEASED_ID, untold: 0, data: { changes: [change('b', 'redone', 'undone')] } });
    insert('grants', { project: web, rule: 'Bash(touch granted)' });
    insert('trust', { project: web, trusted: 1, stamp: 'old', digests: { '.tongs/settings.json': sha256(settings) } });
    const record = JSON.stringify({ time: new Date().toISOString(), sessionId: RELEASED_ID, tool: 'edit', files: [] });
    insert('audit', { id: 1, project: web, record, hash: sha256(['', 1, web, record]) });
    const plan = {
      id: 'abc123',
      request: 'old plan',
      status: 'proposed',
      createdAt: new Date().toISOString(),
      steps: [],
    };
    insert('plans', { id: plan.id, ...place, created_at: 1, data: plan });
  });
  return Object.assign(project, { web });
}

test.each(['root', 'web'])('undo records that 0.1.0 stored under a subfolder apply from the %s', async (start) => {
  const project = storedUnderSubfolder();
  for (const verb of ['redo', 'undo', 'undo']) {
    expect(await project.run([verb], { cwd: project[start] })).toMatchObject({ code: 0, stderr: '' });
    if (verb === 'redo') expect(project.read('web/b')).toBe('redone');
  }
  expect(['web/a', 'web/b', 'lib/c'].map((path) => project.read(path))).toEqual(['old', 'undone', 'old']);
});

test("a subfolder's conversation, plan, audit records, approvals and trust become the repository's", async () => {
  const project = storedUnderSubfolder();
  expect((await project.run(['sessions'])).stdout).toContain('old words');
  expect((await project.run(['plan', 'list'])).stdout).toContain('abc123');
  expect(JSON.parse((await project.run(['audit', '--json'])).stdout)).toHaveLength(1);
  expect((await project.run(['audit', 'verify'])).code).toBe(0);

  const model = await project.serve([bash('touch granted'), bash('touch trusted'), 'Done.']);
  expect((await project.run(['-p', 'go on', '-c'], { cwd: project.web })).stderr).toBe('');
  expect(JSON.stringify(model.requests[0].body)).toContain('old words');
  expect(['web/granted', 'web/trusted'].map(project.exists)).toEqual([true, true]);
});
