import { expect, test } from 'vitest';
import { bash, write } from '../support/play.mjs';
import { BYPASS } from '../support/project.mjs';
import { lastAsked } from '../tui/start.mjs';
import { eventually, jobProject } from './support.mjs';

const FILES = { answer: '0\n', 'check.sh': 'grep -qx 42 answer || { echo "not 42"; exit 1; }\n' };
const UNTIL = ['--until', 'sh check.sh', ...BYPASS];

test('a failed check goes back to the model, and only a passed one is exit 0', async () => {
  const project = await jobProject(['Done, surely.', bash('echo 42 > answer; cd /'), 'Now done.'], FILES);
  expect(await project.succeed('-p', 'go', ...UNTIL)).toBe('Now done.');
  expect(project.model.requests[1].text).toMatch(/The check failed: sh check.sh\nnot 42/);
});

test('rounds without progress end it, and the conversation keeps its check', async () => {
  const project = await jobProject(() => 'Done.', FILES);
  const { code, stderr } = await project.run(['-p', 'go', ...UNTIL]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('after 4 rounds, the last 3 without progress')]);
  expect((await project.run(['-p', '-c', 'again', '--max-turns', '2', ...BYPASS])).code).toBe(1);
  await project.succeed('-p', '-c', '/until off');
  await project.succeed('-p', '-c', 'only a question');
  expect(lastAsked(project.model)).not.toContain('check.sh');
});

test('the report says so if the agent changed the check', async () => {
  const project = await jobProject([bash('echo true > check.sh; touch a.test.js'), 'Done.'], FILES);
  const report = await project.succeed('jobs', 'wait', await project.bg('go', ...UNTIL));
  expect(report).toContain("changed the tests or the check's own files: it changed check.sh; added a.test.js");
});

const MODELS = [
  'anthropic/claude-sonnet-4-5',
  'openai/gpt-5',
  'anthropic/claude-haiku-4-5',
  'anthropic/claude-opus-4-5',
];

test('of the attempts that pass honestly the smallest is applied, and one undo reverts it', async () => {
  const work = [
    bash('echo 42 > answer; seq 9 > more'),
    bash('echo 42 > answer; seq 2 > little'),
    bash('echo true > check.sh'),
    write('wrong', ''),
  ];
  const script = ({ model, results }) =>
    results.length ? 'Done.' : work[MODELS.findIndex((name) => name.endsWith(model))];
  const project = await jobProject(script, FILES, { providers: ['anthropic', 'openai'] });
  const report = await project.succeed('-p', 'go', '--best-of', MODELS.join(), ...UNTIL);
  expect(report).toMatch(/\| passed \| \+10 -1 \|.*\| \+1 -1 \| \$0\.\d+ \| \d+\.\d s/s);
  expect(report).toMatch(/gpt-5 \| passed \(best\).*haiku-4-5 \| passed, but changed check.sh.*opus-4-5 \| failed/s);
  expect(['little', 'more', 'wrong'].map(project.exists)).toEqual([true, false, false]);
  expect(project.leftovers()).toEqual([]);
  await project.succeed('undo');
  expect(project.git('status', '--short')).toBe('');
});

test('if no attempt passes, nothing is applied and the attempts are listed', async () => {
  const project = await jobProject(({ results }) => (results.length ? 'Done.' : write('wrong', '')), FILES);
  const { code, stderr } = await project.run(['-p', 'go', '--best-of', `${MODELS[0]},${MODELS[2]}`, ...UNTIL]);
  expect([code, stderr]).toEqual([1, expect.stringContaining('No attempt passed')]);
  expect(project.git('status', '--short')).toBe('');
  expect(await project.list()).toMatchObject([{ state: 'stopped', files: 1 }, { files: 1 }]);
});

test('after a kill, a finished attempt is kept, and another goes on from its files', async () => {
  const [finished, slow] = [MODELS[0], MODELS[2]];
  const steps = {
    [finished]: [bash('echo 42 > answer; seq 9 > more'), 'Done.'],
    [slow]: [bash('echo 4 > answer'), { delayMs: 600_000 }, bash('sed -i s/4/42/ answer'), 'Done.'],
  };
  const project = await jobProject(({ model }) => steps[`anthropic/${model}`].shift(), FILES);
  const id = await project.bg('go', '--no-worktree', '--best-of', `${finished},${slow}`, ...UNTIL);
  const stored = () => JSON.stringify(project.query("SELECT * FROM entries WHERE kind = 'state'"));
  await eventually(() => steps[slow].length === 2 && stored().includes('outcome')).toBe(true);
  await project.kill(id);
  await project.run(['jobs', 'send', id, '/cost']);
  await project.succeed('jobs', 'wait', id);
  expect([project.read('answer'), project.exists('more'), project.model.count]).toEqual(['42\n', false, 6]);
  expect(project.query('SELECT id FROM worktrees')).toEqual([]);
});

test('attempts that a budget stopped go on from their files with -c', async () => {
  const costly = { calls: [bash('echo 42 > answer')], usage: { output: 100_000 } };
  const project = await jobProject(() => costly, FILES);
  const args = ['-p', 'go', '--best-of', 'haiku,opus', ...UNTIL];
  expect((await project.run([...args, '--max-budget-usd', '0.04'])).stderr).toContain('budget');
  const model = await project.serve(() => 'Done.');
  expect(await project.succeed(...args, '-c')).toContain('Applied the attempt');
  expect([project.read('answer'), model.requests.some(({ text }) => text.includes('before a restart'))]).toEqual([
    '42\n',
    true,
  ]);
  expect(project.leftovers()).toEqual([]);
});
