import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, makeProject } from '../support/project.mjs';

/** npm ships its manual as HTML, with a banner, a table of contents and a footer. */
const NPM_MANUAL = join(process.execPath, '../../lib/node_modules/npm/docs/output');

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

test('without any engine, web_search is not offered', async () => {
  const project = makeProject();
  project.env.TONGS_BASE_URL = (await project.serve([])).url;
  const agent = project.agent({ model: 'compatible/any' });
  await agent.ready;
  expect(agent.eventsOf('conversation')[0].tools.filter((name) => name.startsWith('web_'))).toEqual(['web_fetch']);
});
