import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BYPASS, call, makeProject } from '../support/project.mjs';
import { TONGS } from '../support/scratch.mjs';
import { openSqlite } from '../support/sqlite.mjs';

function query(project, sql) {
  const database = openSqlite(project.path('~/.tongs/tongs.db'), { readOnly: true });
  try {
    return Object.values(database.prepare(sql).get() ?? {})[0];
  } finally {
    database.close();
  }
}

test('killed at 50 random moments, it resumes each time with all that had finished', async () => {
  const project = makeProject({ 'a.txt': 'content' });
  let step = 0;
  let working = false;
  const model = await project.serve(() => {
    if (!working) return 'Done.';
    const calls = [call('read', { file_path: 'a.txt' }), call('write', { file_path: `${++step}.txt`, content: 'x' })];
    return { text: `Step ${step}.`, reasoning: 'Thinking.', calls, chunkMs: 1 };
  });
  await project.run(['-p', 'start']);
  working = true;

  const finished = new Set();
  const moments = fc.sample(fc.record({ inRun: fc.nat(4), ms: fc.nat(60) }), {
    numRuns: 50,
    seed: 2027,
    unbiased: true,
  });
  for (const { inRun, ms } of moments) {
    const before = model.count;
    const child = project.start(['-c', '-p', 'go on', '--output-format', 'stream-json', ...BYPASS]);
    // A second request proves that calls have finished, however slow the machine is.
    const requests = Math.ceil(inRun / 3);
    await expect.poll(() => model.count, { interval: 2 }).toBeGreaterThanOrEqual(before + requests);
    await sleep(inRun ? ms : 2 * ms);
    child.kill('SIGKILL');
    const { signal, stdout } = await child.finished;
    expect(signal).toBe('SIGKILL');
    for (const [, id] of stdout.matchAll(/"tool_use_id":"(\w+)","is_error":false/g)) finished.add(id);
  }

  working = false;
  expect(await project.run(['-c', '-p', 'finish'])).toMatchObject({ code: 0, stdout: 'Done.\n' });
  const kept = model.requests.at(-1).results.filter(({ isError }) => !isError);
  expect(finished.size).toBeGreaterThan(0);
  expect(kept.map(({ id }) => id)).toEqual(expect.arrayContaining([...finished]));
  expect(model.rejections).toEqual([]);
  expect(query(project, 'PRAGMA integrity_check')).toBe('ok');
  expect(query(project, 'SELECT count(*) FROM conversations')).toBe(1);
}, 300_000);

test('killed after one of three calls, it resumes with three results and runs nothing again', async () => {
  const project = makeProject({ 'a.txt': 'content' });
  const calls = [
    call('read', { file_path: 'a.txt' }),
    call('bash', { command: 'echo once >> log; sleep 60' }),
    call('bash', { command: 'touch third' }),
  ];
  const model = await project.serve([{ calls }, 'Done.']);
  const child = project.start(['-p', 'go', ...BYPASS]);
  await expect.poll(() => project.exists('log') && project.read('log')).toBe('once\n');
  child.kill('SIGKILL');
  await child.finished;

  await project.run(['-c', '-p', 'go on', ...BYPASS]);
  const unknown = { text: expect.stringMatching(/unknown/) };
  expect(model.requests[1].results).toMatchObject([{ text: expect.stringContaining('content') }, unknown, unknown]);
  expect([project.read('log'), project.exists('third')]).toEqual(['once\n', false]);
});

test('ten instances on a new database write 2,000 messages without an error or a loss', async () => {
  const project = makeProject({ 'a.txt': 'content' });
  await project.serve(
    ({ results }) => (results.length < 99 ? call('read', { file_path: 'a.txt', limit: results.length + 1 }) : 'Done.'),
    {
      keep: false,
    },
  );
  const runs = await Promise.all(Array.from({ length: 10 }, (_, n) => project.run(['-p', `instance ${n}`])));
  expect(runs).toMatchObject(Array(10).fill({ code: 0, stdout: 'Done.\n', stderr: '' }));
  const notes = "data ->> '$.message.role' = 'user' AND data ->> '$.message.typed' IS NULL";
  expect(query(project, `SELECT count(*) FROM entries WHERE kind = 'message' AND NOT (${notes})`)).toBe(2000);
}, 300_000);

test('a damaged database is named and left as it is', async () => {
  const garbage = 'this is no database '.repeat(500);
  const project = makeProject({ '~/.tongs/tongs.db': garbage });
  await project.serve([]);
  const { code, stderr } = await project.run(['-p', 'hi']);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^tongs: .*tongs\.db.*damaged.*\n$/)]);
  expect(project.read('~/.tongs/tongs.db')).toBe(garbage);
});

test('when the disk takes no more, the message says so and the conversation still opens', async () => {
  const project = makeProject();
  const model = await project.serve(['First answer.', 'long '.repeat(200_000), 'Back again.']);
  await project.run(['-p', 'one']);
  const limited = project.spawn('bash', [
    '-c',
    'trap "" XFSZ; ulimit -f 500; exec "$@"',
    '-',
    process.execPath,
    TONGS,
    '-c',
    '-p',
    'two',
  ]);
  expect(await limited.finished).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^tongs: .*disk is full.*\n$/),
  });
  expect(await project.run(['-c', '-p', 'three'])).toMatchObject({ code: 0 });
  expect(model.requests[2].text).toMatch(/First answer.*two.*three/s);
});

test('killed as the next request arrives, it has stored the usage of the reply before', async () => {
  const project = makeProject({ 'a.txt': 'content' });
  await project.serve([call('read', { file_path: 'a.txt' }), () => child.kill('SIGKILL') && 'Done.']);
  const child = project.start(['-p', 'go']);
  await child.finished;
  expect(query(project, 'SELECT count(*) FROM usage')).toBeGreaterThanOrEqual(1);
});

test('a file whose content could not be stored does not count as seen', async () => {
  const project = makeProject({ 'a.txt': 'content' });
  const write = call('write', { file_path: 'a.txt', content: 'new' });
  const model = await project.serve(['Hi.', call('read', { file_path: 'a.txt' }), write, 'Done.']);
  const agent = project.agent({ permissionMode: 'acceptEdits' });
  await agent.run('hello');
  const database = openSqlite(project.path('~/.tongs/tongs.db'));
  database.exec(`CREATE TRIGGER refuse BEFORE INSERT ON entries WHEN new.display IS NOT NULL
                 BEGIN SELECT raise(ABORT, 'refused'); END`);
  expect((await agent.run('read it')).outcome).toBe('failed');
  database.exec('DROP TRIGGER refuse');
  database.close();
  await agent.run('write it');
  expect(model.requests.at(-1).results.at(-1).text).toContain('you have not read it');
  expect(project.read('a.txt')).toBe('content');
});
