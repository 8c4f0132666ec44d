import { expect, test } from 'vitest';
import { BYPASS, makeProject } from '../support/project.mjs';
import { openTerminal } from '../support/terminal.mjs';
import { bash } from './support.mjs';

test('Ctrl+B sends a command to the background, and /tasks shows its log as it grows', async () => {
  const project = makeProject({
    'job.sh': 'echo first line; until [ -e go ]; do sleep 0.02; done; echo second line; sleep 600',
  });
  const model = await project.serve([bash('sh job.sh'), 'Later.']);
  const tui = openTerminal(project, BYPASS);
  await tui.submit('go');
  await tui.waitFor('first line');
  tui.press('ctrl+b');
  await tui.waitFor('Later.');
  expect(model.requests[1].results[0].text).toContain('to the background as task t1');
  await tui.submit('/tasks t1');
  await tui.waitFor('/tasks hide');
  project.write('go', '');
  await tui.waitFor('second line');
});
