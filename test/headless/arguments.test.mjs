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

test('a second rule in a word of its own is not taken for the prompt', async () => {
  const project = makeProject();
  const model = await project.serve(['Done.']);
  const flags = ['-p', '--disallowedTools', 'Edit'];
  expect(await project.run([...flags, 'Bash(rm *)', 'tidy up'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("'Edit,Bash(rm *)'"),
  });
  expect(await project.run([...flags, '--', 'Read', 'it'])).toMatchObject({ code: 0 });
  expect(model.requests.map(({ text }) => text)).toEqual([expect.stringContaining('Read it')]);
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
