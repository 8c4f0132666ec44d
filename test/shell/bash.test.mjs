import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { BYPASS, call, makeProject } from '../support/project.mjs';
import { bash, play, task, uniqueSleep } from './support.mjs';

test('nothing waits for input, a terminal, a pager or an editor', async () => {
  const project = makeProject({ 'a.txt': 'a' }, { git: true });
  const commit = 'commit refs/heads/long\ncommitter Test <test@example.invalid> 0 +0000\ndata 4\nMore\n';
  execFileSync('git', ['fast-import', '--quiet'], { cwd: project.root, env: project.env, input: commit.repeat(500) });
  Object.assign(project.env, { EDITOR: 'sleep 600;', GIT_PAGER: 'sleep 600' });
  const { texts } = await play(project, [
    'read -p "Sure? " r; echo "status $?"',
    'cat /dev/tty',
    'git --paginate log --format=%s long',
    'echo b >> a.txt; git commit -a',
  ]);
  expect(texts[0]).toBe('status 1');
  expect(texts[1]).toMatch(/No such device.*Exit code 1/s);
  expect(texts[2].split('\n')).toHaveLength(500);
  expect(texts[3]).toContain('empty commit message');
});

test('output arrives whole: a split character, /dev/stderr, and no colour codes', async () => {
  const { texts } = await play(makeProject(), [
    String.raw`printf '\350'; sleep 0.1; printf '\252\236\n'; echo err > /dev/stderr; printf '\033[31mred\033[0m'`,
  ]);
  expect(texts).toEqual(['語\nerr\nred']);
});

test('cd lasts, and a deleted or outside folder gives way to the project root', async () => {
  const project = makeProject();
  const { texts } = await play(project, ['mkdir t && cd t', 'pwd', 'rmdir ../t', 'pwd', 'cd /; false', 'pwd']);
  expect([texts[1], texts[3], texts[5]]).toEqual([project.path('t'), project.root, project.root]);
  expect(texts[4]).toContain('Exit code 1');
});

test('a command that overruns is killed although it ignores SIGTERM', async () => {
  const nap = uniqueSleep();
  const { results } = await play(makeProject(), [bash(`trap '' TERM; echo begun; ${nap.command}`, { timeout: 1000 })]);
  expect(results).toMatchObject([{ isError: true, text: expect.stringMatching(/^begun\nTimed out/) }]);
  expect(nap.count()).toBe(0);
});

