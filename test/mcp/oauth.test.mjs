import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeProject } from '../support/project.mjs';
import { REPOSITORY } from '../support/scratch.mjs';

/** An MCP server that is its own authorization server. Only the newest token is good, and it drops one connection. */
async function protectedServer(project) {
  const state = { issued: 0, dropped: 0, grants: [] };
  const server = createServer(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, state.origin);
    const body = Buffer.concat(await request.toArray()).toString();
    const json = (value, status = 200) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
    if (pathname === '/.well-known/oauth-authorization-server') {
      const [authorization_endpoint, token_endpoint, registration_endpoint] = ['authorize', 'token', 'register'].map(
        (path) => `${state.origin}/${path}`,
      );
      const supported = { response_types_supported: ['code'], code_challenge_methods_supported: ['S256'] };
      return json({
        issuer: state.origin,
        authorization_endpoint,
        token_endpoint,
        registration_endpoint,
        ...supported,
      });
    }
    if (pathname === '/register' && !state.dropped++) return request.socket.resetAndDestroy();
    if (pathname === '/register') return json({ ...JSON.parse(body), client_id: 'client' }, 201);
    if (pathname === '/authorize') {
      state.challenge = query.get('code_challenge');
      return response
        .writeHead(302, { location: `${query.get('redirect_uri')}?code=c&state=${query.get('state')}` })
        .end();
    }
    if (pathname === '/token') {
      const form = Object.fromEntries(new URLSearchParams(body));
      const proof = createHash('sha256').update(`${form.code_verifier}`).digest('base64url');
      if (proof !== state.challenge && form.refresh_token !== 'again') return json({ error: 'invalid_grant' }, 400);
      state.grants.push(form.grant_type);
      return json({ access_token: `t${++state.issued}`, token_type: 'Bearer', refresh_token: 'again' });
    }
    if (pathname !== '/mcp' || request.method !== 'POST') return json({}, 404);
    if (request.headers.authorization !== `Bearer t${state.issued}`) return json({}, 401);
    const { id, method, params } = JSON.parse(body);
    if (id === undefined) return response.writeHead(202).end();
    if (method !== 'initialize')
      return json({ jsonrpc: '2.0', id, error: { code: -32601, message: 'No such method' } });
    const result = {
      protocolVersion: params.protocolVersion,
      capabilities: {},
      serverInfo: { name: 's', version: '1' },
    };
    json({ jsonrpc: '2.0', id, result });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  project.onCleanUp(() => server.close().closeAllConnections());
  state.origin = `http://127.0.0.1:${server.address().port}`;
  return state;
}

test('a sign-in is asked for, kept privately, refreshed, and forgotten on logout', async () => {
  const project = makeProject();
  project.env.BROWSER = join(REPOSITORY, 'scripts/conformance/browser.mjs');
  const server = await protectedServer(project);
  const status = async () => JSON.parse((await project.run(['mcp', 'list', '--json'])).stdout)[0].status;
  await project.run(['mcp', 'add', 's', `${server.origin}/mcp`]);
  expect(await status()).toBe('needs-auth');

  expect(await project.run(['mcp', 'login', 's'])).toMatchObject({ code: 0, stderr: '' });
  const folder = join(project.home, 'mcp-auth');
  expect(readdirSync(folder).map((file) => statSync(join(folder, file)).mode & 0o777)).toEqual([0o600]);

  server.issued += 1;
  expect(await status()).toBe('connected');
  expect(server.grants).toEqual(['authorization_code', 'refresh_token']);
  await project.run(['mcp', 'logout', 's']);
  expect(await status()).toBe('needs-auth');
});
