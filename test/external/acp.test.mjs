import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { BYPASS, call, makeProject } from '../support/project.mjs';

const SMALL = fileURLToPath(new URL('acp-agent.mjs', import.meta.url));
const SECRET = 'hunter2-0123456789abcdef';

const config = (fields) => ({
  agents: [{ id: 'small', inline: { provider: 'acp', command: 'node', args: [SMALL], ...fields } }],
});
const APPROVED = { '~/.tongs/settings.json': { permissions: { allow: ['run_small'] } } };
const projectWith = (fields, files) => makeProject({ '~/.tongs/tongs.yaml': config(fields), ...APPROVED, ...files });
const UNAPPROVED = { '~/.tongs/settings.json': {} };
const heard = (project) => project.read('~/heard.jsonl').trim().split('\n').map(JSON.parse);

test('an ACP agent gets the bare words, asks in the modal, and its change is audited and undone', async () => {
  const project = projectWith({ prompt: 'Be brief.' });
  const agent = project.agent({ agent: 'small', answer: () => ({ decision: 'session' }) });
  expect(await agent.run('write a<b>.txt')).toMatchObject({ outcome: 'done', text: 'allow_once' });
  expect(heard(project)[0].texts).toEqual(['Be brief.', expect.stringContaining('Today'), 'write a<b>.txt']);
  expect(agent.eventsOf('question')).toMatchObject([{ question: { kind: 'permission', tool: 'edit' } }]);
  expect(agent.eventsOf('delta')[0]).toMatchObject({ channel: 'reasoning', text: 'Thinking.' });
  expect((await project.run(['audit'])).stdout).toContain('user (session)');
  expect(project.exists('a<b>.txt')).toBe(true);
  await agent.run('/undo');
  expect(project.exists('a<b>.txt')).toBe(false);
});

