import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect, createServer as createTcpServer } from 'node:net';
import { createServer as createTlsServer } from 'node:tls';
import { createGzip } from 'node:zlib';
import { expect, test } from 'vitest';
import { lacks } from '../support/machine.mjs';
import { call, KEY, makeProject } from '../support/project.mjs';
import { MODELS, PROVIDERS, talkTo } from './models.mjs';

const SETTINGS = '~/.tongs/settings.json';

async function listen(project, server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  project.onCleanUp(() => void server.close());
  return server.address().port;
}

const splice = (a, b) =>
  a
    .on('error', () => {})
    .pipe(b.on('error', () => {}))
    .pipe(a);

async function expectShortFailure(running, message) {
  const { code, stdout, stderr } = await running;
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr.trim().split('\n')).toHaveLength(1);
  return stderr;
}

test.each([
  [[], {}, /ANTHROPIC_API_KEY.*OPENAI_API_KEY.*Ollama/],
  [['--model', 'openai/gpt-6.2-sol'], { OPENAI_API_KEY: ' ' }, /no key for openai\. Set OPENAI_API_KEY/],
  [['--model', 'compatible/x'], {}, /Set TONGS_BASE_URL/],
  [[], { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: 'example' }, /ANTHROPIC_BASE_URL is not a web address/],
  [[], { ANTHROPIC_API_KEY: `“${KEY}”` }, /ANTHROPIC_API_KEY holds characters/],
])('a model that is not set up gets one line with cause and cure: %j %j', async (args, env, message) => {
  const project = makeProject();
  const { url } = await project.serve([], { providers: [] });
  const urls = { ANTHROPIC_BASE_URL: url, OPENAI_BASE_URL: url };
  await expectShortFailure(project.run(['-p', 'go', ...args], { env: { ...urls, ...env } }), message);
});

test.each([
  ['anthropic', 'ANTHROPIC_API_KEY'],
  ['openai', 'OPENAI_API_KEY'],
  ['gemini', 'GEMINI_API_KEY'],
  ['groq', 'GROQ_API_KEY'],
])('%s is picked from its key, and a rejected key names %s', async (provider, variable) => {
  const project = makeProject();
  const model = await project.serve([], { providers: [provider] });
  await expectShortFailure(project.run(['-p', 'go'], { env: { [variable]: 'wrong-key' } }), `Check ${variable}.`);
  expect(model.rejections).toHaveLength(1);
});

test('a server that quotes the key does not get it onto the screen', async () => {
  const { agent } = await talkTo('openai', [{ status: 401, error: `Incorrect API key provided: ${KEY}` }]);
  expect((await agent.run('go')).text).toContain('provided: [key]');
});

test.each(PROVIDERS)('%s: an endpoint that is down is named', async (provider) => {
  const { model, agent } = await talkTo(provider, []);
  model.close();
  const { text } = await agent.run('go');
  expect(text).toContain(`Cannot reach ${provider} at ${model.url} (ECONNREFUSED)`);
  expect(text).toMatch(/_BASE_URL|OLLAMA_HOST/);
});

test.each([
  ['ollama', 'local:8b'],
  ['compatible', 'served-model'],
])('without a key, the model of a running %s server is picked', async (provider, id) => {
  const project = makeProject();
  const model = await project.serve(['Hi.'], { providers: [provider] });
  expect(await project.run(['-p', 'go'])).toMatchObject({ code: 0, stdout: 'Hi.\n' });
  expect(model.requests[0].model).toBe(id);
  expect(model.requests[0].headers.authorization).toBeUndefined();
});

test.each([
  ['keys.json', { '~/.tongs/keys.json': `\uFEFF{"Anthropic": "${KEY}"}\r\n` }],
  ['a command', { '~/key': `${KEY}\nnotes`, [SETTINGS]: { providers: { anthropic: { keyCommand: 'cat ~/key' } } } }],
])('a key from %s is used, and masked in what tools return', async (_, files) => {
  const project = makeProject({ ...files, 'notes.txt': `see ${KEY} here` });
  const model = await project.serve([call('read', { file_path: 'notes.txt' }), 'Hi.']);
  expect((await project.run(['-p', 'go'], { env: { ANTHROPIC_API_KEY: '' } })).code).toBe(0);
  expect(model.requests[1].results[0].text).toContain('here');
  expect(model.requests[1].text).not.toContain(KEY);
});

