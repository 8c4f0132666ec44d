import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, realpathSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { expect, test } from 'vitest';
import { lacks } from '../support/machine.mjs';
import { data, event } from '../support/model/frames.mjs';
import { call, makeProject } from '../support/project.mjs';

/** npm ships its manual as HTML, with a banner, a table of contents and a footer. */
const NPM_MANUAL = join(
  realpathSync(execFileSync('sh', ['-c', 'command -v npm'], { encoding: 'utf8' }).trim()),
  '../../docs/output',
);

async function listen(project, reply) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({
      url: request.url,
      headers: request.headers,
      body: Buffer.concat(await request.toArray()).toString(),
    });
    reply(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  project.onCleanUp(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

const html = (response, page) => response.writeHead(200, { 'content-type': 'text/html' }).end(page);

test('real documentation arrives as clean Markdown, in parts', async () => {
  const project = makeProject();
  const { url } = await listen(project, (request, response) =>
    html(response, readFileSync(join(NPM_MANUAL, request.url))),
  );
  const pages = ['commands/npm-ci.html', 'using-npm/config.html'];
  const model = await project.serve([
    { calls: pages.map((page) => call('web_fetch', { url: `${url}/${page}` })) },
    'Read.',
  ]);
  expect(await project.run(['-p', 'go', '--allowedTools', 'WebFetch(domain:127.0.0.1)'])).toMatchObject({
    code: 0,
    stderr: '',
  });
  const [ci, config] = model.requests[1].results.map(({ text }) => text);
  expect(ci).toMatch(/^#+ Description$/m);
  expect(ci).toMatch(/^```\w*\nnpm ci$/m);
  expect(ci).toContain(`(${url}/commands/npm-install.html)`);
  expect(ci).not.toMatch(/<div|<svg|font-family|Edit this page|Table of contents/);
  expect(config).toMatch(/For more, call again with offset \d+\.\]$/);
});

test('a private address needs more than a rule for the whole tool', async () => {
  const project = makeProject();
  const site = await listen(project, (_, response) => response.end('Hello.'));
  await project.serve([call('web_fetch', { url: site.url }), 'Done.']);
  const { stderr } = await project.run(['-p', 'go', '--allowedTools', 'WebFetch']);
  expect(stderr).toContain('WebFetch(domain:127.0.0.1)');
  expect(site.requests).toEqual([]);
});

test.skipIf(lacks('openssl'))(
  'HTTPS is checked against its certificate, and HTTPS_PROXY tunnels all that is not on this machine',
  async () => {
    const project = makeProject({ '~/.tongs/settings.json': { webSearch: { url: 'https://search.test' } } });
    const options = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem
    -subj /CN=test -addext subjectAltName=DNS:localhost,DNS:search.test`;
    execFileSync('openssl', options.split(/\s+/), { cwd: project.userHome, stdio: 'pipe' });
    const site = createSecureServer(
      { key: project.read('~/key.pem'), cert: project.read('~/cert.pem') },
      (_, response) => response.end('{"results": []}'),
    );
    const tunnels = [];
    const proxy = createServer().on('connect', ({ url }, socket) => {
      tunnels.push(url);
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(socket, connect(site.address().port, '127.0.0.1'), socket, () => {});
    });
    for (const server of [site, proxy]) {
      await once(server.listen(0, '127.0.0.1'), 'listening');
      project.onCleanUp(() => server.close());
    }
    const calls = [
      call('web_fetch', { url: `https://localhost:${site.address().port}` }),
      call('web_search', { query: 'a' }),
    ];
    const model = await project.serve(({ results }) => (results.length ? 'Done.' : { calls }));
    Object.assign(project.env, { HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}` });
    const resultsWith = async (env) => {
      await project.run(['-p', 'go', '--allowedTools', 'WebSearch,WebFetch(domain:localhost)'], { env });
      return model.requests.at(-1).results.map(({ text }) => text);
    };
    expect(await resultsWith({ NODE_EXTRA_CA_CERTS: project.path('~/cert.pem') })).toEqual([
      '{"results": []}',
      'No results. Try other words.',
    ]);
    expect(tunnels).toEqual(['search.test:443']);
    expect(await resultsWith({})).toEqual(calls.map(() => expect.stringMatching(/self.signed certificate/)));
  },
);

const HIT = { title: 'Tongs', url: 'https://docs.test/tongs' };

test.each([
  [
    'brave',
    { web: { results: [{ ...HIT, description: 'For gripping.' }] } },
    { url: expect.stringContaining('?q=a+%26+b&'), headers: { 'x-subscription-token': 'dummy-search-key' } },
  ],
  [
    'tavily',
    { results: [{ ...HIT, content: 'For gripping.' }] },
    { body: expect.stringContaining('"query":"a & b"'), headers: { authorization: 'Bearer dummy-search-key' } },
  ],
  ['searxng', { results: [{ ...HIT, content: 'For gripping.' }] }, { url: '/search?q=a+%26+b&format=json' }],
])('%s answers a search', async (engine, answer, sent) => {
  const project = makeProject();
  const site = await listen(project, (_, response) => response.end(JSON.stringify(answer)));
  project.write('~/.tongs/settings.json', { webSearch: { engine, url: site.url, apiKey: 'dummy-search-key' } });
  const model = await project.serve([call('web_search', { query: 'a & b' }), 'Done.']);
  await project.agent({ allowedTools: ['WebSearch'] }).run('go');
  expect(site.requests).toMatchObject([sent]);
  expect(model.requests[1].results[0].text).toBe('1. Tongs\nhttps://docs.test/tongs\nFor gripping.');
});

test("the provider's own search is a request of its own", async () => {
  const project = makeProject();
  const model = await project.serve([call('web_search', { query: 'tongs' }), 'FOUND ONLINE', 'Done.']);
  await project.agent({ allowedTools: ['WebSearch'] }).run('MY TASK');
  expect(model.requests[1].body.tools).toMatchObject([{ type: expect.stringMatching(/^web_search_/) }]);
  expect(model.requests[1].text).not.toContain('MY TASK');
  expect(model.requests[2].results[0].text).toContain('FOUND ONLINE');
});

const searched = { type: 'web_search_call', id: 'ws_1', status: 'completed' };
const QUERIES = { groundingMetadata: { webSearchQueries: ['a', '', 'b'] }, finishReason: 'STOP' };
test.each([
  [
    'anthropic/claude-haiku-4-5',
    0.02,
    [
      event('message_start', { message: { usage: { input_tokens: 1 } } }),
      event('message_delta', {
        delta: { stop_reason: 'end_turn' },
        usage: { server_tool_use: { web_search_requests: 2 } },
      }),
      event('message_stop'),
    ],
  ],
  [
    'openai/gpt-6-luna',
    0.01,
    [
      ...['search', 'open_page'].map((type) =>
        event('response.output_item.done', { item: { ...searched, action: { type } } }),
      ),
      event('response.completed', { response: { usage: { input_tokens: 1 } } }),
    ],
  ],
  ['gemini/gemini-3.8-flash', 0.028, [data({ candidates: [QUERIES] })]],
  ['gemini/gemini-2.5-pro', 0.035, [data({ candidates: [QUERIES] })]],
])('the fee for a search by %s is in the cost', async (name, fee, frames) => {
  const project = makeProject();
  const usage = { input: 1, output: 1 };
  const replies = [{ calls: [call('web_search', { query: 'tongs' })], usage }, { frames }, { text: 'Done.', usage }];
  await project.serve(replies, { providers: [name.split('/')[0]] });
  const { stdout } = await project.run([
    '-p',
    'go',
    '--model',
    name,
    '--output-format=json',
    '--allowedTools',
    'WebSearch',
  ]);
  expect(JSON.parse(stdout).total_cost_usd).toBeCloseTo(fee, 3);
});

test('without any engine, web_search is not offered', async () => {
  const project = makeProject();
  project.env.TONGS_BASE_URL = (await project.serve([])).url;
  const agent = project.agent({ model: 'compatible/any' });
  await agent.ready;
  expect(agent.eventsOf('conversation')[0].tools.filter((name) => name.startsWith('web_'))).toEqual(['web_fetch']);
});
