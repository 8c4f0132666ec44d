import { chmodSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { call, makeProject } from '../support/project.mjs';
import { deferred, edit, inTurn, read, reported, resultsOf } from './script.mjs';

const TOY = fileURLToPath(new URL('toy-server.mjs', import.meta.url));
const EDITS = { permissionMode: 'acceptEdits' };

function toyProject(manner, more) {
  const toy = { command: process.execPath, args: [TOY, manner], extensions: ['toy'], ...more };
  return makeProject({ 'a.toy': 'BAD old\nfine\n', '~/.tongs/settings.json': { languageServers: { toy } } });
}

async function run(project, calls, options = { trust: true }) {
  const model = await project.serve(inTurn(calls));
  const agent = project.agent({ ...EDITS, ...options });
  expect(await agent.run('go')).toMatchObject({ outcome: 'done' });
  return { model, agent, notices: () => agent.eventsOf('notice').map(({ text }) => text) };
}

const isAlive = (pid) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};

test.each(['push', 'pull'])(
  'a first edit gets its own errors, once, from a server that works by %s',
  async (manner) => {
    const project = toyProject(manner);
    const { model, agent } = await run(project, [
      edit('a.toy', 'BAD old', 'BAD new\nODD\nBAD old'),
      edit('a.toy', 'fine', 'still fine'),
      call('write', { file_path: 'b.TOY', content: 'BAD born\n' }),
    ]);
    expect(reported(model)).toEqual(['a.toy:1:1 cannot accept BAD new', 'b.TOY:1:1 cannot accept BAD born']);
    await agent.close();
    await expect.poll(() => isAlive(Number(project.read('started')))).toBe(false);
  },
);

test("a running server's errors come with the edit's result", async () => {
  const project = toyProject('pull');
  const warmUp = deferred('lsp', { operation: 'symbols', file_path: 'a.toy' });
  const { model } = await run(project, [warmUp, edit('a.toy', 'fine', 'BAD new')]);
  expect(resultsOf(model)[1]).toContain('a.toy:2:1 cannot accept BAD new');
});

test('late errors come before a later request, without those that were mended meanwhile', async () => {
  const project = toyProject('late');
  const release = () => {
    project.write('go', '');
    return 'Done.';
  };
  const { model } = await run(project, [
    edit('a.toy', 'fine', 'BAD brief\nBAD lasting'),
    edit('a.toy', 'BAD brief', 'mended'),
    release,
  ]);
  expect(resultsOf(model).join()).not.toContain('cannot accept');
  expect(reported(model)).toEqual(['a.toy:3:1 cannot accept BAD lasting']);
});

test.each([
  ['die', 30, /exited with code 3/],
  ['mute', 0.5, /gave no answer in 0.5 s/],
  ['freeze', 1, /gave no answer in 1 s/],
])('a server that would %s costs one notice, and the edits go on', async (manner, timeoutSeconds, cause) => {
  const project = toyProject(manner, { timeoutSeconds });
  const { model, notices } = await run(project, [
    edit('a.toy', 'fine', 'one'),
    deferred('lsp', { operation: 'symbols', file_path: 'a.toy' }),
    edit('a.toy', 'one', 'two'),
  ]);
  expect(notices()).toEqual([expect.stringMatching(cause)]);
  expect(resultsOf(model)[1]).toMatch(/stays off.*Use grep/);
  expect(project.read('a.toy')).toBe('BAD old\ntwo\n');
});

test.skipIf(lacksSandbox())(
  'in auto mode a server cannot write, also if it had started before the switch',
  async () => {
    const project = toyProject('pull');
    const model = await project.serve(
      inTurn([
        edit('a.toy', 'fine', 'BAD one'),
        ({ text }) => (text.includes('go on') ? edit('a.toy', 'old', 'old\nBAD two') : 'Done.'),
      ]),
    );
    const agent = project.agent({ ...EDITS, trust: true });
    await agent.run('go');
    agent.send({ type: 'set_mode', mode: 'auto' });
    await agent.run('go on');
    expect(reported(model)).toEqual(['a.toy:2:1 cannot accept BAD one', 'a.toy:2:1 cannot accept BAD two (confined)']);
  },
);

