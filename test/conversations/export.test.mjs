import { expect, test } from 'vitest';
import { read } from '../support/play.mjs';
import { call, makeProject } from '../support/project.mjs';

test('tongs export writes Markdown, or a trajectory in which each result follows its call', async () => {
  const project = makeProject({ 'a.txt': 'walrus' });
  const usage = { input: 10, output: 2, cacheRead: 5 };
  const calls = [read('a.txt'), call('tool_call', { name: 'recall', input: {} })];
  await project.serve([
    { calls, usage },
    { text: 'A walrus.', usage },
  ]);
  const { session_id } = JSON.parse((await project.run(['-p', 'What is it?', '--output-format', 'json'])).stdout);
  expect((await project.run(['export'])).stdout).toMatch(/## User\n\nWhat is it\?.*A walrus\./s);

  const trajectory = JSON.parse((await project.run(['export', session_id.slice(0, 8), '--format', 'atif'])).stdout);
  expect(trajectory).toMatchObject({ session_id, final_metrics: { total_prompt_tokens: 30, total_cached_tokens: 10 } });
  expect(trajectory.steps[0]).toMatchObject({ step_id: 1, source: 'system' });
  const [asking, answer] = trajectory.steps.filter(({ source }) => source === 'agent');
  expect(asking.tool_calls.map(({ function_name }) => function_name)).toEqual(['read', 'recall']);
  const results = asking.observation.results.toSorted((a, b) => a.source_call_id.localeCompare(b.source_call_id));
  expect(results).toMatchObject([
    { source_call_id: asking.tool_calls[0].tool_call_id, content: '1\twalrus' },
    { extra: { is_error: true } },
  ]);
  expect(answer.message).toBe('A walrus.');
  expect(await project.run(['export', 'ffffffff'])).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('no conversation'),
  });
});
