// `npm run test:servers`: tongs against a real `ollama serve` and a real `llama-server`, both taken from PATH.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeScratch } from '../support/scratch.mjs';
import { DONE, GO_TEMPLATE, toyModel } from './toy-model.mjs';

const START_LIMIT_MS = 90_000;

/** `commandFor(port)` gives the program, its arguments and more environment. */
async function startServer(context, healthPath, commandFor) {
  const project = makeScratch({ 'a.txt': 'alpha\n', '~/toy.gguf': toyModel() });
  context.after(project.cleanUp);
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');

  const [program, args, more] = commandFor(port);
  const options = { cwd: project.userHome, env: { ...project.env, PATH: process.env.PATH, ...more }, stdio: 'ignore' };
  const server = spawn(program, args, options);
  await once(server, 'spawn').catch(() => assert.fail(`${program} is not on PATH. See docs/testing.md.`));
  project.onCleanUp(() => server.kill() && once(server, 'exit'));

  const url = `http://127.0.0.1:${port}`;
  const isUp = () =>
    fetch(url + healthPath).then(
      ({ ok }) => ok,
      () => false,
    );
  for (const deadline = Date.now() + START_LIMIT_MS; !(await isUp()); await sleep(100)) {
    assert.ok(server.exitCode === null && Date.now() < deadline, `${program} did not start.`);
  }
  return { project, url, options };
}

async function assertRoundTrip(project, ...args) {
  const { code, stdout, stderr } = await project.run([
    '-p',
    'What is in a.txt?',
    '--output-format',
    'stream-json',
    ...args,
  ]);
  assert.deepEqual({ code, stderr }, { code: 0, stderr: '' });
  const lines = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  assert.match(lines.find(({ type }) => type === 'user').message.content[0].content, /alpha/);
  assert.equal(lines.at(-1).result, DONE);
  assert.ok(lines.at(-1).usage.input_tokens > 1000);
}

test('ollama serve', async (context) => {
  const { project, url, options } = await startServer(context, '/api/version', (port) => [
    'ollama',
    ['serve'],
    { OLLAMA_HOST: `127.0.0.1:${port}`, OLLAMA_NO_CLOUD: '1' },
  ]);
  project.write('~/Modelfile', `FROM ./toy.gguf\nTEMPLATE """${GO_TEMPLATE}"""\n`);
  execFileSync('ollama', ['create', 'toy'], options);
  project.env.OLLAMA_HOST = url;

  await context.test('is picked without --model, and runs a tool', () => assertRoundTrip(project));
  await context.test('a prompt over its window is an error, not a silent truncation', async () => {
    const { code, stderr } = await project.run(['-p', 'go', '--context-window', '4096']);
    assert.equal(code, 1);
    assert.match(stderr, /context length/);
  });
});

test('llama-server', async (context) => {
  const { project, url } = await startServer(context, '/health', (port) => [
    'llama-server',
    ['--model', 'toy.gguf', '--jinja', '--ctx-size', '16384', '--host', '127.0.0.1', '--port', String(port)],
  ]);
  const urls = { TONGS_BASE_URL: `${url}/v1`, OPENAI_BASE_URL: `${url}/v1`, ANTHROPIC_BASE_URL: url };
  Object.assign(project.env, urls, { OPENAI_API_KEY: 'dummy-key', ANTHROPIC_API_KEY: 'dummy-key' });
  for (const provider of ['compatible', 'openai', 'anthropic']) {
    await context.test(`runs a tool as ${provider}`, () => assertRoundTrip(project, '--model', `${provider}/toy`));
  }
});
