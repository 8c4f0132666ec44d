import { expect, test } from 'vitest';
import { bash } from '../support/play.mjs';
import { BYPASS, makeProject } from '../support/project.mjs';
import { openTerminal } from '../support/terminal.mjs';

test('Esc Esc opens the rewind picker, and the request comes back into the input box', async () => {
  const project = makeProject({ '__init__.py': 'kept' });
  await project.serve([bash('rm __init__.py'), 'It is gone.']);
  const tui = openTerminal(project, BYPASS);
  await tui.idle();
  await tui.submit('tidy up');
  await tui.waitFor('It is gone.');
  await tui.idle();
  // A question ignores keys for a moment after it opens.
  const enterUntil = (text) =>
    expect.poll(() => tui.text().includes(text) || tui.press('enter'), { interval: 500 }).toBe(true);
  tui.press('escape', 'escape');
  await tui.waitFor('Go back to before which request?');
  await enterUntil('recreated: __init__.py');
  await enterUntil('The conversation is back');
  await tui.waitFor(/^─+\n> tidy up/m, tui.screen);
  expect(project.read('__init__.py')).toBe('kept');
});