test.each([
  ['a background child', (nap) => `${nap} & echo up`],
  ['a chatty child', (nap) => `${nap} & (while :; do echo up; sleep 0.01; done) & echo up`],
  ['a silent child in its own session', (nap) => `setsid ${nap} >/dev/null 2>&1 & echo up`],
])('%s does not hold the command, and can be listed and stopped', async (_, line) => {
  const nap = uniqueSleep();
  const stopOnceRunning = async () => {
    await expect.poll(nap.count).toBe(1);
    return task('stop', { id: 't1' });
  };
  const { texts } = await play(makeProject(), [line(nap.command), task('list', {}), stopOnceRunning]);
  expect(texts[0]).toMatch(/^up\n.*task t1/s);
  expect(texts[1]).toMatch(/^t1 \(running/);
  expect(nap.count()).toBe(0);
});

test('a gigabyte of output leaves memory flat, and gives start, end, size and a capped file', async () => {
  const project = makeProject();
  const peaks = [];
  const measured = (reply) => () => {
    peaks.push(Number(readFileSync(`/proc/${child.pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1]) / 1024);
    return reply;
  };
  const flood = bash('echo first; yes | head -c 1000000000; echo last');
  const model = await project.serve([bash('true'), measured(flood), measured('Done.')]);
  const child = project.start(['-p', 'go', ...BYPASS]);
  expect((await child.finished).code).toBe(0);
  const { text } = model.requests[2].results[1];
  const [, omitted, path] = text.match(/^first\n[y\n]+\[(\d+) bytes omitted\. Read or grep (\S+) .*\n[y\n]+last$/);
  expect(Number(omitted)).toBeGreaterThan(999_900_000);
  expect(statSync(path).size).toBeLessThan(11_000_000);
  expect(peaks[1] - peaks[0]).toBeLessThan(60);
});

test('the rest of long output is masked on disk and read without a question, and old logs go', async () => {
  const secret = 'canary-8f3kq0zt71xw';
  const project = makeProject({ '.env': `API_TOKEN=${secret}\n`, '~/.tongs/output/old.txt': 'old' });
  utimesSync(project.path('~/.tongs/output/old.txt'), 0, 0);
  const readRest = ({ results }) =>
    call('read', { file_path: results[0].text.match(/Read or grep (\S+)/)[1], offset: 10_000, limit: 3 });
  const line = 'seq 10000; head -c 16 .env; sleep 0.2; tail -c +17 .env; seq 10000';
  const options = {
    permissionMode: 'default',
    answer: ({ tool }) => ({ decision: tool === 'bash' ? 'once' : 'deny' }),
  };
  const { texts, agent } = await play(project, [line, readRest], options);
  expect(texts[1]).toContain('API_TOKEN=');
  await expect.poll(() => project.exists('~/.tongs/output/old.txt')).toBe(false);
  const logs = readdirSync(project.path('~/.tongs/output')).map((name) => project.read(`~/.tongs/output/${name}`));
  expect(logs.join() + JSON.stringify(agent.events)).not.toContain(secret.slice(6));
});

test('stopping keeps the output so far and ends the command', async () => {
  const project = makeProject();
  const nap = uniqueSleep();
  await project.serve([bash(`echo begun; ${nap.command}`)]);
  const agent = project.agent({ permissionMode: 'bypassPermissions' });
  const run = agent.run('go');
  await expect.poll(() => agent.eventsOf('tool_output')).toMatchObject([{ text: 'begun\n' }]);
  agent.send({ type: 'stop' });
  expect((await run).outcome).toBe('stopped');
  expect(agent.eventsOf('tool_end')[0].message.content[0].text).toMatch(/^begun\n.*stopped/);
  await expect.poll(nap.count).toBe(0);
});

test('the shell setting picks the shell, and a missing one is named', async () => {
  const using = async (shell) =>
    (await play(makeProject({ '~/.tongs/settings.json': { shell } }), ['basename "$0"'])).texts[0];
  expect(await using('dash')).toBe('dash');
  expect(await using('nosuchsh')).toMatch(/"nosuchsh" was not found.*"shell" setting/);
});

test.for([
  ['a normal exit', undefined, 'local'],
  ['SIGTERM', 'SIGTERM', 'local'],
  ['SIGHUP', 'SIGHUP', 'local'],
  ['SIGKILL', 'SIGKILL', 'local'],
  ['SIGKILL, from the sandbox', 'SIGKILL', 'sandbox'],
])('no process or temporary file outlives tongs after %s', async ([, signal, executor], { skip }) => {
  skip(executor === 'sandbox' && lacksSandbox());
  const project = makeProject();
  const { command: nap, count } = uniqueSleep();
  const end = async ({ results }) => {
    await expect.poll(count, { message: results.map(({ text }) => text).join('\n') }).toBe(4);
    if (signal) child.kill(signal);
    return { text: 'Done.', delayMs: signal ? 60_000 : 0 };
  };
  const job = `trap '' TERM HUP; sh -c '${nap}; :' & setsid ${nap} & env -i ${nap} & wait`;
  const model = await project.serve([
    bash(job, { run_in_background: true }),
    bash(`echo hi; ${nap}`, { pty: true }),
    end,
    'They can end.',
  ]);
  const child = project.start(['-p', 'go', ...BYPASS, '--executor', executor]);
  await child.finished;
  expect([model.requests.length, model.rejections]).toEqual([signal ? 3 : 4, []]);
  await expect.poll(count).toBe(0);
  await expect.poll(() => readdirSync(project.env.TMPDIR)).toEqual([]);
});
