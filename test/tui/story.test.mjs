import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { call } from '../support/project.mjs';
import { openTerminal } from '../support/terminal.mjs';
import { start } from './start.mjs';

const FILES = {
  'math.mjs': 'export function add(a, b) {\n  return a - b;\n}\n',
  'check.mjs':
    "import { add } from './math.mjs';\nif (add(1, 2) !== 3) process.exit(1);\nconsole.log('PASS', 'math');\n",
};

test('a developer fixes a failing test, commits, quits and goes on later', async () => {
  const script = [
    {
      text: 'I will **look** first.',
      chunk: 4,
      calls: [call('read', { file_path: 'math.mjs' }), call('grep', { pattern: 'add' })],
    },
    call('edit', { file_path: 'math.mjs', old_string: 'a - b', new_string: 'a + b' }),
    call('bash', { command: 'node check.mjs' }),
    'The test passes now.',
    call('tool_call', { name: 'commit', input: { message: 'Fix add' } }),
    'It is committed.',
    'You are welcome.',
  ];
  const { project, model, tui } = await start(script, { files: FILES, git: true, rows: 30 });
  expect(() => execFileSync(process.execPath, ['check.mjs'], { cwd: project.root })).toThrow();

  await tui.submit('fix the failing test');
  await tui.waitFor(/2 - {3}return a - b;\n +2 \+ {3}return a \+ b;.*1\. Yes, once/s);
  expect(project.read('math.mjs')).toBe(FILES['math.mjs']);
  tui.press('enter');
  await tui.waitFor(/Run this command\?.*node check\.mjs.*Risk.*1\. Yes.*2\. Yes.*3\. Yes.*4\. No/s);
  tui.press('1');
  await tui.waitFor('The test passes now.');
  expect(tui.text()).toMatch(
    /I will look first\.\n\n {2}Read 1 file, searched 1 pattern\n● Edit math\.mjs {2}\+1 -1.*● node check\.mjs {2}exit 0 · [\d.]+s\n {4}PASS math/s,
  );

  await tui.idle();
  await tui.submit('/commit');
  await tui.waitFor(/M math\.mjs.*Fix add.*Yes, once/s);
  tui.press('enter');
  await tui.waitFor('It is committed.');
  expect(project.git('log', '-1', '--format=%s')).toBe('Fix add\n');
  expect(tui.lines().filter((line) => line === '> /commit')).toHaveLength(1);
  await tui.submit('/exit');
  expect(await tui.exited).toMatchObject({ exitCode: 0 });
  expect(tui.text()).toMatch(/Cost \$[\d.]+\. Resume with: tongs -r \S+$/);

  const later = openTerminal(project, ['-c', 'thanks']);
  await later.waitFor(/> fix the failing test.*The test passes now\..*> thanks\n\nYou are welcome\./s);
  expect(model.requests.at(-1).text).toContain('PASS math');
  expect(model.rejections).toEqual([]);
});
