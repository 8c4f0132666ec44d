import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BYPASS, call, KEY, makeProject } from '../support/project.mjs';

async function warningsFor(files) {
  const project = makeProject(files);
  await project.serve([]);
  const agent = project.agent();
  await agent.ready;
  return agent.eventsOf('notice').map(({ text }) => text.replace(/^\S+: /, ''));
}

test.each([
  [{ modle: 'x' }, 'modle', 'model'],
  [{ MaxRetries: 1 }, 'MaxRetries', 'maxRetries'],
  [{ fallback_models: [] }, 'fallback_models', 'fallbackModels'],
  [{ permissions: { alow: ['Bash'] } }, 'permissions.alow', 'allow'],
  [{ models: { 'a/b': { price: { input: 1, output: 1, cacheRed: 1 } } } }, 'models.a/b.price.cacheRed', 'cacheRead'],
  [{ hooks: { Stop: [{ hooks: [{ command: ':', timout: 1 }] }] } }, 'hooks.Stop.0.hooks.0.timout', 'timeout'],
])('%j gets a warning with the right key', async (settings, path, right) => {
  expect(await warningsFor({ '~/.tongs/settings.json': settings })).toEqual([
    `the unknown key "${path}" is ignored. Did you mean "${right}"?`,
  ]);
});

test('a key that is near none gets the list', async () => {
  expect(await warningsFor({ '~/.tongs/settings.json': { container: { constructor: 1 } } })).toEqual([
    'the unknown key "container.constructor" is ignored. The keys there are image, engine, network.',
  ]);
});

test("$schema needs no trust, and Claude Code's own keys get no warning but its typos do", async () => {
  const claude = { model: 'opus', env: {}, permissions: { dney: [] }, enabledMcpjsonServers: ['a'] };
  expect(
    await warningsFor({ '.tongs/settings.json': { $schema: './schema.json' }, '.claude/settings.json': claude }),
  ).toEqual(['the unknown key "permissions.dney" is ignored. Did you mean "deny"?']);
});

test('saving a setting keeps the keys that tongs does not know', async () => {
  const settings = { $schema: './schema.json', budget: { dya: {} } };
  const project = makeProject({ '~/.tongs/settings.json': settings });
  await project.serve([]);
  await project.agent().run('/settings theme dark');
  expect(JSON.parse(project.read('~/.tongs/settings.json'))).toEqual({ ...settings, theme: 'dark' });
});

function logOf(project, stderr) {
  const path = stderr.match(/The debug log is (.*)/)[1];
  expect(path).toContain(join(project.home, 'logs'));
  expect(statSync(path).mode & 0o777).toBe(0o600);
  return readFileSync(path, 'utf8');
}

test('--debug logs the steps, without keys, secrets or the conversation', async () => {
  const project = makeProject({ '.env': 'DB_PASSWORD=plum-orchard-4417\n', 'a.txt': 'private words' });
  await project.serve([call('read', { file_path: 'a.txt' }), { status: 400, error: `no ${KEY} plum-orchard-4417` }]);
  const { stdout, stderr } = await project.run(['--debug', '-p', 'private request', '--output-format', 'json']);
  expect(JSON.parse(stdout).is_error).toBe(true);
  const log = logOf(project, stderr);
  expect(log).toMatch(/Node v.*"tool":"read".*"outcome":"failed".*400.*exit 1/s);
  for (const secret of [KEY, 'plum-orchard-4417', 'private']) expect(log).not.toContain(secret);
});

test('--debug logs the stack of an unexpected error, which the screen does not show', async () => {
  const module = `export default () => ({ slashCommands: () => [{ name: 'boom', description: '', run: function explode() { return null.x; } }] });`;
  const project = makeProject({ 'p/.claude-plugin/plugin.json': { name: 'p' }, 'p/tongs.mjs': module });
  await project.serve([]);
  const { stderr } = await project.run(['-p', '/boom', '--plugin-dir', 'p', '--debug']);
  expect(stderr).not.toContain('explode');
  expect(logOf(project, stderr)).toMatch(/TypeError.*at \S*explode/s);
});

test('comments and trailing commas are read past, and saving never drops a comment', async () => {
  const settings = '// Mine.\r\n{ "permissions": { "deny": ["Read(a//b)", "Bash", /* all */ ], }, }\r\n';
  const servers = '{ "mcpServers": {} } // None yet.';
  const project = makeProject({ '~/.tongs/settings.json': settings, '.mcp.json': servers });
  await project.serve([]);
  expect((await project.run(['-p', '/permissions'])).stdout).toContain('Read(a//b)');
  for (const args of [
    ['-p', '/settings theme dark'],
    ['mcp', 'add', '--scope', 'project', 'db', '--', 'true'],
  ])
    expect(await project.run(args)).toMatchObject({ code: 1, stderr: expect.stringContaining('has comments') });
  expect([project.read('~/.tongs/settings.json'), project.read('.mcp.json')]).toEqual([settings, servers]);
});

test("a trusted project's env reaches commands and hooks, with its secrets masked", async () => {
  const env = { STAGE: 'blue', WORKERS: 4, DEPLOY_TOKEN: 'canary-7f3a91c2e5', OPENAI_API_KEY: 'canary-openai-key' };
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'echo "hook saw $STAGE"' }] }] };
  const project = makeProject({ '.claude/settings.json': { env, hooks } });
  const echo = call('bash', { command: 'echo "[$STAGE $WORKERS $OPENAI_API_KEY] $DEPLOY_TOKEN"' });
  const model = await project.serve([echo, 'Done.', echo, 'Done.']);
  await project.run(['-p', 'go', ...BYPASS]);
  await project.run(['-p', 'go', '--trust', ...BYPASS]);
  const [, untrusted, , trusted] = model.requests;
  expect(untrusted.results[0].text).toContain('[  ]');
  expect(trusted.results[0].text).toMatch(/\[blue 4 \] .*DEPLOY_TOKEN/);
  expect(trusted.text).toContain('hook saw blue');
  expect(JSON.stringify(trusted)).not.toContain('canary');
});
