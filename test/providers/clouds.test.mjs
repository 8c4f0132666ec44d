import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AWS, NO_METADATA, startClouds, TOKEN } from '../support/model/clouds.mjs';
import { event } from '../support/model/frames.mjs';
import { BYPASS, call, KEY, makeProject } from '../support/project.mjs';

const AWS_KEYS = { AWS_ACCESS_KEY_ID: AWS.id, AWS_SECRET_ACCESS_KEY: AWS.secret, AWS_SESSION_TOKEN: AWS.token };
const ARN = 'arn:aws:bedrock:eu-west-1:123456789012:application-inference-profile/abc123';
const ROUND_TRIP = [{ reasoning: 'Look.', calls: [call('read', { path: 'a.txt' })] }, 'It says älpha.'];

/** A project with a profile of AWS, a federated identity of Google and a signed-in `az`. */
async function withClouds(script, env) {
  const project = makeProject({
    'a.txt': 'alpha\n',
    '~/.aws/config': '[profile work]\nregion = eu-west-3\n',
    '~/.aws/credentials': `[work]\naws_access_key_id=${AWS.id}\naws_secret_access_key=${AWS.secret}\naws_session_token=${AWS.token}\n`,
    '~/subject': 'dummy-subject',
    '~/bin/az': `#!/bin/sh\necho '{"accessToken":"${TOKEN}","expires_on":4000000000}'\n`,
  });
  chmodSync(project.path('~/bin/az'), 0o755);
  const model = await project.serve(script, { providers: [] });
  const clouds = await startClouds(model);
  project.onCleanUp(clouds.close);
  project.write('~/google.json', {
    type: 'external_account',
    audience: 'tests',
    subject_token_type: 'urn:ietf:params:oauth:token-type:jwt',
    token_url: `${clouds.url}/token`,
    credential_source: { file: project.path('~/subject') },
  });
  const addresses = {
    AWS_ENDPOINT_URL_BEDROCK_RUNTIME: clouds.url,
    GOOGLE_VERTEX_BASE_URL: clouds.url,
    GOOGLE_APPLICATION_CREDENTIALS: project.path('~/google.json'),
    GOOGLE_CLOUD_PROJECT: 'my-project',
    AZURE_OPENAI_ENDPOINT: `${clouds.url}/openai/deployments/mine/chat/completions?api-version=1`,
  };
  Object.assign(project.env, NO_METADATA, addresses, env, { PATH: `${project.path('~/bin')}:${project.env.PATH}` });
  return { project, model, clouds };
}

test.each([
  [
    'bedrock/us.anthropic.claude-sonnet-5-6',
    { ...AWS_KEYS, AWS_REGION: 'us-west-2' },
    '/model/us.anthropic.claude-sonnet-5-6/',
    'us-west-2',
  ],
  [`bedrock/${ARN}`, { AWS_PROFILE: 'work' }, 'application-inference-profile%2Fabc123/invoke', 'eu-west-3'],
  ['haiku', { CLAUDE_CODE_USE_BEDROCK: '1', AWS_BEARER_TOKEN_BEDROCK: TOKEN }, '/global.anthropic.claude-haiku-5-5/'],
  [
    'sonnet',
    { CLAUDE_CODE_USE_BEDROCK: '1', CLAUDE_CODE_SKIP_BEDROCK_AUTH: '1', ANTHROPIC_AUTH_TOKEN: TOKEN },
    '/model/',
  ],
  ['bedrock/openai.gpt-oss-120b-1:0', AWS_KEYS, '/openai/v1/chat/completions'],
  ['vertex', {}, '/locations/global/publishers/google/models/gemini-3.8-flash:'],
  [
    'claude-sonnet-4-5@20250929',
    { CLAUDE_CODE_USE_VERTEX: '1', CLOUD_ML_REGION: 'us-east5' },
    '/us-east5/publishers/anthropic/models/claude-sonnet-4-5@20250929:',
  ],
  [
    'claude-haiku-4-5@20251001',
    { CLAUDE_CODE_USE_VERTEX: '1', CLOUD_ML_REGION: 'global', VERTEX_REGION_CLAUDE_HAIKU_4_5: 'us-east5' },
    '/us-east5/publishers/anthropic/',
  ],
  ['azure', { AZURE_OPENAI_API_KEY: KEY, ANTHROPIC_FOUNDRY_API_KEY: 'other' }, '/openai/v1/responses'],
  ['azure/my-deployment', {}, '/openai/v1/responses'],
  [
    'azure/claude-opus-5-6',
    { AZURE_OPENAI_API_KEY: 'other', ANTHROPIC_FOUNDRY_API_KEY: KEY },
    '/anthropic/v1/messages',
  ],
])('%s makes a call and reads its result', async (name, env, path, region) => {
  const { project, model, clouds } = await withClouds(ROUND_TRIP, env);
  const run = await project.run(['-p', 'go', '--model', name]);
  expect(model.rejections).toEqual([]);
  expect(run).toMatchObject({ code: 0, stdout: 'It says älpha.\n' });
  expect(model.requests[1].results[0].text).toContain('alpha');
  expect(clouds.calls[1]).toMatchObject({ url: expect.stringContaining(path), region });
  expect(clouds.exchanges).toBeLessThan(2);
});

