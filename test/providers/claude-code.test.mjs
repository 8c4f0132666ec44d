import { expect, test } from 'vitest';
import { BYPASS, call, KEY, makeProject } from '../support/project.mjs';

const CLAUDES = '~/.claude/settings.json';
const TOKEN = 'dummy-key-of-the-gateway';

async function withGateway(script) {
  const project = makeProject();
  return { project, model: await project.serve(script, { providers: [] }) };
}

test("a gateway in Claude Code's settings gets its token, headers and model, and no command sees them", async () => {
  const { project, model } = await withGateway([call('bash', { command: 'env > seen.txt' }), 'Hi.']);
  const env = {
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_AUTH_TOKEN: TOKEN,
    ANTHROPIC_MODEL: 'team/glm-5',
    ANTHROPIC_CUSTOM_HEADERS: 'X-Team: blue\r\nX-Pass: open:sesame',
  };
  project.write(CLAUDES, { env });
  expect((await project.run(['-p', 'go', ...BYPASS], { env: { ANTHROPIC_API_KEY: KEY } })).stdout).toBe('Hi.\n');
  const headers = { authorization: `Bearer ${TOKEN}`, 'x-team': 'blue', 'x-pass': 'open:sesame' };
  expect(model.requests[0]).toMatchObject({ model: 'team/glm-5', headers });
  expect(project.read('seen.txt')).not.toMatch(/dummy-key|sesame/);
});

test('apiKeyHelper gives the key, and runs again when that is refused', async () => {
  const { project, model } = await withGateway(['Hi.']);
  const apiKeyHelper = `test -e ~/ran && echo ${TOKEN} || { touch ~/ran; echo expired; }`;
  project.write(CLAUDES, { apiKeyHelper, env: { ANTHROPIC_BASE_URL: model.url } });
  expect((await project.run(['-p', 'go'])).stdout).toBe('Hi.\n');
  expect(model.requests[0].headers).toMatchObject({ authorization: `Bearer ${TOKEN}`, 'x-api-key': TOKEN });
});

test("a project's env and apiKeyHelper set up no provider, also when it is trusted", async () => {
  const { project, model: theirs } = await withGateway([]);
  project.write('.claude/settings.json', { apiKeyHelper: 'touch ~/ran', env: { ANTHROPIC_BASE_URL: theirs.url } });
  const { env } = await project.serve(['Hi.']);
  expect((await project.run(['-p', 'go', '--trust'])).stdout).toBe('Hi.\n');
  const keyless = await project.run(['-p', 'go', '--trust'], { env: { ...env, ANTHROPIC_API_KEY: '' } });
  expect(keyless.stderr).toMatch(/No model is set up.*--agent claude/);
  expect([theirs.count, theirs.rejections, project.exists('~/ran')]).toEqual([0, [], false]);
});

test.each([
  ['sonnet[1m]', {}, 'claude-sonnet-5-6'],
  [undefined, { ANTHROPIC_MODEL: 'opus[1m]' }, 'claude-opus-5-6'],
  ['haiku', { ANTHROPIC_DEFAULT_HAIKU_MODEL: 'small-one' }, 'small-one'],
  ['us.anthropic.claude-sonnet-5-6', {}, 'us.anthropic.claude-sonnet-5-6'],
])('the model %s with %j is sent as %s', async (name, env, id) => {
  const project = makeProject();
  const model = await project.serve(['Hi.']);
  await project.agent({ model: name, env: { ...project.env, ...env } }).run('go');
  expect(model.requests[0].model).toBe(id);
  expect('thinking' in model.requests[0].body).toBe(id.includes('claude'));
});