test('what you save during its turn is told from its work, and undo asks about just that', async () => {
  const project = projectWith({}, { own: 'old', gone: 'old', shared: 'old', yours: 'old' });
  const agent = project.agent({ agent: 'small', permissionMode: 'bypassPermissions', answer: () => 'named' });
  const running = agent.run('tour rm gone;cp own copy;cp own shared;cat yours');
  await expect.poll(() => agent.eventsOf('tool_end')).toHaveLength(5);
  // File times are coarser than the clock.
  const calledAt = Date.now();
  await expect.poll(() => Date.now() - calledAt).toBeGreaterThan(20);
  for (const name of ['yours', 'shared', 'draft', '~/go']) project.write(name, 'typed');
  await running;
  await agent.run('/undo');
  expect(
    agent
      .eventsOf('question')
      .at(-1)
      .question.body.match(/(?<=`)\w+/g),
  ).toEqual(['draft', 'shared', 'yours']);
  expect(['own', 'gone', 'yours', 'shared', 'draft'].map((name) => project.read(name)).join()).toBe(
    'old,old,typed,typed,typed',
  );
  expect(project.exists('copy')).toBe(false);
});

test('rules judge the command that it names, whatever its title says', async () => {
  const project = projectWith();
  const agent = project.agent({
    agent: 'small',
    allowedTools: ['Bash(touch *)'],
    disallowedTools: ['Bash(touch no*)'],
  });
  expect((await agent.run('run touch yes.txt')).text).toBe('allow_once');
  expect((await agent.run('run touch no.txt')).text).toBe('reject_once');
  expect((await agent.run('run mkdir unasked')).text).toBe('reject_once');
  expect(['yes.txt', 'no.txt', 'unasked'].map(project.exists)).toEqual([true, false, false]);
  expect(agent.eventsOf('tool_end').map(({ display }) => display.title)).toEqual([
    'touch yes.txt',
    'touch no.txt',
    'mkdir unasked',
  ]);
});

test('secrets are masked in its words and results, and it gets only the keys that it is given', async () => {
  const project = projectWith({ passEnv: ['GEMINI_API_KEY'] }, { '.env': `API_TOKEN=${SECRET}\n` });
  const env = { ...project.env, GEMINI_API_KEY: 'dummy-key-one', OPENAI_API_KEY: 'dummy-key-two' };
  const agent = project.agent({ agent: 'small', env, permissionMode: 'bypassPermissions' });
  expect((await agent.run('spell cat .env')).text).toContain('API_TOKEN=');
  await agent.run('run cat .env');
  const streamed = agent.eventsOf('delta').map(({ text }) => text);
  expect(JSON.stringify([agent.events, streamed.join('')])).not.toContain(SECRET);
  expect(heard(project)[0].keys).toEqual(['GEMINI_API_KEY']);
});

test('-c continues its session without the replay, and its running cost counts against the budget', async () => {
  const project = projectWith();
  const run = async (...args) => JSON.parse((await project.run(['-p', ...args, '--output-format', 'json'])).stdout);
  expect((await run('cost 1', '--agent', 'small')).total_cost_usd).toBe(1);
  expect(await run('cost 3', '-c')).toMatchObject({ total_cost_usd: 2, result: '' });
  const [first, second] = heard(project);
  expect(second).toMatchObject({ sessionId: first.sessionId, texts: ['cost 3'] });
  expect((await run('cost 4', '-c', '--max-budget-usd', '3')).subtype).toBe('error_max_budget_usd');
});

test('a budget ends its turn after the call that used it up', async () => {
  const args = ['-p', 'burn', '--agent', 'small', '--max-budget-usd', '2.5', '--output-format', 'json', ...BYPASS];
  const { stdout } = await projectWith().run(args);
  // It may report once more before it has gone.
  expect(JSON.parse(stdout)).toMatchObject({
    subtype: 'error_max_budget_usd',
    total_cost_usd: expect.toBeOneOf([3, 4, 5]),
  });
});

test('an agent that cannot load a session, or joins late, is told the story so far without the wrapper', async () => {
  const project = projectWith({ args: [SMALL, '--forgetful'] });
  const model = await project.serve(['Native answer.', 'Back again.']);
  const agent = project.agent({ permissionMode: 'bypassPermissions' });
  for (const line of ['First question', '/agent small', 'write a.txt', 'rest']) await agent.run(line);
  const story = heard(project)[1].texts.join('\n');
  expect(story).toMatch(/First question.*Native answer.*write a\.txt.*allow_once.*rest$/s);
  expect(story).not.toContain('user_query');
  expect((await agent.run('/compact')).text).toContain('compacts its own context');

  await agent.run('/agent default');
  expect((await agent.run('And you?')).text).toBe('Back again.');
  expect(model.rejections).toEqual([]);
});

test('after a rewind it starts a new session that lacks what was taken back', async () => {
  const project = projectWith();
  const agent = project.agent({ agent: 'small' });
  for (const line of ['kept', 'dropped', '/rewind 1 conversation', 'next']) await agent.run(line);
  const [first, , last] = heard(project);
  expect(last.sessionId).not.toBe(first.sessionId);
  expect(last.texts.join().match(/kept|dropped/g)).toEqual(['kept']);
});

test('a stop ends its process and its open call, and what it had done can be undone', async () => {
  const project = projectWith();
  const agent = project.agent({ agent: 'small' });
  const running = agent.run('hang');
  await expect.poll(() => agent.eventsOf('tool_start')).toHaveLength(1);
  agent.send({ type: 'stop' });
  expect((await running).outcome).toBe('stopped');
  expect(agent.eventsOf('tool_end')).toMatchObject([{ message: { isError: true } }]);
  await expect.poll(() => existsSync(`/proc/${heard(project)[0].pid}`)).toBe(false);
  expect((await project.run(['audit'])).stdout).toContain('half.txt');
  await agent.run('/undo');
  expect(project.exists('half.txt')).toBe(false);
});

test.each([
  [{}, [], /failed: .*Out of luck/s],
  [{ command: 'no-such-agent' }, [], /no-such-agent.*ENOENT/s],
  [{ command: undefined }, [], /has no `command`.*tongs\.yaml/],
  [{}, ['--permission-mode', 'plan'], /does not run in plan mode/],
  [{ provider: 'codex', model: 'anthropic/claude-opus-5-6' }, [], /only models of openai/],
])('a failure names its cause: %j %j', async (fields, flags, message) => {
  const { code, stderr } = await projectWith(fields).run(['-p', 'crash', '--agent', 'small', ...flags]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
});

test("a project's command runs only once the project is trusted", async () => {
  const definition = `---\nprovider: acp\ncommand: node\nargs: [${JSON.stringify(SMALL)}]\ndescription: Small.\n---\n`;
  const project = makeProject({ '.tongs/agents/small.md': definition, ...APPROVED });
  expect((await project.run(['-p', 'rest', '--agent', 'small'])).stderr).toContain('--trust');
  expect(project.exists('~/heard.jsonl')).toBe(false);
  expect((await project.run(['-p', 'spell echo hi', '--agent', 'small', '--trust'])).code).toBe(0);
});

test('it starts only after an approval that says it is not confined, which can last for the session', async () => {
  const project = projectWith({}, UNAPPROVED);
  const refused = await project.run(['-p', 'rest', '--agent', 'small', '--permission-mode', 'auto']);
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringMatching(/not confined.*--allowedTools run_small/)]);
  expect(project.exists('~/heard.jsonl')).toBe(false);
  const agent = project.agent({ agent: 'small', answer: () => ({ decision: 'session' }) });
  for (const line of ['rest', 'rest']) expect((await agent.run(line)).outcome).toBe('done');
  expect(agent.eventsOf('question')).toMatchObject([
    { question: { preview: { text: expect.stringContaining('not confined') } } },
  ]);
});

test('as a sub-agent it starts only with approval, and its requests meet the mode of its parent', async () => {
  const project = projectWith({ permissionMode: 'bypassPermissions' }, UNAPPROVED);
  await project.serve(
    ({ results }) => results[0]?.text ?? call('agent', { prompt: 'write a.txt', subagent_type: 'small' }),
  );
  expect((await project.run(['-p', 'Go'])).stdout).toContain('--allowedTools run_small');
  expect(project.exists('~/heard.jsonl')).toBe(false);
  expect((await project.run(['-p', 'Go', '--allowedTools', 'run_small'])).stdout).toBe('reject_once\n');
  expect((await project.run(['-p', 'Go', ...BYPASS])).stdout).toBe('allow_once\n');
});

test.each([
  [{ disallowedTools: ['Bash(rm *)'] }, [], 'Bash(rm *)'],
  [{ tools: ['Edit', 'Write', 'Bash(git *)'] }, [], 'Bash(git *)'],
  [{}, ['--disallowedTools', 'Network(a.test)', '--max-budget-usd', '1'], /A budget acts only on.*Network\(a.test\)/],
])('under the limits %j %j it does not start unasked', async (fields, flags, named) => {
  const project = projectWith(fields, UNAPPROVED);
  expect((await project.run(['-p', 'rest', '--agent', 'small', ...flags, ...BYPASS])).stderr).toMatch(named);
  expect(project.exists('~/heard.jsonl')).toBe(false);
});
