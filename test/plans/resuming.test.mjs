import { expect, test } from 'vitest';
import { eventually, jobProject } from '../jobs/support.mjs';
import { bash, write } from '../support/play.mjs';
import { BYPASS } from '../support/project.mjs';
import { RELEASED_ID, releasedHome } from '../support/released.mjs';
import { INTENT, isRepair, planning, propose, stepsRun, todo } from './script.mjs';

const HANG = { text: 'Working', stallAfter: 2 };
const writer = (id, more) => todo(id, { layer: 'content', writes: [`${id}.txt`], ...more });
const appending = (id, request) =>
  request.results.length || isRepair(request) ? 'Fine.' : bash(`echo x >> ${id}.txt`);
const planned = (todos, work = appending, files = { '.env': 'A=b\n' }) =>
  jobProject(planning({ plans: [todos], work }), files);
const contents = (project, ...ids) => ids.map((id) => project.exists(`${id}.txt`) && project.read(`${id}.txt`));
const statusOf = async (project) => JSON.parse(await project.succeed('plan', 'list', '--json'))[0].status;

test('undone steps run again, whole or path by path, and a redo makes them done', async () => {
  const project = await planned([writer('a'), writer('b')]);
  const id = await propose(project);
  await project.succeed('plan', 'approve', id, ...BYPASS);
  await project.succeed('undo');
  expect(await statusOf(project)).toBe('undone');
  await project.succeed('redo');
  expect(await statusOf(project)).toBe('done');
  for (const paths of [[], ['b.txt']]) {
    await project.succeed('undo', ...paths);
    await project.succeed('plan', 'resume', id, ...BYPASS);
    expect(contents(project, 'a', 'b')).toEqual(['x\n', 'x\n']);
  }
  expect(stepsRun(project.model).sort()).toEqual(['a', 'a', 'b', 'b', 'b']);
});

test('a step whose work is in and whose check failed is checked again, and not done twice', async () => {
  const project = await planned([writer('a', { check: 'test -f ready' })]);
  const id = await propose(project);
  expect((await project.run(['plan', 'approve', id, ...BYPASS])).code).toBe(1);
  project.write('ready', '');
  await project.succeed('plan', 'resume', id, ...BYPASS);
  expect(contents(project, 'a')).toEqual(['x\n']);
});

/** It is killed once its step has written, and at a resume that step changes nothing. */
async function cutOff() {
  let hang = true;
  const project = await planned([writer('a')], (id, request) => {
    if (!hang) return 'Fine.';
    return request.results.length ? HANG : appending(id, request);
  });
  const id = await propose(project);
  const child = project.start(['plan', 'approve', id, ...BYPASS]);
  await eventually(() => project.model.count).toBe(4);
  await eventually(() => project.query('SELECT 1 FROM turns WHERE command IS NOT NULL')).toEqual([]);
  child.kill('SIGKILL');
  await child.finished;
  hang = false;
  return { project, id };
}

test('what a cut-off step has written is taken back, and a redo returns it', async () => {
  const { project, id } = await cutOff();
  expect((await project.run(['plan', 'resume', id, ...BYPASS])).stderr).toContain('taken back: a.txt');
  expect(contents(project, 'a')).toEqual([false]);
  await project.succeed('redo');
  expect(contents(project, 'a')).toEqual(['x\n']);
});

test('what the user has changed in a cut-off step stays, and the step is told', async () => {
  const { project, id } = await cutOff();
  project.write('a.txt', 'mine\n');
  await project.succeed('plan', 'resume', id, ...BYPASS);
  expect(contents(project, 'a')).toEqual(['mine\n']);
  expect(project.model.requests[4].text).toContain('part of the work may be there');
});

test('what the user saved during the killed command is not lost, though the step runs again', async () => {
  let command = 'echo x >> a.txt; sleep 60';
  const project = await planned([writer('a')], (_, { results }) => (results.length ? 'Fine.' : bash(command)), {
    'a.txt': 'old\n',
  });
  const id = await propose(project);
  const child = project.start(['plan', 'approve', id, ...BYPASS]);
  await eventually(() => project.read('a.txt')).toBe('old\nx\n');
  project.write('a.txt', 'old\nx\nmine\n');
  project.write('notes.txt', 'my notes\n');
  const savedAt = Date.now();
  await eventually(() => project.query('SELECT 1 FROM turns WHERE alive_at > ?', savedAt).length).toBe(1);
  child.kill('SIGKILL');
  await child.finished;
  command = 'echo x >> a.txt';
  const { stderr } = await project.run(['plan', 'resume', id, ...BYPASS]);
  expect(contents(project, 'a', 'notes')).toEqual(['old\nx\n', 'my notes\n']);
  expect(project.read(`~/.tongs/plans/${/taken-back-\w+/.exec(stderr)}/a.txt`)).toContain('mine');
});

