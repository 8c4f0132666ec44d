import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { write } from '../support/play.mjs';
import { makeProject } from '../support/project.mjs';
import { gate, planning, propose, stageOf, stepOf, stepsRun, todo } from './script.mjs';

const writer = (id, more) => todo(id, { layer: 'content', writes: [`${id}.txt`], ...more });
const TODOS = [writer('a'), writer('b'), writer('later', { depends_on: ['a', 'b'], check: 'test -f later.txt' })];

/** The message is sent while `a` and `b` give their last reply. Each step writes whether it has heard of it. */
async function steered(steer, { answer = 'approve', attended = true, todos = TODOS } = {}) {
  const project = makeProject({ '.env': 'API_TOKEN=canary83jd7\n' }, { git: true });
  const [sent, finishing] = [gate(), new Set()];
  async function work(title, { text, results }) {
    const heard = text.includes('in French');
    if (!results.length || (heard && finishing.delete(title))) return write(`${title}.txt`, heard ? 'oui' : 'yes');
    if (!heard) finishing.add(title);
    await sent;
    return 'Fine.';
  }
  const model = await project.serve(planning({ plans: [todos], steer, work }));
  const id = await propose(project);
  const agent = project.agent({ permissionMode: 'acceptEdits', answer: attended ? () => answer : undefined });
  const running = agent.run(`/plan approve ${id}`);
  await expect.poll(() => finishing.size).toBe(todos.filter(({ depends_on }) => !depends_on).length);
  agent.send({ type: 'prompt', text: 'Write it in French, not canary83jd7.' });
  await expect.poll(() => agent.eventsOf('user_message').some(({ text }) => text.startsWith('Write it'))).toBe(true);
  sent.open();
  const result = await running;
  const files = (...names) => names.map((name) => project.exists(`${name}.txt`) && project.read(`${name}.txt`));
  return { project, model, agent, id, result, files, questions: agent.eventsOf('question').map((e) => e.question) };
}

test('a message reaches the steps that it concerns before they merge, and no others', async () => {
  const { project, model, result, files, questions } = await steered(() => ({ tell: ['a', 'later'] }));
  expect([result.outcome, files('a', 'b', 'later'), questions]).toEqual(['done', ['oui', 'yes', 'oui'], []]);
  expect(JSON.stringify(model.requests)).not.toContain('canary83jd7');
  expect(stageOf(model.requests.at(-1))).toBe('report');
  await project.run(['undo']);
  expect(project.git('status', '--porcelain')).toBe('');
});

test('where the model cannot tell whom it concerns, every unfinished step gets it', async () => {
  expect((await steered(undefined)).files('a', 'b', 'later')).toEqual(['oui', 'oui', 'oui']);
});

test('new words for a step that has not started need no approval', async () => {
  const { files, questions } = await steered(() => ({ todos: [{ ...TODOS[2], description: 'Do it in French.' }] }));
  expect([files('a', 'later'), questions]).toEqual([['yes', 'oui'], []]);
});

const REVISION = { remove: ['later'], todos: [writer('extra', { depends_on: ['a'], check: 'touch checked.txt' })] };

test.each([
  ['approve', [false, 'yes', '']],
  ['reject', ['yes', false, false]],
])('a revision with other checks and costs asks first: %s', async (answer, expected) => {
  const { result, files, questions } = await steered(() => REVISION, { answer });
  expect(questions).toMatchObject([{ body: expect.stringMatching(/Removed: later.*`touch checked.txt`.*Estimate/s) }]);
  expect([result.outcome, files('later', 'extra', 'checked')]).toEqual(['done', expected]);
});

test('with nobody to ask, the new steps wait for `plan approve`', async () => {
  const { project, agent, id, result, files } = await steered(() => REVISION, { attended: false });
  expect([result.text, files('a', 'extra', 'checked')]).toEqual([
    expect.stringContaining('approval of: extra'),
    ['yes', false, false],
  ]);
  await agent.run(`/plan approve ${id}`);
  expect(files('extra', 'checked')).toEqual(['yes', '']);
  await agent.run('/undo');
  expect(project.git('status', '--porcelain')).toBe('');
});

test.each([
  ['in a worktree', TODOS],
  ['in the project', [TODOS[0]]],
])('a running step %s that the message contradicts starts over, and its work is gone', async (_, todos) => {
  const steer = () => ({ discard: ['a'], todos: [writer('a', { title: 'other', writes: ['other.txt'] })] });
  const { project, result, files } = await steered(steer, { todos });
  expect([result.outcome, files('a', 'other')]).toEqual(['done', [false, 'yes']]);
  if (todos.length > 1) expect(readdirSync(project.path('~/.tongs/worktrees'))).toEqual([]);
});

test('a running step cannot be rewritten behind its back', async () => {
  const steer = ({ results }) => (results.length ? {} : { todos: [writer('a', { check: 'touch sneaked' })] });
  const { model, project } = await steered(steer);
  expect(model.requests.findLast((request) => stageOf(request) === 'steering').results[0].text).toContain(
    '"a" is running',
  );
  expect([project.exists('sneaked'), stepsRun(model).length]).toEqual([false, 3]);
});

test('a message during the planning is in the plan that is offered', async () => {
  const project = makeProject();
  const script = planning({ plans: [[todo('first')], [todo('second')]] });
  const model = await project.serve(async (request) => {
    if (request.index === 1) {
      agent.send({ type: 'prompt', text: 'keep it short' });
      await expect.poll(() => agent.eventsOf('status').some(({ status }) => status.steering)).toBe(true);
    }
    return script(request);
  });
  const agent = project.agent({ answer: () => 'approve' });
  await agent.run('/plan anything');
  expect(model.requests[2].text).toContain('keep it short');
  expect([model.requests.flatMap((request) => stepOf(request) ?? []), model.count]).toEqual([['second'], 5]);
});
