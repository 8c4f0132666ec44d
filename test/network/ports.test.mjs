import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, test, vi } from 'vitest';
import { lacks, lacksSandbox } from '../support/machine.mjs';
import { bash, scriptedAgent } from '../support/play.mjs';
import { call, makeProject } from '../support/project.mjs';
import { npmMirror } from './mirrors.mjs';
import { connectionsIn, leaveAlone, startSite, TOKEN } from './world.mjs';

const SERVER = `const [port, words] = process.argv.slice(2);
require('http').createServer((_, response) => response.end(words)).listen(port, () => process.env.ONCE && process.exit(console.log('up')));`;

async function hostServer(project) {
  const server = createServer((_, response) => response.end('of the host'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  project.onCleanUp(() => server.close().closeAllConnections());
  return Object.assign(server, { port: server.address().port });
}

async function freePort(project) {
  const server = await hostServer(project);
  await once(server.close(), 'close');
  return server.port;
}

/** Resolves to the agent, and the URL that the screen was given. */
async function devServer(port, words) {
  const agent = await scriptedAgent(makeProject({ 's.cjs': SERVER }), { permissionMode: 'auto' });
  await agent.play(bash(`node s.cjs ${port} ${words}`, { run_in_background: true }));
  const shown = () => /listens at (http:[^\s,]+)/.exec(agent.eventsOf('notice').map(({ text }) => text))[1];
  return { agent, url: await vi.waitFor(shown, 20_000) };
}

const page = async (url) => (await fetch(url.replace('localhost', '127.0.0.1'))).text();

describe.skipIf(lacksSandbox() || lacks('curl'))('ports', () => {
  test('two conversations serve on one port: the user, commands and web_fetch each reach the right one', async () => {
    const port = await freePort(makeProject());
    const servers = [await devServer(port, 'first'), await devServer(port, 'second')];
    expect(servers[0].url).toBe(`http://localhost:${port}`);
    expect(await Promise.all(servers.map(({ url }) => page(url)))).toEqual(['first', 'second']);
    const { agent, url } = servers[1];
    const own = `localhost:${port}`;
    const results = await agent.play(
      bash(`curl -s ${own}`),
      call('web_fetch', { url: own }),
      call('web_fetch', { url }),
    );
    expect(results.map(({ text }) => text.split('\n')[0])).toEqual(['second', 'second', 'second']);
    expect(agent.model.requests.at(-1).text).toContain(`open the server at ${url}`);
    await agent.close();
    await expect(page(url)).rejects.toThrow();
  });

  test("a dev server takes a port that the user's own has, which web_fetch still may not reach", async () => {
    const project = makeProject({ 's.cjs': SERVER });
    const [{ port }, other] = [await hostServer(project), await hostServer(project)];
    const { agent, url } = await devServer(port, 'mine');
    expect([await page(url), await page(`http://localhost:${port}`)]).toEqual(['mine', 'of the host']);
    expect((await agent.play(call('web_fetch', { url: `localhost:${other.port}` })))[0].text).toContain('denied');

    const { texts } = await leaveAlone(project, Array(2).fill(`ONCE=1 node s.cjs ${port}`));
    expect(texts).toEqual([expect.stringContaining('is free for yours now'), 'up']);
  });

  test.skipIf(lacks('redis-server'))(
    "a test reaches the host's Redis behind its rule, or after one question",
    async () => {
      const project = makeProject();
      const port = await freePort(project);
      const redis = project.spawn('redis-server', ['--port', `${port}`, '--bind', '127.0.0.1', '--save', '']);
      await vi.waitFor(() => expect(redis.output.stdout).toContain('Ready to accept'), 20_000);
      project.write('test.sh', `for n in 1 2; do redis-cli -p ${port} incr count 2>/dev/null; done`);

      const { texts, stderr } = await leaveAlone(project, ['sh test.sh']);
      expect(texts[0]).toContain(`blocked a connection to localhost:${port}`);
      const [, rule] = /--allowedTools '(.*)'/.exec(stderr);
      expect((await leaveAlone(project, ['sh test.sh'], ['--allowedTools', rule])).texts).toEqual(['1\n2']);
      expect((await connectionsIn(project)).slice(-2)).toEqual(
        Array(2).fill(`allowed Connect to localhost:${port}: allow rule Network(localhost:${port}) (--allowedTools)`),
      );

      const agent = await scriptedAgent(project, { permissionMode: 'auto', answer: () => ({ decision: 'once' }) });
      expect((await agent.play(bash('sh test.sh')))[0].text).toBe('3\n4');
      expect(agent.eventsOf('question').map(({ question }) => question.title)).toEqual([
        `Connect to port ${port} of this machine`,
      ]);
    },
  );

  test('a registry on localhost is for downloads, like any other', async () => {
    const project = makeProject({ 'task.sh': 'npm install answer && npm publish' });
    const mirror = await startSite(project, { name: 'localhost', at: '127.0.0.1', login: `Bearer ${TOKEN}` });
    await npmMirror(project, ['answer'], mirror);
    expect((await leaveAlone(project, ['sh task.sh'])).texts[0]).toContain('blocked an upload');
    expect(project.exists('node_modules/answer/index.js')).toBe(true);
    expect(mirror.received.filter(({ method }) => method !== 'GET')).toEqual([]);
  });
});