test('a step that makes the same write for ever fails', async () => {
  const project = await planned([writer('a')], () => write('a.txt', 'x\n'));
  const { code, stdout } = await project.run(['plan', 'approve', await propose(project), ...BYPASS]);
  expect([code, stdout]).toEqual([1, expect.stringContaining('same write call was made 4 times')]);
});

test('while the provider is down no worktree piles up, and one with work is listed and goes with its conversation', async () => {
  let works = false;
  const down = { status: 400, error: 'Down.' };
  const project = await planned(
    ['a', 'b', 'c'].map((id) => writer(id)),
    (id, request) => (works && id === 'a' && !request.results.length ? appending(id, request) : down),
  );
  const id = await propose(project);
  for (const verb of ['approve', 'resume', 'resume'])
    expect((await project.run(['plan', verb, id, ...BYPASS])).code).toBe(1);
  expect(project.leftovers()).toEqual([]);
  works = true;
  await project.run(['plan', 'resume', id, ...BYPASS]);
  const kept = await project.list();
  expect(kept).toMatchObject([{ title: 'a', files: 1 }]);
  await project.succeed('sessions', '--delete', kept[0].conversationId);
  expect(project.leftovers()).toEqual([]);
});

test('a plan runs as a job with its steps listed, goes on after a kill, and follows its work home', async () => {
  let hang = true;
  const project = await planned([writer('a'), writer('b', { depends_on: ['a'] })], (id, request) =>
    hang && id === 'b' && request.results.length ? HANG : appending(id, request),
  );
  const id = await propose(project);
  const job = await project.succeed('plan', 'approve', id, '--bg', ...BYPASS);
  await eventually(() => project.model.count).toBe(6);
  expect(await project.list()).toMatchObject([
    { id: job, steps: [{ status: 'done' }, { id: 'b', status: 'running' }] },
  ]);
  await project.kill(job);
  hang = false;
  await project.succeed('jobs', 'send', job, 'Go on.');
  expect(await project.succeed('jobs', 'wait', job)).toContain('✓ b: done');
  expect(contents(project, 'a', 'b')).toEqual([false, false]);

  await project.succeed('jobs', 'merge', job);
  expect([contents(project, 'a', 'b'), await statusOf(project)]).toEqual([['x\n', 'x\n'], 'done']);
  await project.succeed('undo');
  expect(await statusOf(project)).toBe('undone');

  const second = await project.succeed('plan', 'resume', id, '--bg', ...BYPASS);
  await project.succeed('jobs', 'wait', second);
  await project.succeed('jobs', 'drop', '--force', second);
  await project.succeed('plan', 'resume', id, ...BYPASS);
  expect([contents(project, 'a', 'b'), project.leftovers()]).toEqual([['x\n', 'x\n'], []]);
});

test.each([
  [false, ['b']],
  [true, ['a', 'b']],
])('a plan that 0.1.0 left half done resumes (undone: %s)', async (isUndone, run) => {
  const project = await planned([], appending, { 'a.txt': 'x\n' });
  releasedHome(project, project.root, ({ insert, file, place, request }) => {
    const common = { description: '', layer: 'content', executor: 'content', priority: 5, size: 'medium', reads: [] };
    const figures = { needs_approval: false, model: 'anthropic/claude-haiku-4-5', seconds: 120, costUsd: 0.1 };
    const step = (id, dependsOn) => ({ id, title: id, writes: [`${id}.txt`], dependsOn, ...common, ...figures });
    const data = {
      id: 'abc12345',
      createdAt: new Date().toISOString(),
      status: 'approved',
      request: 'old words',
      intent: { ...INTENT, entities: [] },
      steps: [step('a', []), step('b', ['a'])],
      limits: { max_parallel: 4 },
      sessionId: RELEASED_ID,
      requestId: 1,
      spent: { seconds: 1, costUsd: 0 },
    };
    insert('plans', { id: data.id, ...place, created_at: 1, data });
    insert('plan_transitions', {
      plan_id: data.id,
      step_id: 'a',
      data: { status: 'done', output: 'Fine.', seconds: 1 },
    });
    insert('plan_transitions', { plan_id: data.id, step_id: 'b', data: { status: 'running' } });
    insert('changes', { ...request, origin: 'agent', change: { path: 'a.txt', after: file('x\n') } });
  });
  if (isUndone) await project.succeed('undo');
  await project.succeed('plan', 'resume', 'abc', ...BYPASS);
  expect([stepsRun(project.model), contents(project, 'a', 'b')]).toEqual([run, ['x\n', 'x\n']]);
});
