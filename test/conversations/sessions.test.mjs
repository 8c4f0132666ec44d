import { cpSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BYPASS, call, makeProject } from '../support/project.mjs';
import { openSqlite } from '../support/sqlite.mjs';

const listed = async (project, args = [], options) =>
  JSON.parse((await project.run(['sessions', '--json', ...args], options)).stdout);

async function withTwoConversations() {
  const project = makeProject({ 'app.log': 'socket hang up: ECONNRESET 연결이 끊겼습니다' });
  const script = [call('read', { file_path: 'app.log' }), 'It is the network.', 'Hello.'];
  const model = await project.serve((request) => script[request.index] ?? 'Later.');
  await project.run(['-p', 'why does it fail?']);
  await project.run(['-p', 'greet me']);
  const [newer, older] = await listed(project);
  return { project, model, newer, older };
}

test('a word that stands only in a tool result finds its conversation and offers to resume it', async () => {
  const { project, model, older } = await withTwoConversations();
  const { stdout } = await project.run(['sessions', 'econnreset']);
  expect(stdout).toMatch(new RegExp(`why does it fail.*hang up: ECONNRESET.*--resume ${older.id}`, 's'));
  expect(await listed(project, ['연결'])).toMatchObject([{ id: older.id }]);
  expect(await listed(project, ['"unbalanced AND ( * NEAR'])).toEqual([]);

  const agent = project.agent({ answer: ({ choices }) => choices[0].value });
  await agent.run('/resume ECONNRESET');
  await agent.run('and EPIPE?');
  expect(model.requests.at(-1).text).toContain('It is the network.');
  expect(await listed(project, ['EPIPE'])).toMatchObject([{ id: older.id }]);
});

test('a conversation can be renamed, exported, forked and deleted', async () => {
  const { project, model, newer, older } = await withTwoConversations();
  await project.run(['sessions', '--rename', older.id.slice(0, 8), 'Network', 'fault']);
  expect((await project.run(['sessions', '--export', older.id])).stdout).toMatch(
    /## User\n\nwhy does.*ECONNRESET.*## Assistant\n\nIt is/s,
  );

  await project.run(['-r', older.id, '--fork-session', '-p', 'only in the fork']);
  expect(model.requests.at(-1).text).toContain('It is the network.');
  await project.run(['-r', older.id, '-p', 'in the original']);
  expect(model.requests.at(-1).text).not.toContain('only in the fork');

  await project.run(['-c', '-p', '/export out.md']);
  expect(project.read('out.md')).toContain('in the original');
  expect(await project.run(['-c', '-p', '/export out.md'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('exists'),
  });

  expect(await listed(project, ['ECONNRESET'])).toHaveLength(2);
  await project.run(['sessions', '--delete', older.id]);
  expect(await listed(project)).toMatchObject([{ title: 'Network fault (fork)' }, { id: newer.id }]);
  expect(await listed(project, ['ECONNRESET'])).toHaveLength(1);
});

test('a conversation that is open elsewhere goes on in a fork, and cannot be deleted', async () => {
  const { project, model, newer } = await withTwoConversations();
  const agent = project.agent({ resume: newer.id });
  await agent.ready;
  expect((await project.run(['-r', newer.id, '-p', 'second terminal'])).stderr).toContain('fork');
  expect(await project.run(['sessions', '--delete', newer.id])).toMatchObject({ code: 1 });
  await agent.run('first terminal');
  expect(model.requests.at(-1).text).not.toContain('second terminal');
});

test('a renamed project keeps its conversations, and one moved to another disk is still offered them', async () => {
  const { project, model, older } = await withTwoConversations();
  const [renamed, copied] = ['../store', '../elsewhere'].map(project.path);
  renameSync(project.root, renamed);
  await project.run(['-c', '-p', 'still there?'], { cwd: renamed });
  expect(model.requests.at(-1).text).toContain('greet me');

  cpSync(renamed, copied, { recursive: true });
  rmSync(renamed, { recursive: true });
  const agent = project.agent({ cwd: copied, resume: 'pick', answer: ({ choices }) => choices[1].value });
  await agent.run('and now?');
  expect(agent.eventsOf('conversation')).toMatchObject([{ id: older.id, resumed: true }]);
});

test('/clear starts afresh, and starting without a message stores nothing', async () => {
  const project = makeProject();
  const model = await project.serve(() => 'Ok.');
  const agent = project.agent();
  for (const text of ['/clear', 'before', '/clear', 'after']) await agent.run(text);
  expect(model.requests[1].text).not.toMatch(/\nbefore\n/);
  expect(await listed(project)).toMatchObject([{ title: 'after' }, { title: 'before' }]);
});

test('a deleted conversation leaves none of its words in the database files', async () => {
  const { project, newer, older } = await withTwoConversations();
  await listed(project, ['ECONNRESET']);
  await project.agent({ resume: newer.id }).ready;
  await project.run(['sessions', '--delete', older.id]);
  for (const file of ['tongs.db', 'tongs.db-wal'])
    expect(/conn?reset|why does it/i.test(project.read(`~/.tongs/${file}`, 'latin1'))).toBe(false);
});

test('saved long output goes with the last conversation that names it', async () => {
  const project = makeProject();
  await project.serve([call('bash', { command: 'seq 100000' }), 'Done.', 'Done.']);
  await project.run(['-p', 'count', ...BYPASS]);
  await project.run(['-c', '--fork-session', '-p', 'again']);
  const left = [];
  for (const { id } of await listed(project)) {
    await project.run(['sessions', '--delete', id]);
    left.push(readdirSync(project.path('~/.tongs/output')).length);
  }
  expect(left).toEqual([1, 0]);
});

test('a word is found inside Chinese or Japanese text', async () => {
  const project = makeProject();
  await project.serve(['因为测试失败了。テストが落ちた']);
  await project.run(['-p', 'why?']);
  for (const word of ['失败', 'テスト', '落ちた']) expect(await listed(project, [word])).toHaveLength(1);
  expect(await listed(project, ['败失'])).toEqual([]);
});

test.runIf(process.platform === 'linux')(
  "a killed tongs holds nothing, even when its process id has become another program's",
  async () => {
    const project = makeProject();
    const model = await project.serve([{ text: 'Half', stallAfter: 2 }, 'Whole.']);
    const child = project.start(['-p', 'one']);
    await expect.poll(() => model.count).toBe(1);
    child.kill('SIGKILL');
    await child.finished;
    const database = openSqlite(project.path('~/.tongs/tongs.db'));
    database.exec(
      `UPDATE conversations SET owner = '${process.pid}' || substr(owner, ${String(child.pid).length + 1})`,
    );
    database.close();
    expect(await project.run(['-c', '-p', 'two'])).toMatchObject({ code: 0, stderr: '' });
    expect(await listed(project)).toHaveLength(1);
  },
);