test('a sub-agent in a worktree gets a server of its own, which ends with it', async () => {
  const project = toyProject('pull');
  const inWorktree = inTurn([edit('a.toy', 'fine', 'BAD new'), ({ text }) => `Saw ${text.match(/a\.toy:\S+/)}.`]);
  const delegate = inTurn([call('agent', { prompt: 'delegated work', worktree: true })]);
  const model = await project.serve((request) =>
    (request.tools.some(({ name }) => name === 'agent') ? delegate : inWorktree)(request),
  );
  await project.agent({ ...EDITS, trust: true }).run('go');
  expect(resultsOf(model)[0]).toContain('Saw a.toy:2:1.');
  await expect.poll(() => isAlive(Number(project.read('started')))).toBe(false);
});

function projectWithOwnServer() {
  const program = 'node_modules/.bin/typescript-language-server';
  const script = `#!/bin/sh\nexec node ${JSON.stringify(TOY)} pull\n`;
  const project = makeProject({ 'a.ts': 'fine\n', [program]: script });
  chmodSync(project.path(program), 0o755);
  return Object.assign(project, { changeServer: () => project.write(program, `${script}# changed\n`) });
}

const USE_SERVER = [read('a.ts'), deferred('lsp', { operation: 'symbols', file_path: 'a.ts' })];

test('no server starts in an untrusted project, in any mode, and the user learns the flag once', async () => {
  const project = projectWithOwnServer();
  const calls = [...USE_SERVER, edit('a.ts', 'fine', 'BAD'), edit('a.ts', 'BAD', 'BAD again')];
  const { model, notices } = await run(project, calls, { permissionMode: 'bypassPermissions' });
  expect(project.exists('started')).toBe(false);
  expect(notices()).toEqual([expect.stringMatching(/typescript-language-server stays off.*--trust/)]);
  expect(resultsOf(model)[1]).toContain('--trust');
});

test('the person is asked once, and again when the program changes or the answer is revoked', async () => {
  const project = projectWithOwnServer();
  const asked = [];
  const visit = async (reply) => {
    const answer = (question) => asked.push(question) && reply;
    return (await run(project, USE_SERVER, { answer })).agent;
  };
  const starts = () => project.read('started').trim().split('\n').length;

  await visit('trust');
  await visit('trust');
  expect([asked.length, starts()]).toEqual([1, 2]);
  expect(asked[0].body).toContain('node_modules/.bin/typescript-language-server --stdio');

  project.changeServer();
  await visit('distrust');
  const agent = await visit('trust');
  expect([asked.length, starts()]).toEqual([2, 2]);

  await agent.run('/permissions revoke trust');
  await visit('trust');
  expect([asked.length, starts()]).toEqual([3, 3]);
});

test("an untrusted project's own server setting is not used, nor asked about again", async () => {
  const toy = { command: process.execPath, args: [TOY, 'pull'], extensions: ['.ts'] };
  const project = projectWithOwnServer();
  project.write('.tongs/settings.json', { languageServers: { toy } });
  const { agent } = await run(project, USE_SERVER, { answer: () => 'distrust' });
  expect(agent.eventsOf('question')).toHaveLength(1);
  expect(project.exists('started')).toBe(false);
});

test('a disabled server never starts, and a setting that cannot work is named', async () => {
  const project = projectWithOwnServer();
  const languageServers = {
    typescript: { disabled: true },
    ruby: { command: 'ruby-lsp' },
    go: { command: './absent' },
  };
  project.write('~/.tongs/settings.json', { languageServers });
  const { model, notices } = await run(project, USE_SERVER);
  expect(project.exists('started')).toBe(false);
  expect(resultsOf(model)[1]).toMatch(/^No language server is installed for a\.ts/);
  expect(notices()).toEqual([
    expect.stringMatching(/ruby.*needs a command and extensions/),
    expect.stringMatching(/go: \.\/absent was not found/),
  ]);
});

test('a server that says nothing of clean files still has its errors reported', async () => {
  const project = toyProject('terse');
  const create = (name) => call('write', { file_path: `${name}.toy`, content: `BAD ${name}\n` });
  const { model } = await run(project, [create('b'), create('c')]);
  expect(reported(model)).toEqual(['b.toy:1:1 cannot accept BAD b', 'c.toy:1:1 cannot accept BAD c']);
});
