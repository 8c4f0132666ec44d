import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openDatabase } from '../../packages/foundation/src/storage/index.ts';
import { call, makeProject } from '../support/project.mjs';

async function audited() {
  const project = makeProject({ 'a.txt': 'one\n' });
  await project.serve([
    call('read', { file_path: 'a.txt' }),
    call('bash', { command: 'touch b.txt' }),
    call('write', { file_path: 'c.txt', content: 'x' }),
    call('read', { file_path: 'private.txt' }),
    'Done.',
  ]);
  const agent = project.agent({
    allowedTools: ['Bash(touch *)'],
    disallowedTools: ['Read(private.txt)'],
    answer: () => ({ decision: 'once' }),
  });
  await agent.run('go');
  await agent.close();
  return project;
}

test('every call is listed with its decision, who made it and what it changed', async () => {
  const project = await audited();
  expect(JSON.parse((await project.run(['audit', '--json'])).stdout)).toMatchObject([
    { tool: 'read', decision: 'allowed', by: 'mode default', files: [] },
    {
      tool: 'bash',
      decision: 'allowed',
      by: 'allow rule Bash(touch *) (--allowedTools)',
      files: [project.path('b.txt')],
    },
    { tool: 'write', decision: 'allowed', by: 'user (once)', files: [project.path('c.txt')] },
    { tool: 'read', decision: 'denied', by: 'deny rule Read(private.txt) (--disallowedTools)' },
  ]);
  expect((await project.run(['audit', '--last', '3'])).stdout).toMatch(/^TIME.*\n.*touch b\.txt.*b\.txt\n/);
  expect(await project.run(['audit', 'verify'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Records: 4'),
  });
  expect((await project.run(['audit', 'stray'])).code).toBe(2);
});

test('verify names a record that was cut off, changed or removed', async () => {
  const project = await audited();
  for (const [tampering, problem] of [
    ['DELETE FROM audit WHERE id = 4', 'The records from 4 on are missing'],
    ["UPDATE audit SET record = replace(record, 'once', 'always') WHERE id = 3", 'Record 3 was changed'],
    ['DELETE FROM audit WHERE id = 2', 'Record 2 is missing'],
  ]) {
    const database = openDatabase(join(project.home, 'tongs.db'));
    database.run(tampering);
    database.close();
    expect(await project.run(['audit', 'verify'])).toMatchObject({ code: 1, stderr: expect.stringContaining(problem) });
  }
});

test('the table shows local time, as the list of conversations does', async () => {
  const project = makeProject();
  await project.serve([call('glob', { pattern: '*' }), 'Done.']);
  await project.run(['-p', 'go']);
  const [{ time }] = JSON.parse((await project.run(['audit', '--json'])).stdout);
  const inTokyo = new Date(Date.parse(time) + 9 * 3_600_000).toISOString().slice(0, 16).replace('T', ' ');
  expect((await project.run(['audit'], { env: { TZ: 'Asia/Tokyo' } })).stdout).toContain(inTokyo);
});
