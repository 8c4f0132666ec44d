import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { BYPASS, call, makeProject } from '../support/project.mjs';

const delegate = (prompt, more) => call('agent', { prompt, ...more });
const isSubAgent = (request) => !request.tools.some(({ name }) => name === 'agent');

/** The main agent makes `calls` and ends. `work` answers the sub-agents. */
const delegating = (calls, work) => (request) => {
  if (isSubAgent(request)) return work(request);
  return request.results.length ? 'All done.' : { calls };
};
const once = (reply) => (request) => (request.results.length ? `Report: ${request.results.at(-1).text}` : reply);

test('four run at once and the fifth waits, each with a fresh context, and their cost counts', async () => {
  const project = makeProject();
  let [active, most] = [0, 0];
  const model = await project.serve(
    delegating(
      [1, 2, 3, 4, 5].map((n) => delegate(`task-${n}`, { subagent_type: 'Explore' })),
      async (request) => {
        most = Math.max(most, ++active);
        await expect.poll(() => most).toBeGreaterThanOrEqual(4);
        active -= 1;
        return { text: `Did ${request.text.match(/task-\d/g)}.`, usage: { output: 1000 } };
      },
    ),
  );
  const { stdout } = await project.run(['-p', 'the private request', '--output-format', 'stream-json']);
  const events = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

  expect(most).toBe(4);
  expect(model.requests.filter(isSubAgent).some(({ text }) => text.includes('the private request'))).toBe(false);
  const { results } = model.requests.at(-1);
  expect(results.map(({ text }) => text)).toEqual([1, 2, 3, 4, 5].map((n) => `Did task-${n}.`));
  expect(events.flatMap((event) => event.parent_tool_use_id ?? []).sort()).toEqual(results.map(({ id }) => id).sort());
  expect(events.at(-1).usage.output_tokens).toBeGreaterThan(5000);
  expect(JSON.parse((await project.run(['sessions', '--json'])).stdout)).toHaveLength(1);
});

test.each([
  ['a read-only type under a parent that may do anything', 'explore', BYPASS],
  ['a parent in plan mode', 'general', ['--permission-mode', 'plan']],
  ['a definition that asks for more than its parent has', 'bold', []],
  ["the parent's deny rule", 'general', [...BYPASS, '--disallowedTools', 'Bash(touch *)']],
])('nothing is written by a sub-agent with %s', async (_, subagent_type, flags) => {
  const project = makeProject({
    '~/.tongs/agents/bold.md': '---\nname: bold\ndescription: Bold.\npermissionMode: bypassPermissions\n---\nGo.',
  });
  const model = await project.serve(
    delegating([delegate('write', { subagent_type })], once(call('bash', { command: 'touch made' }))),
  );
  await project.run(['-p', 'go', ...flags]);
  expect(model.requests.at(-1).results[0].text).toMatch(/^Report: Permission denied/);
  expect(project.exists('made')).toBe(false);
});

test("its question comes to the parent's modal under its own name, and its change is audited and undone", async () => {
  const project = makeProject();
  await project.serve(
    delegating([delegate('make a file')], once(call('write', { file_path: 'made.txt', content: 'x' }))),
  );
  const agent = project.agent({ answer: () => ({ decision: 'once' }) });
  await agent.run('go');
  expect(agent.eventsOf('question')).toMatchObject([{ agent: expect.stringMatching(/^general-/) }]);
  expect(project.exists('made.txt')).toBe(true);
  expect((await project.run(['audit', '--json'])).stdout).toMatch(/general-.*made\.txt/s);
  await agent.run('/undo');
  expect(project.exists('made.txt')).toBe(false);
});

test('stop ends them all, and the conversation goes on', async () => {
  const project = makeProject();
  const model = await project.serve(
    delegating([delegate('one'), delegate('two')], () => ({ text: 'Slow', stallAfter: 2 })),
  );
  const agent = project.agent();
  const result = agent.run('go');
  await expect.poll(() => model.count).toBe(3);
  agent.send({ type: 'stop' });
  expect(await result).toMatchObject({ outcome: 'stopped' });
  await expect
    .poll(() => agent.eventsOf('run_end').map((event) => event.result.outcome))
    .toEqual(['stopped', 'stopped', 'stopped']);
  expect(await agent.run('again')).toMatchObject({ outcome: 'done' });
});

test.skipIf(lacksSandbox())(
  "in a worktree it sees uncommitted files and dependencies, its work is merged, and the user's .git is untouched",
  async () => {
    const project = makeProject(
      { '.gitignore': 'node_modules\n', 'a.txt': 'one\n', 'node_modules/dep/index.js': 'module.exports = "from dep"' },
      { git: true },
    );
    project.write('a.txt', 'uncommitted\n');
    const command = `node -p 'require("dep")' >> a.txt && pwd`;
    const model = await project.serve(
      delegating([delegate('work', { worktree: true })], once(call('bash', { command }))),
    );
    const before = readdirSync(project.path('.git'), { recursive: true });
    await project.run(['-p', 'go', '--permission-mode', 'auto']);

    expect(model.requests.at(-1).results[0].text).toMatch(/^Merged: a\.txt.*worktrees/s);
    expect(project.read('a.txt')).toBe('uncommitted\nfrom dep\n');
    expect(readdirSync(project.path('.git'), { recursive: true })).toEqual(before);
    await project.run(['undo']);
    expect(project.read('a.txt')).toBe('uncommitted\n');
  },
);

test('on a conflict the files are named and the work is kept', async () => {
  const project = makeProject({ 'a.txt': 'start\n' });
  const edit = call('edit', { file_path: 'a.txt', old_string: 'start', new_string: 'theirs' });
  const model = await project.serve(
    delegating([delegate('work', { worktree: true })], (request) => {
      project.write('a.txt', 'mine\n');
      return once(edit)(request);
    }),
  );
  await project.run(['-p', 'go', '--permission-mode', 'acceptEdits']);
  const [, kept] = model.requests.at(-1).results[0].text.match(/conflict: a\.txt.*kept in (.+)\./s);
  expect([project.read('a.txt'), readFileSync(`${kept}/a.txt`, 'utf8')]).toEqual(['mine\n', 'theirs\n']);
});

test('an unknown type lists the known ones, and the cheaper model does the work', async () => {
  const project = makeProject({ '~/.tongs/settings.json': { smallModel: 'anthropic/claude-haiku-5-5' } });
  const model = await project.serve(
    delegating([delegate('x', { subagent_type: 'wizard' }), delegate('y')], (request) => request.model),
  );
  await project.run(['-p', 'go']);
  expect(model.requests.at(-1).results).toMatchObject([
    { isError: true, text: expect.stringMatching(/explore.*general/) },
    { text: 'claude-haiku-5-5' },
  ]);
});
