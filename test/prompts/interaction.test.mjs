import { describe, expect, test } from 'vitest';
import { call, makeProject } from '../support/project.mjs';
import { send, warningsOf } from './sent.mjs';

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
const deferred = (name, input) => call('tool_call', { name, input });
const statusOf = (agent) => Object.assign({}, ...agent.eventsOf('status').map(({ status }) => status));

async function complete(agent, query) {
  const before = agent.eventsOf('completions').length;
  agent.send({ type: 'get_completions', query });
  await expect.poll(() => agent.eventsOf('completions').length).toBe(before + 1);
  return agent.eventsOf('completions')[before].choices.map(({ value }) => value);
}

describe('@', () => {
  test('completes names before folders before scattered letters, under the ignore rules', async () => {
    const paths = [
      'src/Math.js',
      'math/deep/other.js',
      'src/my/a/thing.js',
      'src/aftermath.js',
      'dist/math.js',
      'z.txt',
    ];
    const project = makeProject({ '.gitignore': 'dist', ...Object.fromEntries(paths.map((path) => [path, ''])) });
    await project.serve([]);
    const agent = project.agent();
    expect(await complete(agent, 'math')).toEqual([
      'math/',
      'src/Math.js',
      'math/deep/',
      'src/aftermath.js',
      'math/deep/other.js',
      'src/my/a/thing.js',
    ]);
    expect(await complete(agent, '')).toEqual(['math/', 'src/', 'z.txt']);
    project.write('fresh.md', '');
    await expect.poll(() => complete(agent, 'fresh')).toEqual(['fresh.md']);
  });

  test('attaches files, lines, folders and images, and leaves other words alone', async () => {
    const files = {
      'a.txt': 'alpha',
      'my b.txt': 'beta',
      'c.txt': 'one\ntwo\nthree',
      'lib/d.txt': 'delta',
      'pic.png': PNG,
    };
    const text = 'See @a.txt, @"my b.txt" (@c.txt:2) @lib/ and @pic.png. Ask @nobody or x@lib/d.txt';
    const { request, agent, warnings } = await send(files, {}, text);
    const attached = request.text.slice(request.text.indexOf(text) + text.length);
    expect(attached).toMatch(/alpha.*beta.*2\ttwo.*lib\/d\.txt/s);
    expect(attached).not.toMatch(/delta|three|nobody/);
    expect(JSON.stringify(request.body)).toContain(PNG.toString('base64'));
    expect([warnings, agent.eventsOf('tool_start')]).toEqual(['', []]);
  });

  test.each([{}, { disallowedTools: ['Read(.env)'], permissionMode: 'bypassPermissions' }])(
    'keeps a secret file out of the request: %j',
    async (options) => {
      const { request, warnings } = await send(
        { '.env': 'K=canary41', '.env.example': 'K=sample' },
        options,
        '@.env @.env.example',
      );
      expect(request.text).toMatch(/\.env, which the user mentioned, is not attached.*K=sample/s);
      expect(request.text).not.toContain('canary41');
      expect(warnings).toContain('@.env could not be read');
    },
  );
});

describe('questions from the model', () => {
  const question = deferred('ask_user', {
    question: 'Which?',
    options: ['npm', { label: 'pnpm', description: 'fast' }],
  });
  test.each([
    [({ choices }) => choices[1].value, 'The user answered: pnpm'],
    [() => undefined, 'declined'],
    [undefined, 'Nobody can answer'],
  ])('ask_user %#', async (answer, result) => {
    const project = makeProject();
    const model = await project.serve([question, 'Done.']);
    await project.agent({ answer }).run('go');
    expect(model.requests[1].results[0].text).toContain(result);
  });

  test.each([
    [({ choices }) => choices.find(({ label }) => label.includes('acceptEdits')).value, 'acceptEdits', 'accepted'],
    [() => 'auto', 'plan', 'They said: auto'],
    [() => undefined, 'plan', 'did not accept'],
    [undefined, 'plan', 'final answer'],
  ])('only an accepted plan leaves plan mode %#', async (answer, mode, result) => {
    const project = makeProject();
    const write = call('write', { file_path: 'a.txt', content: 'a' });
    const model = await project.serve([deferred('present_plan', { plan: '1. Write a.txt' }), write, 'Done.']);
    const agent = project.agent({ answer, permissionMode: 'plan' });
    await agent.run('go');
    expect(model.requests[1].results[0].text).toContain(result);
    expect([statusOf(agent).mode, project.exists('a.txt')]).toEqual([mode, mode !== 'plan']);
  });
});

