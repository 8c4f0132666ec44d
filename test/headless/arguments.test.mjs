import { expect, test } from 'vitest';
import { write } from '../support/play.mjs';
import { BYPASS, makeProject } from '../support/project.mjs';

test('asking for help reaches no model, and a prompt that starts with "help" does', async () => {
  const project = makeProject();
  const model = await project.serve(['Gladly.']);
  expect((await project.run(['help'])).stdout).toContain('Usage: tongs [options]');
  expect((await project.run(['help', 'undo'])).stdout).toContain('Usage: tongs undo');
  expect((await project.run(['-p', '/help'])).stdout).toMatch(/^- `\/commit.*^- `\/undo/ms);
  expect(model.count).toBe(0);
  expect((await project.run(['help', 'me', '-p'])).stdout).toBe('Gladly.\n');
});

test('stray words after a subcommand are refused, with the way to send them as a prompt', async () => {
  expect(await makeProject().run(['undo', 'the', 'refactoring'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/tongs undo --help.*put -- before it/),
  });
});

test('undo with --resume acts on that conversation, not the latest', async () => {
  const project = makeProject();
  await project.serve([write('first', ''), 'Done.', write('second', ''), 'Done.']);
  const converse = async () => JSON.parse((await project.run(['-p', 'go', '--output-format=json', ...BYPASS])).stdout);
  const { session_id } = await converse();
  await converse();
  expect((await project.run(['undo', '-r'])).code).toBe(2);
  await project.run(['undo', '-r', session_id]);
  expect(['first', 'second'].map(project.exists)).toEqual([false, true]);
});

test('a listing takes --output-format json, and names a flag that has no effect on it', async () => {
  const project = makeProject();
  const listed = await project.run(['sessions', '--output-format', 'json', '--trust']);
  expect(listed).toMatchObject({ code: 0, stdout: '[]\n', stderr: '' });
  expect(await project.run(['sessions', '--max-turns', '3'])).toMatchObject({
    code: 0,
    stderr: 'warning: --max-turns has no effect on sessions.\n',
  });
});

test('a script written for Claude Code may pass --verbose', async () => {
  const project = makeProject();
  await project.serve(['Done.']);
  const result = await project.run(['-p', 'hi', '--output-format', 'stream-json', '--verbose']);
  expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining('"result":"Done."'), stderr: '' });
});

test('a prompt that starts with a dash is refused with the way to send it', async () => {
  const result = await makeProject().run(['-p', '- fix this']);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('put -- before it') });
});

test.for([
  ['udno', 'undo'],
  ['job', 'jobs'],
  ['plans', 'plan'],
])('`tongs %s` is taken for a slip, and names the subcommand', async ([word, meant]) => {
  const project = makeProject();
  await project.serve(['Gladly.']);
  expect(await project.run([word])).toMatchObject({ code: 2, stderr: expect.stringContaining(`\`tongs ${meant}\``) });
  expect((await project.run(['read'])).stderr).toContain('needs a terminal');
  expect((await project.run(['-p', word])).stdout).toBe('Gladly.\n');
});
