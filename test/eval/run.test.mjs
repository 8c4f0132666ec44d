import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { bash, edit } from '../support/play.mjs';
import { makeProject } from '../support/project.mjs';
import { REPOSITORY } from '../support/scratch.mjs';

const evaluate = (project, ...args) =>
  project.spawn(process.execPath, [join(REPOSITORY, 'eval/run.mjs'), ...args]).finished;
const MODEL = ['--model', 'anthropic/claude-sonnet-5-6', '--out', 'out'];

test.skipIf(lacksSandbox())('the score counts passes, and the calls that tongs could not carry out', async () => {
  const project = makeProject();
  const usage = { input: 1000, output: 100 };
  const calls = [edit('pages.js', 'absent', 'x'), edit('pages.js', 'floor', 'ceil'), bash('node -e "process.exit(3)"')];
  await project.serve([
    { text: 'I did it.', usage },
    { calls, usage },
    { text: 'Done.', usage },
  ]);
  const { code, stdout, stderr } = await evaluate(project, ...MODEL, 'js-clamp', 'js-last-page');
  expect(code, stderr).toBe(0);
  expect(stdout).toContain('| js-clamp | no | 1 | 0 of 0 | 1100 |');
  expect(stdout).toMatch(/\| All \| 1 of 2 \| 3 \| 1 of 3 \(33\.3%\) \| 3300 \| \$0\.(?!000)\d{3} \| \d+ s \|/);
  expect(project.read('out/js-last-page.jsonl')).toContain('was not found');
  expect(project.read('out/js-clamp.log')).toContain('clamp is not a function');
});

test('a model that cannot be reached stops the run, and scores nothing', async () => {
  const project = makeProject();
  await project.serve(() => ({ status: 401, error: 'Bad key' }));
  const { code, stdout, stderr } = await evaluate(project, ...MODEL, 'js-clamp');
  expect([code, stdout.includes('js-clamp'), stderr]).toEqual([1, false, expect.stringContaining('got no reply')]);
  expect(await evaluate(project, ...MODEL, 'clamp')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('js-clamp'),
  });
});