test('Claude on a cloud has its price and thinking, and its conversation is cached', async () => {
  const { project, model } = await withClouds(ROUND_TRIP, { AWS_BEARER_TOKEN_BEDROCK: TOKEN });
  const run = await project.run(['-p', 'go', '--model', 'us.anthropic.claude-sonnet-5-6', '--output-format', 'json']);
  expect(JSON.parse(run.stdout).total_cost_usd).toBeGreaterThan(0);
  const { thinking, messages } = model.requests[1].body;
  expect(thinking.type).toBe('adaptive');
  expect(messages.at(-1).content.at(-1).cache_control).toEqual({ type: 'ephemeral' });
});

test('a deployment on Azure is asked for its reasoning, unless it refuses that', async () => {
  const refusal = { status: 400, error: 'Encrypted content is not supported with this model.' };
  const { project, model } = await withClouds([refusal, 'Hi.'], { AZURE_OPENAI_API_KEY: KEY });
  expect((await project.agent({ model: 'azure/mine' }).run('go')).text).toBe('Hi.');
  expect(model.requests.map(({ body }) => body.include)).toEqual([['reasoning.encrypted_content'], undefined]);
});

test("an exception within Bedrock's stream is tried again", async () => {
  const error = { type: 'throttlingException', message: 'Too many tokens, please try again in 1ms.' };
  const script = [{ frames: [event('error', { error })] }, 'Through.'];
  const { project } = await withClouds(script, { AWS_BEARER_TOKEN_BEDROCK: TOKEN });
  const agent = project.agent({ model: 'bedrock' });
  expect((await agent.run('go')).text).toBe('Through.');
  expect(agent.eventsOf('retry')).toMatchObject([{ cause: expect.stringContaining('rate limit') }]);
});

test.each([
  ['bedrock', {}, /no credentials for bedrock.*aws sso login/],
  ['bedrock', { ...AWS_KEYS, AWS_SECRET_ACCESS_KEY: 'wrong' }, /did not accept your credentials \(403.*signature/],
  ['vertex', { GOOGLE_APPLICATION_CREDENTIALS: '' }, /no credentials for vertex.*gcloud auth/],
  ['azure', { AZURE_OPENAI_ENDPOINT: '', AZURE_OPENAI_API_KEY: KEY }, /Set AZURE_OPENAI_ENDPOINT/],
])('%s without working credentials names the cure', async (name, env, message) => {
  const { project } = await withClouds([], env);
  expect(await project.run(['-p', 'go', '--model', name])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(message),
  });
});

test('no command gets the credentials of a cloud or the key of a vendor', async () => {
  const names = [
    'AZURE_CLIENT_SECRET',
    'AZURE_OPENAI_API_KEY',
    'OPENROUTER_API_KEY',
    'DEEPSEEK_API_KEY',
    'MISTRAL_API_KEY',
    'XAI_API_KEY',
  ];
  const keys = { ...AWS_KEYS, ...Object.fromEntries(names.map((name) => [name, KEY])) };
  const { project } = await withClouds([call('bash', { command: 'env > seen.txt' }), 'Done.'], keys);
  await project.run(['-p', 'go', '--model', 'bedrock', ...BYPASS]);
  expect(project.read('seen.txt')).toContain('HOME=');
  for (const secret of [KEY, AWS.secret, AWS.token]) expect(project.read('seen.txt')).not.toContain(secret);
});