test("a key command runs again when its key has expired, its failure is reported, and a project's never runs", async () => {
  const named = (keyCommand) => ({ providers: { anthropic: { keyCommand } } });
  const project = makeProject({ [SETTINGS]: named(`test -e ~/once && echo ${KEY} || { touch ~/once; echo old; }`) });
  await project.serve(['Hi.']);
  delete project.env.ANTHROPIC_API_KEY;
  expect((await project.run(['-p', 'go'])).stdout).toBe('Hi.\n');

  project.write(SETTINGS, named('echo locked >&2; exit 3'));
  project.write('.tongs/settings.json', named('touch ~/ran'));
  await expectShortFailure(project.run(['-p', 'go', '--trust']), /exited with 3: locked/);
  expect(project.exists('~/ran')).toBe(false);
});

test('a provider named in the settings gets its own key and headers, over one connection', async () => {
  const project = makeProject({ 'a.txt': 'alpha' });
  const model = await project.serve([call('read', { file_path: 'a.txt' }), 'Hi.'], { providers: [] });
  const router = { baseUrl: `${model.url}/v1/`, keyEnv: 'ROUTER_KEY', headers: { 'X-Title': 'tongs' } };
  project.write(SETTINGS, { model: 'router/vendor/big', providers: { router } });
  const env = { ROUTER_KEY: KEY, OPENAI_API_KEY: 'other', OPENAI_ORG_ID: 'org' };
  expect((await project.run(['-p', 'go'], { env })).stdout).toBe('Hi.\n');
  expect(model.requests[1]).toMatchObject({
    model: 'vendor/big',
    headers: { authorization: `Bearer ${KEY}`, 'x-title': 'tongs' },
  });
  expect(model.requests[1].headers['openai-organization']).toBeUndefined();
  expect(model.connections).toBe(1);
});

const tlsTest = test.skipIf(lacks('openssl'));

/** The scripted model behind TLS, with a certificate that the child trusts. */
async function secureModel(project, script) {
  const model = await project.serve(script);
  const options =
    '-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem';
  execFileSync('openssl', ['req', ...options.split(' ')], { cwd: project.userHome, stdio: 'pipe' });
  const files = { key: project.read('~/key.pem'), cert: project.read('~/cert.pem') };
  const port = await listen(
    project,
    createTlsServer(files, (socket) => splice(socket, connect(new URL(model.url).port, '127.0.0.1'))),
  );
  Object.assign(project.env, {
    ANTHROPIC_BASE_URL: `https://localhost:${port}`,
    NODE_EXTRA_CA_CERTS: project.path('~/cert.pem'),
  });
  return { model, port };
}

