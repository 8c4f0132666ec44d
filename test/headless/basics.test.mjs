import { expect, test } from 'vitest';
import { call, makeProject } from '../support/project.mjs';

test('a prompt gets its answer, and -c goes on with the conversation', async () => {
  const project = makeProject();
  const model = await project.serve(['First answer.', 'Second answer.']);
  expect(await project.run(['-p', 'one'])).toMatchObject({ code: 0, stdout: 'First answer.\n', stderr: '' });
  expect(await project.run(['-c', '-p', 'two'])).toMatchObject({ code: 0, stdout: 'Second answer.\n' });
  expect(model.requests[1].text).toMatch(/one.*First answer.*two/s);
});

test('an unknown tool goes back to the model as an error, and the run goes on', async () => {
  const project = makeProject();
  const model = await project.serve([call('teleport'), 'Sorry.']);
  expect(await project.run(['-p', 'go'])).toMatchObject({ code: 0, stdout: 'Sorry.\n' });
  expect(model.requests[1].results).toMatchObject([
    { isError: true, text: expect.stringContaining('Unknown tool "teleport"') },
  ]);
});
