import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { type Access, type RunContext, ToolError } from '@tongs/foundation';
import { isPrivateAddress } from '@tongs/foundation/addresses';
import { expect, onTestFinished, test } from 'vitest';
import { WebFetcher } from './fetcher.ts';
import { mainContent } from './markdown.ts';
import { send } from './request.ts';

/** Every name resolves to this test's own server. */
async function site(listener: RequestListener, timeoutMs?: number) {
  const seen = {
    requests: [] as string[],
    lookups: [] as string[],
    asked: [] as Access[],
    refuse: (_: Access) => false,
  };
  const server = createServer((request, response) => {
    seen.requests.push(`${request.headers.host?.split(':')[0]}${request.url}`);
    listener(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  const resolve = async (domain: string) => {
    seen.lookups.push(domain);
    return [{ address: '127.0.0.1', family: 4 }];
  };
  const fetcher = new WebFetcher({ env: {}, resolve, timeoutMs });
  const authorize = async (access: Access): Promise<void> => {
    seen.asked.push(access);
    if (seen.refuse(access)) throw new ToolError('Refused.');
  };
  const context = { authorize, signal: new AbortController().signal } as RunContext;
  const get = async (path: string, offset?: number, room = 30_000) =>
    (await (await fetcher.prepare({ url: `http://docs.test:${port}${path}`, offset }, room)).run(context)).text;
  return Object.assign(seen, { get, port, context });
}

const redirecting: RequestListener = ({ url, socket }, response) => {
  const location = {
    '/away': `http://other.test:${socket.localPort}/`,
    '/near': '/',
    '/loop': '/loop',
    '/file': 'file:///a',
  }[url as string];
  response.writeHead(location ? 302 : 200, location ? { location } : {}).end('Arrived.');
};

test.each([
  ...['10.1.2.3', '172.31.0.1', '192.168.1.1', '169.254.1.1', '100.64.0.1', '0.0.0.0', '127.8.8.8'].map((a) => [
    a,
    true,
  ]),
  ...['::1', '::', 'fe80::1', 'fd00::1', '::ffff:10.0.0.1', '64:ff9b::a00:1', '2002:a00:1::'].map((a) => [a, true]),
  ...['203.0.113.9', '172.32.0.1', '2001:db8::1', '64:ff9b::cb00:7109'].map((a) => [a, false]),
] as [string, boolean][])('%s is private: %s', (address, expected) => {
  expect(isPrivateAddress(address)).toBe(expected);
});

test.each([
  ['http://0x7f.1/', { domain: '127.0.0.1', privateAddress: true }],
  ['http://[::1]/', { domain: '::1', privateAddress: true }],
  ['localhost:3000/a', { domain: 'localhost', privateAddress: true }],
  ['HTTPS://Docs.Test./a', { domain: 'docs.test' }],
])('%s is judged before anything is sent', async (url, access) => {
  expect((await new WebFetcher({ env: {} }).prepare({ url }, 1000)).access).toEqual([{ kind: 'web', ...access }]);
});

test('a name that resolves to a private address gets no request until that is approved', async () => {
  const docs = await site(redirecting);
  docs.refuse = () => true;
  await expect(docs.get('/')).rejects.toThrow('Refused.');
  expect([docs.asked, docs.requests]).toEqual([[{ kind: 'web', domain: 'docs.test', privateAddress: true }], []]);
  docs.refuse = () => false;
  expect(await docs.get('/')).toBe('Arrived.');
  // One look-up a call: the connection went to the address that was judged.
  expect([docs.lookups.length, docs.requests]).toEqual([2, ['docs.test/']]);
});

test('a redirect is asked about only when it leaves the domain, and the cache spares no question', async () => {
  const docs = await site(redirecting);
  expect(await docs.get('/near')).toMatch(/^\[Redirected to .*\n\nArrived\.$/);
  expect(docs.asked).toHaveLength(1);
  await docs.get('/away');
  docs.refuse = (access) => access.kind === 'web' && access.domain === 'other.test';
  await expect(docs.get('/away', 1)).rejects.toThrow('Refused.');
  await expect(docs.get('/away')).rejects.toThrow('Refused.');
  expect(docs.lookups.filter((domain) => domain === 'other.test')).toHaveLength(1);
  await expect(docs.get('/loop')).rejects.toThrow('more than 10 times');
  await expect(docs.get('/file')).rejects.toThrow('Only http and https');
});

test.each([
  ['application/json', Buffer.from('{"a": "<b>é</b>"}'), '{"a": "<b>é</b>"}'],
  ['text/plain; charset="Shift_JIS"', Buffer.from([0x93, 0x8c, 0x8b, 0x9e]), '東京'],
  ['text/html', Buffer.from('<meta charset="iso-8859-1"><p>\x93caf\xe9\x94</p>', 'latin1'), '“café”'],
  ['text/plain', Buffer.from('\ufeffwide', 'utf16le'), 'wide'],
])('%s is decoded', async (type, bytes, text) => {
  const docs = await site((_, response) =>
    response.writeHead(200, { 'content-type': type, 'content-encoding': 'gzip' }).end(gzipSync(bytes)),
  );
  expect(await docs.get('/')).toBe(text);
});

test.each([
  ['<header>Site</header><div class="sidebar">Links</div><div class="has-sidebar"><p>Text<footer>End', 'Text'],
  ['<p>Banner<main><nav>Links</nav><header><h1>A &amp; B</h1></header><aside>Note</aside></main>', '# A & B\n\nNote'],
  ['<TITLE>Old</TITLE><main></main><TABLE><TR><TD><H2>In a cell</H2><P>Text</TABLE>', '# Old\n\n## In a cell\n\nText'],
  ['<table><tr><th>a<th>b<tr><td>1|2<td>3</table>', '| a | b |\n| --- | --- |\n| 1\\|2 | 3 |'],
  [
    '<pre><code class="language-py"><span>if a &lt; b:\n</span><span>  c()</span></code></pre>',
    '```py\nif a < b:\n  c()\n```',
  ],
  ['<pre><code class="language-js">a</code><code class="language-ts">b</code></pre>', '```js\na\n```\n\n```ts\nb\n```'],
])('%s becomes Markdown', async (page, markdown) => {
  const docs = await site((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(page));
  expect(await docs.get('/')).toBe(markdown);
});

test('a long conversion lets other work run, and can be stopped', async () => {
  const stop = new AbortController();
  const converting = mainContent('<p>Text'.repeat(100_000), new URL('http://docs.test'), stop.signal);
  setImmediate(() => setImmediate(() => stop.abort()));
  await expect(converting).rejects.toThrow('aborted');
});

test('a name that only the proxy can look up is fetched through it, as a private one', async () => {
  const proxy = await site((request, response) => response.end(`Relayed ${request.url}`));
  const env = { http_proxy: `127.0.0.1:${proxy.port}`, NO_PROXY: 'near.test' };
  const fetcher = new WebFetcher({ env, resolve: () => Promise.reject({ code: 'ENOTFOUND' }) });
  const get = async (url: string) => (await fetcher.prepare({ url }, 1000)).run(proxy.context);
  expect(await get('http://far.test/a')).toEqual({ text: 'Relayed http://far.test/a' });
  expect(proxy.asked).toEqual([{ kind: 'web', domain: 'far.test', privateAddress: true }]);
  await expect(get('http://near.test/')).rejects.toThrow('was not found');
});

test('a proxy that opens no tunnel is given up', async () => {
  const silent = createServer().on('connect', (_, socket) => socket.resume().on('end', () => socket.destroy()));
  await once(silent.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void silent.close());
  const env = { HTTPS_PROXY: `http://127.0.0.1:${(silent.address() as AddressInfo).port}` };
  const request = { headers: {}, env, timeoutMs: 200, signal: new AbortController().signal };
  await expect(send(new URL('https://far.test'), request)).rejects.toThrow('did not finish answering');
});

test('the parts of a long page add up to it, from one download', async () => {
  const page = `${'line\n'.repeat(500)}x${'🦊'.repeat(1500)}`;
  const docs = await site((_, response) => response.end(page));
  let read = '';
  for (let offset: number | undefined = 0; offset !== undefined; ) {
    const [, part = '', next]: (string | undefined)[] =
      (await docs.get('/', offset, 1000)).match(/^(.*?)(?:\n\[Characters .* offset (\d+)\.\])?$/s) ?? [];
    read += part.toWellFormed();
    offset = next ? Number(next) : undefined;
  }
  expect([read, docs.requests.length]).toEqual([page, 1]);
});

test.each<[string, RequestListener, number?]>([
  [
    'limit of 10 MB',
    (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(11 << 20))),
  ],
  ['did not finish answering', (_, response) => response.write('start'), 100],
  ['HTTP 404.\nNo such page', (_, response) => response.writeHead(404).end('No such page')],
  ['is not text (image/png', (_, response) => response.writeHead(200, { 'content-type': 'image/png' }).end('png')],
  ['failed: socket hang up', (_, response) => response.destroy()],
])('a failure says: %s', async (words, listener, timeoutMs) => {
  await expect((await site(listener, timeoutMs)).get('/')).rejects.toThrow(words);
});
