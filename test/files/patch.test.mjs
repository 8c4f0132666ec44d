import { chmodSync, readdirSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scriptedAgent } from '../support/play.mjs';
import { call, makeProject } from '../support/project.mjs';

const patch = (...lines) => call('apply_patch', { input: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n') });
const TWINS = 'def a():\n    return 0\ndef b():\n    return 0\n';

test('GPT models are offered apply_patch in place of edit and write', async () => {
  const project = makeProject({ 'a.txt': 'old\n' });
  const script = [patch('*** Update File: a.txt', '-old', '+new'), 'Patched.', 'Hello.'];
  const model = await project.serve(script, { providers: ['openai', 'anthropic'] });
  await project.run(['-p', 'go', '--model', 'openai/gpt-5', '--permission-mode', 'acceptEdits']);
  await project.run(['-p', 'hi', '--model', 'anthropic/sonnet']);
  const offered = model.requests.map(({ tools }) =>
    tools.flatMap(({ name }) => (/edit|write|patch/.test(name) ? name : [])),
  );
  expect([offered[0], offered[2]]).toEqual([['apply_patch'], ['write', 'edit']]);
  expect(project.read('a.txt')).toBe('new\n');
});

test('one patch adds, updates, moves and deletes, and one undo takes it all back', async () => {
  const project = makeProject({ crlf: '\uFEFFa\r\nb', run: Buffer.from('\xF1\nold\n', 'latin1'), gone: 'x' });
  chmodSync(project.path('run'), 0o750);
  const agent = await scriptedAgent(project);
  await agent.play(
    patch(
      ...['*** Add File: new/file', '+hello', '*** Delete File: gone'],
      ...['*** Update File: crlf', '@@', ' a', '-b', '+c', '+d', '*** End of File'],
      ...['*** Update File: run', '*** Move to: bin/run', '@@', '-old', '+new'],
    ),
  );
  expect(readdirSync(project.root).sort()).toEqual(['bin', 'crlf', 'new']);
  expect([project.read('new/file'), project.read('crlf')]).toEqual(['hello\n', '\uFEFFa\r\nc\r\nd']);
  expect([project.read('bin/run', 'latin1'), statSync(project.path('bin/run')).mode]).toEqual([
    '\xF1\nnew\n',
    0o100750,
  ]);
  await agent.say('/undo');
  expect(readdirSync(project.root).sort()).toEqual(['crlf', 'gone', 'run']);
});

test.for([
  ['an anchor', ['@@ def b():', '-    return 0', '+    return 1'], 'def a():\n    return 0\ndef b():\n    return 1\n'],
  ['an insertion', ['@@ def a():', '+    x'], 'def a():\n    x\n    return 0\ndef b():\n    return 0\n'],
  [
    'other indentation',
    [' def a():', '-\treturn 0', '+\treturn 1'],
    'def a():\n    return 1\ndef b():\n    return 0\n',
  ],
])('a hunk finds its place with %s', async ([, lines, after]) => {
  const project = makeProject({ file: TWINS });
  await (await scriptedAgent(project)).play(patch('*** Update File: file', ...lines));
  expect(project.read('file')).toBe(after);
});

test.for([
  ['an ambiguous hunk', ['*** Update File: file', '-    return 0', '+    return 1'], /lines 2, 4/],
  ['a hunk that is not there', ['*** Update File: file', '-def c():', '+def d():'], /closest lines/],
  ['a stray line', ['*** Update File: file', 'def a():'], /Invalid patch/],
  ['a file that was not read', ['*** Add File: file', '+x'], /have not read it/],
  ['a denied file', ['*** Add File: locked/a', '+x'], /Permission denied/],
])('with %s, no file of the patch changes', async ([, lines, reason]) => {
  const project = makeProject({ file: TWINS, '.tongs/settings.json': { permissions: { deny: ['Edit(locked/**)'] } } });
  const [result] = await (await scriptedAgent(project)).play(patch('*** Add File: first', '+x', ...lines));
  expect(result).toMatchObject({ isError: true, text: expect.stringMatching(reason) });
  expect([project.exists('first'), project.read('file')]).toEqual([false, TWINS]);
});