tlsTest('HTTPS_PROXY tunnels the requests, NO_PROXY spares them, and an unknown certificate is refused', async () => {
  const project = makeProject();
  const { port } = await secureModel(project, () => 'Hi.');
  const tunnels = [];
  const proxy = createServer().on('connect', ({ url }, socket) => {
    tunnels.push(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    splice(socket, connect(port, '127.0.0.1'));
  });
  project.env.HTTPS_PROXY = `http://127.0.0.1:${await listen(project, proxy)}`;
  expect((await project.run(['-p', 'go'])).stdout).toBe('Hi.\n');
  expect((await project.run(['-p', 'go'], { env: { NO_PROXY: 'other, .LOCALHOST' } })).stdout).toBe('Hi.\n');
  expect(tunnels).toEqual([`localhost:${port}`]);
  await expectShortFailure(project.run(['-p', 'go'], { env: { NODE_EXTRA_CA_CERTS: '' } }), /SELF_SIGNED_CERT/);
});

tlsTest("NODE_EXTRA_CA_CERTS in the user's settings is used", async () => {
  const project = makeProject();
  await secureModel(project, ['Hi.']);
  const { NODE_EXTRA_CA_CERTS } = project.env;
  project.env.NODE_EXTRA_CA_CERTS = '';
  project.write(SETTINGS, { env: { NODE_EXTRA_CA_CERTS } });
  expect((await project.run(['-p', 'go'])).stdout).toBe('Hi.\n');
  project.write(SETTINGS, { env: { NODE_EXTRA_CA_CERTS: 'absent.pem' } });
  await expectShortFailure(project.run(['-p', 'go']), /absent\.pem, which is missing/);
});

test('HTTP_PROXY carries plain requests', async () => {
  const project = makeProject();
  const model = await project.serve(['Hi.']);
  const urls = [];
  const proxy = createServer((incoming, response) => {
    urls.push(incoming.url);
    const options = { method: incoming.method, headers: incoming.headers };
    incoming.pipe(request(`${model.url}/v1/messages`, options, (answer) => answer.pipe(response)));
  });
  const env = { http_proxy: `127.0.0.1:${await listen(project, proxy)}` };
  expect((await project.run(['-p', 'go'], { env })).stdout).toBe('Hi.\n');
  expect(urls).toEqual([`${model.url}/v1/messages`]);
});

test('a kept connection that the server has dropped costs no retry', async () => {
  const project = makeProject();
  const model = await project.serve(() => 'Hi.');
  const sockets = [];
  const relay = createTcpServer(
    (socket) => sockets.push(socket) && splice(socket, connect(new URL(model.url).port, '127.0.0.1')),
  );
  project.env.ANTHROPIC_BASE_URL = `http://127.0.0.1:${await listen(project, relay)}`;
  const agent = project.agent({ model: MODELS.anthropic });
  await agent.run('go');
  sockets[0]
    .unpipe()
    .once('data', () => sockets[0].resetAndDestroy())
    .resume();
  expect((await agent.run('more')).text).toBe('Hi.');
  expect([sockets.length, agent.eventsOf('retry')]).toEqual([2, []]);
});

tlsTest('a connection that was opened while the person typed serves the first request', async () => {
  const project = makeProject();
  const { model } = await secureModel(project, ['Hi.']);
  const script = `
    const agent = require(${JSON.stringify(new URL('../../dist/chunks/sdk.cjs', import.meta.url).pathname)}).createAgent();
    agent.send({ type: 'warm' });
    agent.send({ type: 'warm' });
    process.stdin.once('data', () => agent.run('go').then(agent.close).then(() => process.stdin.destroy()));`;
  const child = spawn(process.execPath, ['-e', script], { cwd: project.root, env: project.env });
  project.onCleanUp(() => child.kill());
  await expect.poll(() => model.connections).toBe(1);
  child.stdin.write('\n');
  await once(child, 'exit');
  expect([model.requests.length, model.connections]).toEqual([1, 1]);
});

tlsTest.each([
  [403, /proxy refused.*403.*NO_PROXY/],
  [407, /proxy refused.*password/],
])('a proxy that answers %i is named, and the key is not blamed', async (status, message) => {
  const project = makeProject();
  await secureModel(project, []);
  const proxy = createServer().on('connect', (_, socket) => socket.end(`HTTP/1.1 ${status} No\r\n\r\n`));
  project.env.HTTPS_PROXY = `http://127.0.0.1:${await listen(project, proxy)}`;
  await expectShortFailure(project.run(['-p', 'go']), message);
});

tlsTest('a request can be stopped while a proxy keeps it waiting', async () => {
  const project = makeProject();
  await secureModel(project, []);
  const proxy = createServer().on('connect', (_, socket) => {
    project.onCleanUp(() => void socket.destroy());
    agent.send({ type: 'stop' });
  });
  project.env.HTTPS_PROXY = `http://127.0.0.1:${await listen(project, proxy)}`;
  const agent = project.agent();
  expect((await agent.run('go')).outcome).toBe('stopped');
});

test.each(PROVIDERS)('%s: a reply that a gateway compresses is read', async (provider) => {
  const project = makeProject();
  const model = await project.serve(['Hi.'], { providers: [provider] });
  const gateway = createServer((incoming, response) => {
    const options = { method: incoming.method, headers: incoming.headers };
    const compress = (answer) => answer.pipe(createGzip()).pipe(response.setHeader('content-encoding', 'gzip'));
    incoming.pipe(request(model.url + incoming.url, options, compress));
  });
  const url = `http://127.0.0.1:${await listen(project, gateway)}`;
  for (const [name, value] of Object.entries(model.env)) project.env[name] = value.replace(model.url, url);
  expect((await project.agent({ model: MODELS[provider] }).run('go')).text).toBe('Hi.');
  expect(model.requests[0].headers['accept-encoding']).toBe('identity');
});