describe('/settings', () => {
  const FILE = '~/.tongs/settings.json';

  test('the page applies each change at once, survives a bad value, and keeps the rest of the file', async () => {
    const project = makeProject({ [FILE]: { permissions: { allow: ['Bash(ls)'] } } });
    const model = await project.serve(['Done.']);
    const answers = [
      'theme',
      'light',
      'mode',
      'acceptEdits',
      'budget.day',
      'lots',
      'budget.day',
      '$2.50 and 1.5m tokens',
    ];
    const agent = project.agent({ answer: () => answers.shift() });
    await agent.run('/settings');
    await agent.run('/settings model anthropic/claude-haiku-4-5');
    await agent.run('hi');
    expect(statusOf(agent)).toMatchObject({ theme: 'light', mode: 'acceptEdits' });
    expect([model.requests[0].model, warningsOf(agent)]).toEqual(['claude-haiku-4-5', '']);
    expect(agent.eventsOf('notice').find(({ level }) => level === 'error').text).toContain('"lots" is not a budget');
    expect(JSON.parse(project.read(FILE))).toEqual({
      permissions: { allow: ['Bash(ls)'], defaultMode: 'acceptEdits' },
      theme: 'light',
      budget: { day: { usd: 2.5, tokens: 1_500_000 } },
      model: 'anthropic/claude-haiku-4-5',
    });
  });

  test('the model is picked from the list, and the next start uses it', async () => {
    const project = makeProject();
    const model = await project.serve(['Done.']);
    const answer = ({ choices }) => choices.find(({ value }) => value.endsWith('haiku-4-5')).value;
    await project.agent({ answer }).run('/settings model');
    await project.agent().run('hi');
    expect(model.requests[0].model).toBe('claude-haiku-4-5');
  });

  test('a new budget holds for the very next request', async () => {
    const project = makeProject();
    const model = await project.serve(() => 'Done.');
    const agent = project.agent();
    await agent.run('one');
    await agent.run('/settings budget 10 tokens');
    expect([(await agent.run('two')).outcome, model.count]).toEqual(['max_budget', 1]);
    await agent.run('/settings budget none');
    expect((await agent.run('three')).outcome).toBe('done');
  });

  test('processes that save at once each keep their change', async () => {
    const project = makeProject();
    await project.serve([]);
    const changes = ['theme dark', 'mode auto', 'budget.day 1', 'budget.month 9', 'theme purple'];
    const runs = await Promise.all(changes.map((change) => project.run(['-p', `/settings ${change}`])));
    expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 0, 1]);
    expect(JSON.parse(project.read(FILE))).toEqual({
      theme: 'dark',
      permissions: { defaultMode: 'auto' },
      budget: { day: { usd: 1 }, month: { usd: 9 } },
    });
  });
});

test('the status follows the branch while idle, from a subfolder and in a worktree', async () => {
  const project = makeProject({ 'src/a.txt': '' }, { git: true });
  await project.serve([]);
  project.git('worktree', 'add', '-q', '-b', 'side', '../side');
  const [inner, side] = ['src', '../side'].map((cwd) => project.agent({ cwd: project.path(cwd), answer() {} }));
  await expect.poll(() => [statusOf(inner).branch, statusOf(side).branch]).toEqual(['main', 'side']);
  project.git('checkout', '-q', '-b', 'fix/x');
  await expect.poll(() => statusOf(inner).branch).toBe('fix/x');
  project.git('checkout', '-q', '--detach');
  await expect.poll(() => statusOf(inner).branch).toBe(project.git('rev-parse', 'HEAD').slice(0, 7));
});
