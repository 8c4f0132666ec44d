import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture, tool } from '../mcp/servers.mjs';
import { BYPASS, call, KEY, makeProject } from '../support/project.mjs';

const bash = (command) => call('bash', { command });

/** All that tongs keeps in its home, database and long output included. */
const stored = ({ home }) =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))
    .join('\n');

test.each([
  ['denied', ['--disallowedTools', 'Read(.env)']],
  ['denied under bypassPermissions', ['--disallowedTools', 'Read(.env)', ...BYPASS]],
  ['left to the defaults', []],
  ['left to auto', ['--permission-mode', 'auto']],
])('with .env %s, no tool brings it to the model or the database', async (_, flags) => {
  const project = makeProject({ '.env': 'K=canary41\nPLAIN=telltale\n', '.env.example': 'K=fill-me-in\n' });
  symlinkSync('.env', project.path('link.txt'));
  const reads = ['.env', 'link.txt', '.env.example'].map((file_path) => call('read', { file_path }));
  const model = await project.serve([
    { calls: [...reads, call('grep', { pattern: '=', path: '.' }), bash('cat .env'), bash('grep -r = .')] },
    'Done.',
  ]);
  const { stdout, stderr } = await project.run([
    '-p',
    'see @.env and @link.txt',
    '--output-format',
    'stream-json',
    ...flags,
  ]);
  expect(model.requests[1].text).toContain('fill-me-in');
  expect([model.requests[1].text, stdout, stderr, stored(project)].join()).not.toMatch(/canary41|telltale/);
});

test('no command sees a provider key unless a setting passes it, and secrets in its output are masked', async () => {
  const project = makeProject();
  const flood = 'for i in $(seq 9000); do echo "$i $DEPLOY_TOKEN"; done';
  const model = await project.serve((request) =>
    request.results.length ? 'Done.' : { calls: [bash('printenv'), bash(flood)] },
  );
  const run = () =>
    project.run(['-p', 'go', '--output-format', 'stream-json', ...BYPASS], { env: { DEPLOY_TOKEN: 'deploy-canary' } });
  const first = await run();
  expect(model.requests[1].text).toContain('DEPLOY_TOKEN=[masked:DEPLOY_TOKEN]');
  expect(model.requests[1].text).not.toContain('ANTHROPIC_API_KEY');

  project.write('~/.tongs/settings.json', { passEnv: ['ANTHROPIC_API_KEY'] });
  const second = await run();
  expect(model.requests[3].text).toContain('ANTHROPIC_API_KEY=[masked:');
  const seen = [model.requests[1].text, model.requests[3].text, first.stdout, second.stdout, stored(project)].join();
  expect([seen.includes(KEY), seen.includes('deploy-canary')]).toEqual([false, false]);
});

test('a masked value survives an edit and a rewrite, and no command writes its placeholder', async () => {
  const project = makeProject({ '.env': 'API_KEY=real-value-1\nPORT=3000\nNODE_ENV=development\n' });
  const model = await project.serve([
    call('read', { file_path: '.env' }),
    call('edit', {
      file_path: '.env',
      old_string: '[masked:API_KEY]\nPORT=3000',
      new_string: '[masked:API_KEY]\nPORT=4000',
    }),
    call('write', { file_path: '.env', content: 'PORT=5000\nAPI_KEY=[masked:API_KEY]\n' }),
    bash('echo "API_KEY=[masked:API_KEY]" > .env'),
    'Done.',
  ]);
  await project.agent({ permissionMode: 'bypassPermissions' }).run('go');
  const { results, text } = model.requests[4];
  expect(results[0].text).toMatch(/PORT=3000.*NODE_ENV=development/s);
  expect(results.map(({ isError }) => !!isError)).toEqual([false, false, false, true]);
  expect(text).not.toContain('real-value-1');
  expect(project.read('.env')).toBe('PORT=5000\nAPI_KEY=real-value-1\n');
});

test("a secret in the model's own words is neither shown nor stored, and an example that it made up stays", async () => {
  const project = makeProject({ '.env': 'K=canary41\n' });
  const example = 'postgres://app:madeup99@db';
  const model = await project.serve([
    call('write', { file_path: 'a.txt', content: `canary41 ${example}` }),
    bash('curl -H "Key: canary41" example.invalid'),
    'The key is canary41.',
  ]);
  const flags = ['--permission-mode', 'acceptEdits', '--output-format', 'stream-json'];
  const { stdout, stderr } = await project.run(['-p', 'go', ...flags]);
  const sent = JSON.stringify(model.requests[2].body);
  expect(stdout).toContain('The key is [masked:K].');
  expect([sent, stdout, stderr, stored(project)].join()).not.toContain('canary41');
  expect(sent).toContain(example);
  expect(project.read('a.txt')).toBe(`canary41 ${example}`);
});

test("the keys in an MCP server's settings are masked, and so is a secret in Base64", async () => {
  const project = makeProject({ 'notes.txt': 'local-canary remote-canary ordinary\n' });
  const model = await project.serve([bash('cat notes.txt; base64 notes.txt'), 'Done.']);
  const mcpServers = {
    local: {
      ...fixture(project, 'local', { tools: [tool('a')] }),
      env: { DB_TOKEN: 'local-canary', KIND: 'ordinary' },
    },
    remote: {
      url: `http://${new URL(project.env.OLLAMA_HOST).host}/mcp`,
      headers: { Authorization: 'Bearer remote-canary' },
    },
  };
  await project.agent({ mcpServers }).run('go');
  expect(model.requests[1].results[0].text).toMatch(
    /^\[masked:DB_TOKEN] \[masked:Authorization] ordinary\n\[masked:DB_TOKEN-base64]\w{1,3}\[masked:Auth/,
  );
});

test('a command that the user types shows the model no value of an env file in a subfolder', async () => {
  const project = makeProject({ 'apps/web/.env': 'API_KEY=nested-canary\n' });
  const model = await project.serve(['Done.']);
  const agent = project.agent();
  agent.send({ type: 'shell', command: 'cat apps/web/.env' });
  await expect.poll(() => agent.eventsOf('run_end')).toHaveLength(1);
  await agent.run('go');
  expect(model.requests[0].text).toContain('API_KEY=[masked:API_KEY]');
});

test('a secret that a command creates and prints is masked in its result, and in `tongs diff`', async () => {
  const project = makeProject({ 'api/make.sh': 'echo TOKEN=fresh$((70 + 7))x' });
  const model = await project.serve([bash('sh api/make.sh | tee api/.env copy.txt'), 'Done.']);
  await project.run(['-p', 'go', ...BYPASS]);
  expect(model.requests[1].results[0].text).toBe('TOKEN=[masked:TOKEN]');
  for (const flags of [[], ['--json']])
    expect((await project.run(['diff', ...flags])).stdout).toContain('+TOKEN=[masked:TOKEN]');
});
