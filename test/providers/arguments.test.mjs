import { expect, test } from 'vitest';
import { call } from '../support/project.mjs';
import { talkTo } from './models.mjs';

async function make(calls, options) {
  const files = { 'three.txt': 'one\ntwo\nthree\n', 'sub dir/c.txt': 'gamma\n' };
  const made = await talkTo('anthropic', [{ calls }, 'Done.'], {
    files,
    permissionMode: 'bypassPermissions',
    ...options,
  });
  await made.agent.run('go');
  return { ...made, results: made.model.requests[1].results };
}

test("strings for numbers and lists, and other agents' names and forms, are taken", async () => {
  const { project, results } = await make([
    call('read', { path: 'three.txt', offset: '2', limit: '1', column: null }),
    call('edit', { filePath: 'three.txt', edits: '[{"oldText": "two", "newText": "2", "replace_all": "False"}]' }),
    call('bash', { cmd: 'cat c.txt # there', workdir: 'sub dir', timeout_ms: '9000', justification: 'Look' }),
    call('bash', { command: ['cat', 'a.txt', 'sub dir/c.txt'], description: 'Show' }),
    call('bash', { command: ['bash', '-lc', 'echo $((6 * 7))'] }),
    call('todo', { todos: [{ content: 'Mend', status: 'completed', activeForm: 'Mending' }] }),
    call('todo', { explanation: 'Why', plan: { step: 'Test', status: 'completed' } }),
    call('tool_call', {
      name: 'grep',
      arguments: '{"query": "BETA", "ignore_case": "true", "output_mode": "content"}',
    }),
    call('tool_search', { query: 'task_list' }),
  ]);
  expect(results.filter(({ isError }) => isError)).toEqual([]);
  const wanted = [/^\s*2\s+two/, /./, /gamma/, /alpha\ngamma/, /42/, /0 of 1/, /0 of 1/, /beta/, /"task_list"/];
  expect(results.map(({ text }) => text)).toEqual(wanted.map((pattern) => expect.stringMatching(pattern)));
  expect(project.read('three.txt')).toBe('one\n2\nthree\n');
});

test('an unknown argument is reported, at any depth, and the call does not run', async () => {
  const { project, results } = await make([
    call('write', { file_path: 'new.txt', content: 'x', append: true }),
    call('edit', { file_path: 'a.txt', edits: [{ old_string: 'alpha', new_string: 'x', nth: 2 }] }),
    call('read', { file_path: 'a.txt', path: 'b.txt' }),
    call('read', { file_path: 'a.txt', offset: 'two' }),
  ]);
  const named = ['"append" is an unknown', '"nth" is an unknown', '"path" is an unknown', 'offset'];
  expect(results).toMatchObject(named.map((words) => ({ isError: true, text: expect.stringContaining(words) })));
  expect([project.exists('new.txt'), project.read('a.txt')]).toEqual([false, 'alpha\n']);
});

test('another name for an argument does not get past a hook', async () => {
  const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: `! grep -q '"command":"touch' || exit 2` }] }] };
  const { project, results } = await make([call('bash', { cmd: 'touch made' })], { settings: { hooks } });
  expect([results[0].isError, project.exists('made')]).toEqual([true, false]);
});
