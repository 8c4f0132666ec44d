import { expect, test } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { bash, scriptedAgent } from '../support/play.mjs';
import { call, makeProject } from '../support/project.mjs';

const SCRIPT = `const fs = require('fs');
fs.writeFileSync(require('os').tmpdir() + '/scratch', '');
console.log('2 tests pass');
fs.writeFileSync('made.txt', '');`;

test.skipIf(lacksSandbox())(
  'plan mode runs a test confined, and nothing that it runs can write the project',
  async () => {
    const project = makeProject({ 'test.js': SCRIPT }, { git: true });
    const agent = await scriptedAgent(project, { permissionMode: 'plan', allowedTools: ['Bash'] });
    const [tested, ...refused] = await agent.play(
      bash('node test.js'),
      bash('node test.js', { outside_sandbox: true }),
      bash('node test.js > out.txt'),
      bash('git push'),
    );
    expect(tested.text).toMatch(/2 tests pass.*In plan mode made\.txt is read-only/s);
    for (const { text } of refused) expect(text).toContain('Plan mode only reads');
    await agent.play(bash('git commit --allow-empty -m sneaked'), bash('git branch sneaked'));
    expect(project.git('log', '--all', '--format=%s%d') + project.git('status', '--porcelain')).toBe(
      'Start (HEAD -> main)\n',
    );
  },
);

test('without the sandbox, plan mode refuses the test', async () => {
  const project = makeProject({ 'test.js': SCRIPT });
  const agent = await scriptedAgent(project, { permissionMode: 'plan', executor: 'local' });
  expect((await agent.play(bash('node test.js')))[0].text).toContain('Plan mode only reads');
});

test('the plan can be edited before it is accepted', async () => {
  const project = makeProject();
  const answers = [
    ({ choices }) => choices.find(({ label }) => label.includes('Edit it')).value,
    ({ text }) => `${text}\r\n2. Test it\r\n`,
    ({ choices }) => choices[0].value,
  ];
  const agent = await scriptedAgent(project, { permissionMode: 'plan', answer: (asked) => answers.shift()(asked) });
  const [{ text }] = await agent.play(call('tool_call', { name: 'present_plan', input: { plan: '1. Write it' } }));
  expect(text).toMatch(/accepted.*edited.*1\. Write it\n2\. Test it$/s);
  expect(agent.eventsOf('output').at(-1).text).toBe('1. Write it\n2. Test it');
});
