import { mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scriptedAgent } from '../support/play.mjs';
import { BYPASS, call, makeProject } from '../support/project.mjs';

const remember = (input) => call('tool_call', { name: 'remember', input });
const questionsOf = (agent) => agent.eventsOf('question').map(({ question }) => question);

test('with -p, /remember adds a line to your own file, which the next conversation follows', async () => {
  const project = makeProject();
  const model = await project.serve(['Fine.']);
  const added = await project.run(['-p', '/remember Use\ntabs']);
  expect(added).toMatchObject({ code: 0, stdout: expect.stringContaining('+- Use tabs') });
  for (const [words, fault] of [
    ['Use tabs', 'already'],
    ['', 'Say what'],
    [project.env.ANTHROPIC_API_KEY, 'secret'],
  ]) {
    const { code, stderr } = await project.run(['-p', `/remember ${words}`]);
    expect([code > 0, stderr]).toEqual([true, expect.stringContaining(fault)]);
  }
  expect([project.read('~/.tongs/AGENTS.md'), project.exists('AGENTS.md')]).toEqual(['- Use tabs\n', false]);
  await project.run(['-p', 'Hello']);
  expect(model.requests[0].text).toContain('- Use tabs');
});

test("/remember goes to the project's own file, keeps its form, and applies at once", async () => {
  const project = makeProject({ 'Claude.md': '\uFEFF# Rules\r\nBe brief.' });
  const agent = await scriptedAgent(project, { answer: () => 'project' });
  await agent.play();
  await agent.say('/remember Use pnpm');
  await agent.say('/remember - Never push');
  expect(project.read('Claude.md')).toBe('\uFEFF# Rules\r\nBe brief.\r\n\r\n- Use pnpm\r\n- Never push\r\n');
  await agent.play();
  expect(agent.model.requests.at(-1).text).toContain('- Never push');
});

test('the model remembers only what a person approves as a diff, in any mode', async () => {
  const project = makeProject({ '~/.tongs/settings.json': { permissions: { allow: ['remember', 'Edit'] } } });
  const decisions = ['deny', 'once', 'once'];
  const agent = await scriptedAgent(project, { answer: () => ({ decision: decisions.shift() }) });
  await agent.play(remember({ text: 'One' }), remember({ text: 'Two' }), remember({ text: 'Three', for: 'user' }));
  expect(questionsOf(agent).map(({ preview }) => preview.files[0].hunks[0].lines)).toEqual([
    ['+- One'],
    ['+- Two'],
    ['+- Three'],
  ]);
  expect(questionsOf(agent).filter(({ offer }) => offer)).toEqual([]);
  await project.serve([remember({ text: 'Four' }), 'Done.']);
  const { stderr } = await project.run(['-p', 'Go', ...BYPASS]);
  expect(stderr).toContain('needs approval. Later conversations will follow it.');
  expect([project.read('AGENTS.md'), project.read('~/.tongs/AGENTS.md')]).toEqual(['- Two\n', '- Three\n']);
});

test("a project's file that links elsewhere is not written", async () => {
  const project = makeProject({ '~/notes': 'mine\n' });
  symlinkSync(project.path('~/notes'), project.path('AGENTS.md'));
  const agent = await scriptedAgent(project, { answer: () => ({ decision: 'once' }) });
  expect((await agent.play(remember({ text: 'One' })))[0].text).toContain('link out of the project');
  expect(project.read('~/notes')).toBe('mine\n');
});

test('/memory opens the chosen file, and saves it', async () => {
  const project = makeProject({ 'AGENTS.md': 'Old\r\n' });
  const answer = ({ kind, choices, text }) => (kind === 'choice' ? choices[0].value : `${text}New`);
  const agent = await scriptedAgent(project, { answer });
  expect(await agent.say('/memory')).toContain('Saved');
  expect(project.read('AGENTS.md')).toBe('Old\r\nNew\r\n');
  expect((await project.run(['-p', '/memory'])).stdout).toMatch(/AGENTS\.md.*this project.*\n.*all your projects, new/);
});

test("recall finds this project's earlier conversations, and no other project's", async () => {
  const project = makeProject();
  const cwd = project.path('~/other');
  mkdirSync(cwd);
  await project.serve(['We chose port 8443 for the gateway.', 'Their gateway is on 9999.']);
  await project.run(['-p', 'Which port?']);
  const theirs = JSON.parse((await project.run(['-p', 'Hi', '--output-format', 'json'], { cwd })).stdout).session_id;
  const agent = await scriptedAgent(project);
  const [{ text }] = await agent.play(call('recall', { query: 'gateway' }));
  expect(text).toContain('"Which port?"): We chose port 8443');
  expect(text).not.toContain('9999');
  const ours = text.match(/^conversation (\S+)/m)[1];
  const [whole, refused] = await agent.play(...[ours, theirs].map((conversation) => call('recall', { conversation })));
  expect(whole.text).toMatch(/Which port\?.*8443/s);
  expect(refused.isError).toBe(true);
  const again = await agent.play(call('recall', { query: 'gateway' }), call('recall', { query: 'absent' }));
  expect(again.map((result) => result.text)).toEqual([text, 'Nothing holds "absent".']);
});
